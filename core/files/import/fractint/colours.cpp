#include "core/files/import/fractint/colours.h"

#include <algorithm>
#include <array>
#include <format>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/math/typed_numbers.h"

namespace fieldscope::fractint {
namespace {

using Channels = std::array<int, 3>;

constexpr size_t colour_count = IndexRules::colours;
constexpr std::string_view six_bit_digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr int missing_level = 40;

std::vector<GradientStop> gradient(std::vector<Channels> levels, bool has_six_bits) {
  levels.resize(colour_count, {missing_level, missing_level, missing_level});
  const auto widened = [&](int level) { return u8(has_six_bits ? 4 * level + level / 16 : level); };
  std::vector<Rgba> colours;
  colours.reserve(levels.size());
  for (const auto& [red, green, blue] : levels) colours.push_back({widened(red), widened(green), widened(blue), 255});
  return evenly_spaced(colours);
}

// Three digits of six bits, or Iterated Dynamics' "#rrggbb".
Channels take_colour(std::string_view& text) {
  const bool is_hex = text.starts_with('#');
  const std::string_view written = text.substr(0, is_hex ? 7 : 3), digits = is_hex ? hex_digits : six_bit_digits;
  const std::string code = is_hex ? lower_case(written.substr(1)) : std::string(written);
  if (code.size() != (is_hex ? 6 : 3) || code.find_first_not_of(digits) != std::string::npos) {
    throw BadInput(quoted_excerpt(written) + " is not a colour");
  }
  text.remove_prefix(written.size());
  Channels colour{};
  for (size_t at = 0; at < code.size(); ++at) {
    int& level = colour[is_hex ? at / 2 : at];
    level = 16 * level + int(digits.find(code[at]));
  }
  return colour;
}

// The n of "<n>", or 0.
int take_gap(std::string_view& text) {
  if (!text.starts_with('<')) return 0;
  const size_t end = text.find('>');
  if (end == std::string_view::npos) throw BadInput("a '<' is never closed");
  const auto gap = int(read_count(text.substr(1, end - 1), 0, colour_count));
  text.remove_prefix(end + 1);
  return gap;
}

}  // namespace

std::vector<GradientStop> decoded_colours(std::string_view text) {
  const bool has_six_bits = text.find('#') == std::string_view::npos;
  std::vector<Channels> levels{take_colour(text)};
  while (!text.empty()) {
    const int steps = take_gap(text) + 1;
    if (text.empty()) throw BadInput("a colour must follow the last '>'");
    const Channels from = levels.back(), to = take_colour(text);
    for (int step = 1; step <= steps; ++step) {
      Channels& between = levels.emplace_back();
      for (size_t k = 0; k < between.size(); ++k)
        between[k] = (step * to[k] + (steps - step) * from[k] + steps / 2) / steps;
    }
    if (levels.size() > colour_count) throw BadInput(std::format("there are more than {} colours", colour_count));
  }
  return gradient(levels, has_six_bits);
}

std::vector<GradientStop> mapped_colours(const std::vector<GradientStop>& map) {
  std::vector<Channels> levels;
  levels.reserve(map.size());
  for (const auto& [position, colour] : map) levels.push_back({colour.r, colour.g, colour.b});
  return gradient(levels, false);
}

std::vector<GradientStop> usual_colours() {
  constexpr int brown = 6, hues = 24;
  std::vector<Channels> levels;
  for (int k = 0; k < 16; ++k) {
    const auto level = [k](int bit) { return 42 * (k >> bit & 1) + 21 * (k >> 3); };
    levels.push_back({level(2), k == brown ? 21 : level(1), level(0)});
  }
  for (const int grey : {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63})
    levels.push_back({grey, grey, grey});
  // Nine wheels of hues from blue, in which each channel rises and falls through five levels.
  constexpr int wheels[][5] = {{0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
                               {0, 7, 14, 21, 28},  {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
                               {0, 4, 8, 12, 16},   {8, 10, 12, 14, 16},  {11, 12, 13, 15, 16}};
  for (const auto& wheel : wheels) {
    const auto level = [&](int hue) { return wheel[std::clamp(8 - std::abs(hue % hues - 8), 0, 4)]; };
    for (int hue = 0; hue < hues; ++hue) levels.push_back({level(hue), level(hue + 16), level(hue + 8)});
  }
  levels.resize(colour_count);
  return gradient(levels, true);
}

}  // namespace fieldscope::fractint
