// Commands and their options as plain data, so that one file alone needs the parser's heavy header.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fieldscope {

struct Option {
  std::string names;       // "--size", "-o,--output", or a bare word for a positional argument.
  std::string value_name;  // Such as "WxH". Empty for a flag, which is read as "on" or, if negated, "off".
  std::string help;
  // Throws BadInput, to which the option's name is added.
  std::function<void(const std::string&)> read;
  bool repeatable = false;
};

struct OptionGroup {
  std::string heading;
  std::vector<Option> options;
};

// `run` owns whatever the options read into, as a rule through a shared_ptr.
struct Command {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<OptionGroup> groups;
  std::function<void()> run;
  std::vector<Command> subcommands;
};

// Reads the arguments and runs the one command that they name. Prints any error, and returns the exit status.
int run_command_line(const Command& program, int argc, const char* const* argv);

}  // namespace fieldscope
