#include "core/layers/keys.h"

#include "core/base/text.h"
#include "core/formula/shared_formula.h"
#include "core/render/palette.h"

namespace fieldscope {

std::string palette_name(const std::string& text) { return std::string(find_palette(text).name); }

std::string figure_text(const std::string& text) {
  if (text.size() > Figure::max_text_bytes)
    throw BadInput("a title or a legend's entry may have at most " + std::to_string(Figure::max_text_bytes) + " bytes");
  return text;
}

std::string checked_formula(const std::string& text, Dialect dialect, std::string_view start) {
  // A plot or a field may be still to be typed, and a map needs no condition.
  if (dialect != Dialect::map && dialect != Dialect::start && trimmed(text).empty()) return "";
  try {
    shared_formula(text, dialect, start);
  } catch (const FormulaError& error) {
    throw BadInput(explain(error, text));
  }
  return text;
}

}  // namespace fieldscope
