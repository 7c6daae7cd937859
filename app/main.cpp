#include "app/cli/devices_command.h"
#include "app/cli/render_command.h"
#include "core/base/error.h"

int main(int argc, char** argv) {
  using namespace fieldscope;
  Command program{.name = "fieldscope", .run = [] { throw BadInput("name a command; see --help"); }};
  program.subcommands = {render_command(), devices_command()};
  return run_command_line(program, argc, argv);
}
