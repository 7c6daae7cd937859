#include "core/math/typed_numbers.h"

#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/math/decimal.h"

namespace fieldscope {

double read_number(std::string_view text, double lowest, double highest) {
  const double value = Decimal::parse(text).to_double();
  if (value < lowest || value > highest) {
    throw BadInput(std::format("{} is not from {} to {}", quoted_excerpt(text), lowest, highest));
  }
  return value;
}

double read_number(std::string_view text) { return read_number(text, -1e300, 1e300); }

std::int64_t read_whole(std::string_view text, std::int64_t lowest, std::int64_t highest) {
  const double value = Decimal::parse(text).to_double();
  if (value < lowest || value > highest || value != std::floor(value)) {
    throw BadInput(std::format("{} is not a whole number from {} to {}", quoted_excerpt(text), lowest, highest));
  }
  return static_cast<std::int64_t>(value);
}

std::uint32_t read_count(std::string_view text, std::uint32_t lowest, std::uint32_t highest) {
  return static_cast<std::uint32_t>(read_whole(text, lowest, highest));
}

}  // namespace fieldscope
