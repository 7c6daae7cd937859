// How a layer's colours combine with those below it.
#pragma once

namespace fieldscope {

enum class BlendMode { normal, multiply, screen, overlay, soft_light, add, difference, hue, colour, luminosity };

}  // namespace fieldscope
