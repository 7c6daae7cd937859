// `fieldscope find`: prints where a minibrot or a Misiurewicz point is.
#pragma once

#include "app/cli/command.h"

namespace fieldscope {

Command find_command();

}  // namespace fieldscope
