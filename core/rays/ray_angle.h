// The angles of external rays, as people write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

// An angle is in turns: a fraction such as "1/3", a decimal such as "0.25", or binary digits with those that repeat in
// brackets, such as ".0(01)". This gives it as "p/q", in lowest terms and below 1. Throws BadInput.
std::string angle_as_fraction(std::string_view text);

// The text without its spaces, if it is an angle. Throws BadInput.
std::string checked_angle(const std::string& text);

// Angles between commas; none if the text is blank. Throws BadInput.
std::vector<std::string> read_angles(std::string_view text);

}  // namespace fieldscope
