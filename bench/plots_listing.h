// Reads the listings in which Fidget's benchmarks, such as Prospero, are published.
#pragma once

#include <optional>
#include <string>

namespace fieldscope {

// Each line is `_id operation operands`, and the last is a function whose negative region is drawn. Gives that as a
// relation, or nothing if the text is not a listing. Throws BadInput at a line that it cannot read.
std::optional<std::string> relation_from_listing(const std::string& text);

}  // namespace fieldscope
