#include "app/common/typed_values.h"

#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/picture/renderer.h"

namespace fieldscope {

std::vector<Decimal> read_list(std::string_view text, std::string_view form) {
  const auto parts = split(text, ',');
  if (parts.size() != split(form, ',').size()) {
    throw BadInput(std::format("{} is not of the form {}", quoted_excerpt(text), form));
  }
  std::vector<Decimal> numbers;
  numbers.reserve(parts.size());
  for (const std::string_view part : parts) numbers.push_back(Decimal::parse(part));
  return numbers;
}

FieldLayer::Range read_range(std::string_view text) {
  const auto ends = read_list(text, "LOW,HIGH");
  const FieldLayer::Range range{read_number(ends[0].text()), read_number(ends[1].text())};
  if (range.low >= range.high) throw BadInput("the low end must be below the high end");
  return range;
}

Size read_size(std::string_view text) {
  const std::string clean = lower_case(text);
  const auto sides = split(clean, 'x');
  if (sides.size() != 2) throw BadInput(quoted_excerpt(text) + " is not a size such as 1920x1080");
  return {static_cast<int>(read_count(sides[0], 1, Renderer::max_side)),
          static_cast<int>(read_count(sides[1], 1, Renderer::max_side))};
}

std::string_view read_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  return choices[index_of_name(text, choices)];
}

}  // namespace fieldscope
