// What the commands that write files have in common.
#pragma once

#include <initializer_list>
#include <optional>

#include "core/io/formats.h"
#include "core/picture/renderer.h"

namespace fieldscope {

// Throws BadInput if one output would overwrite another.
void require_distinct(std::initializer_list<std::optional<OutputFile>> outputs);

// The entries of `--stats` that describe the back end and the last picture.
Stats render_stats(Backend& backend, const RenderStatus& status, Size size);

}  // namespace fieldscope
