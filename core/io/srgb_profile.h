// TIFF has no tag that says "sRGB", so a print shop needs a profile to know what the levels mean.
#pragma once

#include <string>

namespace fieldscope {

// An ICC profile of version 2.
std::string srgb_profile();

}  // namespace fieldscope
