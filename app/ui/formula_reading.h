// The line that shows how a formula was read.
#pragma once

#include <memory>
#include <string>

#include "core/formula/formula.h"

namespace fieldscope {

class FormulaReading {
 public:
  // The text must parse.
  void draw(std::string_view text, Dialect dialect, std::string_view start = {});

 private:
  std::shared_ptr<const Formula> formula_;
  std::string reading_;
};

}  // namespace fieldscope
