// `fieldscope render`: one picture, without a window.
#pragma once

#include "app/cli/command.h"

namespace fieldscope {

Command render_command();

}  // namespace fieldscope
