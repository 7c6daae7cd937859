// `fieldscope devices`: what this machine can compute on.
#pragma once

#include "app/cli/command.h"

namespace fieldscope {

Command devices_command();

}  // namespace fieldscope
