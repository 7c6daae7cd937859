#include "app/cli/command.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace fieldscope {
namespace {

constexpr int status_failed = 1;
constexpr int status_bad_input = 2;

CLI::Option* declare(CLI::App& app, const Option& option) {
  if (option.value_name.empty()) {
    return app.add_flag_function(
        option.names, [&option](std::int64_t count) { option.read(count > 0 ? "on" : "off"); }, option.help);
  }
  const CLI::callback_t read_each = [&option](const CLI::results_t& values) {
    try {
      if (values.size() > 1 && !option.repeatable) throw BadInput("it may be given only once");
      for (const std::string& value : values) option.read(value);
    } catch (const BadInput& error) {
      throw BadInput(option.names.substr(option.names.rfind(',') + 1) + ": " + error.what());
    }
    return true;
  };
  return app.add_option(option.names, read_each, option.help)->option_text(option.value_name)->take_all();
}

void declare(CLI::App& app, const Command& command) {
  app.allow_windows_style_options(false);  // Or a path that starts with a slash would be taken for an option.
  app.footer(command.examples.empty() ? "" : "Examples:\n" + command.examples);
  app.require_subcommand(0, 1);
  for (const Command& sub : command.subcommands) {
    declare(*app.add_subcommand(sub.name, sub.summary)->group("Commands"), sub);
  }
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) declare(app, option)->group(group.heading);
  }
}

void run_chosen(const CLI::App& app, const Command& command) {
  for (const Command& sub : command.subcommands) {
    if (!app.got_subcommand(sub.name)) continue;
    if (!app.parse_order().empty()) {
      throw BadInput(app.parse_order().front()->get_name() + " must come after the command '" + sub.name + "'");
    }
    run_chosen(*app.get_subcommand(sub.name), sub);
    return;
  }
  command.run();
}

// Last first, as CLI11 takes them. It would give `--name=` the next argument for a value, so that is split in two.
std::vector<std::string> reversed_arguments(int argc, const char* const* argv) {
  std::vector<std::string> arguments;
  for (int index = argc - 1; index > 0; --index) {
    std::string argument = argv[index];
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      arguments.emplace_back();
      argument.pop_back();
    }
    arguments.push_back(argument);
  }
  return arguments;
}

int report(const std::string& message, int status) {
  std::cerr << "fieldscope: " << message << '\n';
  show_if_no_terminal(message);
  return status;
}

}  // namespace

int run_command_line(const Command& program, int argc, const char* const* argv) {
  prepare_terminal();
  CLI::App app(program.summary, program.name);
  try {
    app.get_formatter()->column_width(34);
    app.get_formatter()->right_column_width(70);
    app.get_formatter()->enable_footer_formatting(false);
    app.get_formatter()->enable_default_flag_values(false);
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", program.name + " " FIELDSCOPE_VERSION, "Show the version");
    declare(app, program);
    app.parse(reversed_arguments(argc, argv));
    run_chosen(app, program);
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(std::string(error.what()) + "\nSee --help for the options.", status_bad_input);
  } catch (const BadInput& error) {
    return report(error.what(), status_bad_input);
  } catch (const std::bad_alloc&) {
    return report("there is not enough memory", status_failed);
  } catch (const std::exception& error) {
    return report(error.what(), status_failed);
  }
}

}  // namespace fieldscope
