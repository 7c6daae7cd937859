// Makes a scene of one entry.
#pragma once

#include "core/files/import/fractint/settings.h"
#include "core/files/import/fractint/syntax.h"
#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope::fractint {

// `formula` is null for a built-in type. The colours are left to the caller. Throws BadInput.
Scene translate(const Settings& settings, const Code* formula, Size picture, Warnings& warnings);

}  // namespace fieldscope::fractint
