// `fieldscope` without a command: the window.
#pragma once

#include "app/cli/command.h"

namespace fieldscope {

Command window_command();

}  // namespace fieldscope
