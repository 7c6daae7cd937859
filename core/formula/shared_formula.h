// Parses a formula once, for the file reader, the box, the sliders and every renderer that then ask for it.
#pragma once

#include <memory>
#include <string_view>

#include "core/formula/formula.h"

namespace fieldscope {

// As parse_formula, but the most recent results are kept. Any thread may call it.
std::shared_ptr<const Formula> shared_formula(std::string_view text, Dialect dialect, std::string_view start = {});

// Whether a start can be read, and assigns any name but z.
bool names_state(std::string_view start);

}  // namespace fieldscope
