// Shows how a formula was read, typeset, and with its own names and statements.
#pragma once

#include <string_view>

#include "app/ui/typeset_text.h"
#include "core/formula/formula.h"

namespace fieldscope {

class FormulaReading {
 public:
  // `text` must parse.
  void draw(std::string_view text, Dialect dialect, std::string_view start = {});

 private:
  TypesetText typeset_;
};

}  // namespace fieldscope
