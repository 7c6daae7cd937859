// `fieldscope bench`: measures speed on this machine.
#pragma once

#include "app/cli/command.h"

namespace fieldscope {

Command bench_command();

}  // namespace fieldscope
