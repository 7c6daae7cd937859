#include "core/field/field_formula.h"

#include "core/base/error.h"
#include "core/field/accurate_forms.h"
#include "core/field/pixel/evaluate.h"
#include "core/formula/numbers.h"
#include "core/formula/powers_of_ten.h"
#include "core/formula/shared_formula.h"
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
                      : node.is(Variable::z) || node.op == Op::imaginary_unit ||
                            (!measures && (is_complex(node.a) || is_complex(node.b) || is_complex(node.c)));
  }
  return complex[formula.root];
}

// Whether a decaying function reaches an operation, such as ln or a quotient, that can tell a tiny value from 0.
bool can_magnify_underflow(const Formula& formula) {
  std::vector<bool> may_vanish(formula.graph.size());
  for (const NodeId id : formula.graph.reachable({&formula.root, 1})) {
    const Node& node = formula.graph[id];
    const bool inherits =
        std::ranges::any_of(operands_of(node), [&](NodeId operand) { return bool(may_vanish[operand]); });
    const bool is_harmless = has_any(node.op, Property::polynomial) || node.op == Op::abs || node.op == Op::re ||
                             node.op == Op::im || node.op == Op::select ||
                             (node.op == Op::divide && !may_vanish[node.b]);
    if (inherits && !is_harmless) return true;
    may_vanish[id] = inherits || RangeWatch::decays(node.op);
  }
  return false;
}

}  // namespace

FieldFormula::FieldFormula(std::string_view text, const Image* image, LogarithmicAxes axes)
    : formula_(with_accurate_forms(*with_powers_of_ten(shared_formula(text, Dialect::field), axes))) {
  Formula& formula = formula_;
  for (const Decimal& constant : formula.graph.constants()) constants_.push_back(constant.to_double());
  has_loops_ = has_loops(formula.graph, formula.root);
  uses_image_ = formula.graph.uses(formula.root, Op::image);
  const bool image_is_complex = uses_image_ && image != nullptr && image->kind == ImageKind::complex;
  uses_complex_numbers_ = formula.kind == FormulaKind::complex || image_is_complex;
  is_complex_valued_ = has_complex_value(formula, image_is_complex);
  minds_underflow_ = can_magnify_underflow(formula);

  Graph& graph = formula.graph;
  Program program{.inputs = {graph.add(Variable::x), graph.add(Variable::y)}, .outputs = {formula.root}};
  if (uses_complex_numbers_) program.inputs.push_back(graph.add(Variable::z));
  tape_ = make_tape(graph, program);
  if (const int result = tape_[Part::step].results[0]; tape_.instructions.empty()) {
    tape_.instructions.push_back({.op = Op::copy, .a = result, .b = result});
    tape_.parts[static_cast<int>(Part::step)] = {0, 1, 1, {0}};
  }
}

template <class Arithmetic>
std::vector<typename Arithmetic::Value> FieldFormula::evaluate(std::span<const NodeId> nodes, const Scene& scene,
                                                               Complex<double> point, const ImageSampler& image) const {
  return evaluate_nodes(Arithmetic{{}, image}, formula_.graph, nodes, [&](const Node& node) {
    if (node.op == Op::variable) return Arithmetic::input(node.integer, point);
    return Arithmetic::number(node.op == Op::constant ? constants_[node.integer]
                                                      : number_of(formula_.graph, node, scene.parameters).to_double());
  });
}

double FieldFormula::repeats(const Scene& scene) const {
  if (!has_loops_) return 1;
  std::vector<Decimal> values;
  for (const std::string& name : formula_.graph.parameters()) values.push_back(parameter_value(scene, name));
  const double most = most_repeats(formula_.graph, {&formula_.root, 1}, values);
  return std::ranges::any_of(tape_.instructions, is_loop, &Instruction::op) ? most : 1;
}

std::vector<Complex<double>> FieldFormula::uniforms(const Scene& scene) const {
  if (uses_complex_numbers_) return evaluate<ComplexField<double>>(tape_.uniforms, scene, {}, {});
  std::vector<Complex<double>> values;
  for (const double value : evaluate<RealField<double>>(tape_.uniforms, scene, {}, {})) values.push_back({value, 0});
  return values;
}

FieldValue FieldFormula::value_at(const Scene& scene, const DecimalComplex& point) const try {
  const Complex<double> z = rounded(point);
  if (uses_image_ && !scene.image.pixels) return {not_a_number<double>(), 0};
  const ImageSampler image = uses_image_ ? host_sampler(scene.image) : ImageSampler{};
  if (!uses_complex_numbers_) return {evaluate<RealField<double>>({&formula_.root, 1}, scene, z, image)[0], 0};
  const Complex<double> value = evaluate<ComplexField<double>>({&formula_.root, 1}, scene, z, image)[0];
  if (is_complex_valued_) return {value.re, value.im};
  return {ComplexField<double>::to_cell(value, false).real(), 0};
} catch (const BadInput&) {
  return {not_a_number<double>(), 0};  // Its loops would hold up the window.
}

}  // namespace fieldscope
