#include "app/ui/formula_reading.h"

#include "app/ui/widgets.h"
#include "core/base/text.h"
#include "core/typeset/math_layout.h"
#include "core/typeset/reading.h"

namespace fieldscope {
namespace {

constexpr float reading_size = 18;

}  // namespace

void FormulaReading::draw(std::string_view text, Dialect dialect, std::string_view start) {
  // A whole number reads as it is typed.
  if (trimmed(text).find_first_not_of("0123456789") == std::string_view::npos) return;
  note("Read as", look().dim);
  const ScopedFont font(nullptr, reading_size);
  const std::string key = std::string(text) + '\0' + char(dialect) += start;
  typeset_.draw(key, look().text, [&](const TypeSettings& settings) {
    try {
      return typeset_formulas(reading_in_latex(text, dialect, start), settings);
    } catch (const FormulaError&) {
      return Typeset();  // Its start has changed under it, and the box says how.
    }
  });
}

}  // namespace fieldscope
