// Small pictures that the panels show.
#pragma once

#include "core/math/colour.h"
#include "core/scene/view.h"
#include "gl/object.h"

namespace fieldscope {

void load_texture(const GlObject& texture, const Rgba* pixels, Size size);

}  // namespace fieldscope
