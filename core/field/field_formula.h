// A field's formula, ready to run. It also gives the value under the pointer.
#pragma once

#include "core/formula/formula.h"
#include "core/formula/program.h"
#include "core/math/complex.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct ImageSampler;

// `re` is NaN where the field is undefined, and `im` is 0 for a real field.
struct FieldValue {
  double re, im;
};

class FieldFormula {
 public:
  // Throws FormulaError. It is good only for scenes with this image, since a complex one makes it complex.
  explicit FieldFormula(std::string_view text, const Image* image = nullptr, LogarithmicAxes axes = {});

  // Computed on the host in doubles, with the scene's parameters.
  FieldValue value_at(const Scene& scene, const DecimalComplex& point) const;
  // Then it gets domain colouring. abs(z) and re(z^2) are not, though they use complex numbers.
  bool is_complex_valued() const { return is_complex_valued_; }
  bool uses_complex_numbers() const { return uses_complex_numbers_; }
  bool uses_image() const { return uses_image_; }
  // As ln(exp(-1/x^2)) does, and exp(-x^2) does not.
  bool minds_underflow() const { return minds_underflow_; }

  const ProgramTape& tape() const { return tape_; }
  // The most times that an instruction runs for a sample. Throws BadInput if a sum is too long.
  double repeats(const Scene& scene) const;
  // The values of the tape's uniforms. In a real field they have no imaginary part.
  std::vector<Complex<double>> uniforms(const Scene& scene) const;

 private:
  template <class Arithmetic>
  std::vector<typename Arithmetic::Value> evaluate(std::span<const NodeId> nodes, const Scene& scene,
                                                   Complex<double> point, const ImageSampler& image) const;

  Formula formula_;
  ProgramTape tape_;
  std::vector<double> constants_;
  bool has_loops_, uses_image_, uses_complex_numbers_, is_complex_valued_, minds_underflow_;
};

}  // namespace fieldscope
