// Fractint's built-in escape-time types, as formulas in its own language.
#pragma once

#include <string>
#include <string_view>

#include "core/files/import/fractint/dataflow.h"
#include "core/files/import/fractint/settings.h"
#include "core/scene/colouring.h"

namespace fieldscope::fractint {

struct Type {
  enum class Start {
    julia,       // z is the pixel, and c is p1.
    mandelbrot,  // c is the pixel, and z is that plus p1.
    classic,     // The same, but z is p1 for the colourings from The Beauty of Fractals.
    own,         // c is the pixel, and `init` does the rest.
  };

  enum class End {
    escape,  // By the bailout, after the step.
    magnet,  // That, or near 1.
    strip,   // Before the step, by the parts of z that make fn1 grow.
    own,     // The step ends with the test.
  };

  std::string_view name;
  std::string_view step;  // In it, escaped(z) stands for the bailout test, and found(z) for Newton's result.
  Start start;
  std::string_view params;  // These are what an entry may leave out.
  std::string_view corners = "-2/2/-1.5/1.5";
  int bailout = 4;
  std::string_view init = {};
  End end = End::escape;
  Inputs degrees = 0;  // Parameters that are written as numbers if they are whole.
};

// Throws BadInput, with the kind of fractal that it is if that is known.
const Type& find_type(const std::string& name);

struct TypeFormula {
  std::string init, loop;
};

// Also fits the arguments and the rules to the type.
TypeFormula formula_of(const Type& type, const Settings& settings, Arguments& arguments, IndexRules& rules);

int usual_bailout(const Type& type, const Settings& settings);

}  // namespace fieldscope::fractint
