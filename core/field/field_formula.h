// A field's formula, ready to run. It also gives the value under the pointer.
#pragma once

#include "core/formula/tape.h"

namespace fieldscope {

// `re` is NaN where the field is undefined, and `im` is 0 for a real field.
struct FieldValue {
  double re, im;
};

class FieldFormula {
 public:
  // Throws FormulaError. It is good only for scenes with this image, since a complex one makes it complex.
  explicit FieldFormula(std::string_view text, const Image* image = nullptr);

  // Computed on the host in doubles, with the scene's parameters.
  FieldValue value_at(const Scene& scene, const DecimalComplex& point) const;
  // Then it gets domain colouring. abs(z) and re(z^2) are not, though they use complex numbers.
  bool is_complex_valued() const { return is_complex_valued_; }
  bool uses_complex_numbers() const { return uses_complex_numbers_; }
  bool uses_image() const { return uses_image_; }

  const Tape& tape() const { return tape_; }
  // As tape_numbers orders them.
  std::vector<double> numbers(const Scene& scene) const;

 private:
  Tape tape_;
  std::vector<double> constants_;
  std::vector<std::string> parameters_;
  bool uses_image_, uses_complex_numbers_, is_complex_valued_;
};

}  // namespace fieldscope
