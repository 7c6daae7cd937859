#include "app/cli/bench_command.h"
#include "app/cli/devices_command.h"
#include "app/cli/find_command.h"
#include "app/cli/render_command.h"
#include "app/cli/video_command.h"
#include "app/cli/window_command.h"

int main(int argc, char** argv) {
  using namespace fieldscope;
  Command program = window_command();
  program.subcommands = {render_command(), video_command(), find_command(), bench_command(), devices_command()};
  return run_command_line(program, argc, argv);
}
