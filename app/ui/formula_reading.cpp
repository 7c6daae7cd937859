#include "app/ui/formula_reading.h"

#include <utility>

#include "app/ui/widgets.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {

void FormulaReading::draw(std::string_view text, Dialect dialect, std::string_view start) {
  constexpr size_t longest_reading = 200;
  const std::shared_ptr<const Formula> formula = shared_formula(text, dialect, start);
  if (std::exchange(formula_, formula) != formula) reading_ = describe(*formula, longest_reading);
  note("Read as  " + reading_, look().dim);
}

}  // namespace fieldscope
