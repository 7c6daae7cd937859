#include "core/field/field_formula.h"

#include "core/field/pixel/evaluate.h"
#include "core/formula/formula.h"
#include "core/image/device_image.h"

namespace fieldscope {
namespace {

// Whether z, i or a complex image reaches the root other than through a function with real values.
bool has_complex_value(const Formula& formula, bool image_is_complex) {
  std::vector<bool> complex(formula.graph.size());
  const auto is_complex = [&](NodeId id) { return id != no_node && complex[id]; };
  for (NodeId id = 0; id <= formula.root; ++id) {
    const Node& node = formula.graph[id];
    const bool measures = node.op == Op::abs || node.op == Op::re || node.op == Op::im || node.op == Op::arg ||
                          node.op == Op::hypot || node.op == Op::atan2 || is_truth_valued(node.op);
    complex[id] = node.op == Op::image
                      ? image_is_complex
                      : node.op == Op::z || node.op == Op::imaginary_unit ||
                            (!measures && (is_complex(node.a) || is_complex(node.b) || is_complex(node.c)));
  }
  return complex[formula.root];
}

template <class Arithmetic>
Arithmetic::Value run_tape(const Tape& tape, const std::vector<double>& numbers, Complex<double> point,
                           const ImageSampler& image) {
  std::vector<typename Arithmetic::Value> slots(tape.slot_count);
  const PointMachine<Arithmetic> machine{slots.data(), numbers.data(), point, image};
  for (const Instruction& step : tape.instructions) machine(step);
  return slots[tape.results[0]];
}

}  // namespace

FieldFormula::FieldFormula(std::string_view text, const Image* image) {
  const Formula formula = parse_formula(text, Dialect::field);
  tape_ = make_tape(formula.graph, {&formula.root, 1});
  for (const Decimal& constant : formula.graph.constants()) constants_.push_back(constant.to_double());
  parameters_ = formula.graph.parameters();
  uses_image_ = formula.graph.uses(formula.root, Op::image);
  const bool image_is_complex = uses_image_ && image != nullptr && image->kind == ImageKind::complex;
  uses_complex_numbers_ = formula.kind == FormulaKind::complex || image_is_complex;
  is_complex_valued_ = has_complex_value(formula, image_is_complex);
}

std::vector<double> FieldFormula::numbers(const Scene& scene) const {
  std::vector<double> numbers = constants_;
  for (const std::string& name : parameters_) numbers.push_back(parameter_value(scene, name).to_double());
  return numbers;
}

FieldValue FieldFormula::value_at(const Scene& scene, const DecimalComplex& point) const {
  const Complex<double> z = rounded(point);
  if (uses_image_ && !scene.image.pixels) return {not_a_number<double>(), 0};
  const ImageSampler image = uses_image_ ? host_sampler(scene.image) : ImageSampler{};
  if (!uses_complex_numbers_) return {run_tape<RealArithmetic<double>>(tape_, numbers(scene), z, image), 0};
  const Complex<double> value = run_tape<ComplexArithmetic<double>>(tape_, numbers(scene), z, image);
  if (is_complex_valued_) return {value.re, value.im};
  return {ComplexArithmetic<double>::to_cell(value, false).real(), 0};
}

}  // namespace fieldscope
