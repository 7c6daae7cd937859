// What the commands that write files have in common.
#pragma once

#include <initializer_list>
#include <optional>

#include "core/io/formats.h"
#include "core/picture/renderer.h"

namespace fieldscope {

// Throws BadInput if an output would overwrite another, or an input.
void require_distinct(std::initializer_list<std::optional<OutputFile>> outputs, const std::vector<std::string>& inputs);

// Throws BadInput that says what to do if the scene's image could not be read.
void require_image(const Scene& scene);

// The entries of `--stats` that describe the back end and the last picture.
Stats render_stats(Backend& backend, const RenderStatus& status, Size size);

}  // namespace fieldscope
