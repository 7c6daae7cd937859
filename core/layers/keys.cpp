#include "core/layers/keys.h"

#include "core/base/text.h"
#include "core/formula/shared_formula.h"
#include "core/render/palette.h"

namespace fieldscope {

std::string palette_name(const std::string& text) { return std::string(find_palette(text).name); }

std::string checked_formula(const std::string& text, Dialect dialect) {
  if (dialect != Dialect::map && trimmed(text).empty()) return "";  // A plot or a field may be still to be typed.
  try {
    shared_formula(text, dialect);
  } catch (const FormulaError& error) {
    throw BadInput(explain(error, text));
  }
  return text;
}

}  // namespace fieldscope
