#include "core/curve/labels.h"

#include <cmath>
#include <format>

#include "core/base/text.h"
#include "core/overlay/painter.h"
#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

std::string shown_value(double value, bool is_in_maths) {
  if (std::isnan(value)) return is_in_maths ? "\\text{undefined}" : "undefined";
  // Four digits would show the year 12345 as a power of ten.
  const bool is_long = std::abs(value) >= 1000 && std::abs(value) < 1e9;
  std::string text = is_long ? std::format("{:.0f}", value) : std::format("{:.4g}", value + 0.0);
  if (const size_t mark = text.find('e'); mark != std::string::npos) {
    text = std::format("{}\\times 10^{{{}}}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
  } else if (std::isinf(value)) {
    text = value > 0 ? "\\infty" : "-\\infty";
  } else if (!is_in_maths) {
    return replaced(text, "-", "−");
  }
  return is_in_maths ? "{" + text + "}" : "$" + text + "$";
}

}  // namespace

std::string label_text(std::span<const LabelPart> parts, std::span<const double> values) {
  std::string text;
  bool is_in_maths = false;
  for (size_t part = 0; part < parts.size(); ++part) {
    for (const char letter : parts[part].text) {
      if (letter == '$' && !text.ends_with('\\') && !text.ends_with('$')) is_in_maths = !is_in_maths;
      text += letter;
    }
    if (parts[part].value != no_node) text += shown_value(values[part], is_in_maths);
  }
  return text;
}

LabelFonts::LabelFonts() : painter_(std::make_unique<Painter>()) {}
LabelFonts::~LabelFonts() = default;

Typeset LabelFonts::typeset(std::string_view caption, float em) {
  constexpr float longest_line = 40;  // In ems.
  const std::scoped_lock lock(mutex_);
  return typeset_prose(caption, painter_->type_settings(em, longest_line * em));
}

Sprite LabelFonts::sprite_of(const Drawing::Mark& mark, Box box) {
  const std::scoped_lock lock(mutex_);
  return painter_->sprite_of({{mark}}, box);
}

}  // namespace fieldscope
