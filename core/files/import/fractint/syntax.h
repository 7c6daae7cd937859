// Reads Fractint's formula language into steps for a stack machine.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/files/import/fractint/blocks.h"
#include "core/math/decimal.h"

namespace fieldscope::fractint {

struct Step {
  enum class Kind {
    number,
    load,
    store,      // Leaves the value on the stack.
    call,       // Also "-" and "|", which negate and give the squared modulus.
    operation,  // On two values.
    end_statement,
    begin_if,  // Takes the condition. Each is followed by one begin_else and one end_if.
    begin_else,
    end_if,
  };

  Kind kind;
  std::string name;
  DecimalComplex number;
};

struct Code {
  static constexpr size_t max_characters = 100'000;
  static constexpr int max_nesting = 200;

  std::vector<Step> init, loop;
};

// Throws BadInput with the line and the cause.
Code read_code(std::span<const Line> body);

// For text that is in no file.
Code read_code(const std::string& text);

}  // namespace fieldscope::fractint
