#include "core/escape/iterated_map.h"

#include <format>
#include <utility>

#include "core/escape/deep/perturbation.h"
#include "core/escape/map_forms.h"
#include "core/escape/pixel/map_code.h"
#include "core/formula/pixel/complex_ops.h"
#include "core/formula/shared_formula.h"
#include "core/formula/term.h"

namespace fieldscope {
namespace {

Formula parse_start(const FractalLayer& layer) {
  std::string text = layer.plane == Plane::mandelbrot ? layer.start : "0";
  try {
    const DecimalComplex number = DecimalComplex::parse(text);  // Also takes "0.5,0.1", as c does.
    text = number.im.sign() == 0 ? number.re.text() : std::format("{}+({})*i", number.re.text(), number.im.text());
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): then it is a formula.
  }
  Formula start = *shared_formula(text, Dialect::map);
  if (start.graph.uses(start.root, Variable::z) || start.graph.uses(start.root, Variable::previous_z)) {
    throw FormulaError("the start value is the first z, so it may use c but not z", 0, layer.start.size());
  }
  return start;
}

Term whole_power(Term base, long long exponent) {
  if (exponent == 0) return base.number(1);
  if (exponent < 0) return base.number(1) / whole_power(base, -exponent);
  if (exponent == 1) return base;
  const Term even = square(whole_power(base, exponent / 2));
  return exponent % 2 == 0 ? even : even * base;
}

// The real y for which a node is i y, if it plainly is.
std::optional<Term> imaginary_part(Graph& graph, NodeId id) {
  const Node node = graph[id];
  if (node.op == Op::imaginary_unit) return Term{&graph, graph.constant(1)};
  if (node.op != Op::multiply || graph.is_real(node.a) == graph.is_real(node.b)) return std::nullopt;
  const auto [real, other] = graph.is_real(node.a) ? std::pair(node.a, node.b) : std::pair(node.b, node.a);
  const std::optional<Term> rest = imaginary_part(graph, other);
  return rest ? std::optional(*rest * Term{&graph, real}) : std::nullopt;
}

// x + i y becomes one operation that costs nothing.
NodeId add_sum(Graph& graph, const Node& node) {
  const Term a{&graph, node.a}, b{&graph, node.b};
  if (const auto y = imaginary_part(graph, b.id); y && a.is_real()) return complex(a, node.op == Op::add ? *y : -*y).id;
  if (const auto y = imaginary_part(graph, a.id); y && b.is_real()) return complex(node.op == Op::add ? b : -b, *y).id;
  return graph.add(node);
}

NodeId copy_into(Graph& graph, const Formula& formula) {
  const std::vector<NodeId> nodes = formula.graph.reachable({&formula.root, 1});
  if (nodes.size() > 4 * MapGraph::max_operations) {
    throw BadInput(std::format("an iterated map may have at most {} operations", MapGraph::max_operations));
  }
  std::vector<NodeId> copies(formula.graph.size());
  for (const NodeId id : nodes) {
    const Node node = with_operands_from(copies, formula.graph[id]);
    copies[id] = node.op == Op::power_int                        ? whole_power({&graph, node.a}, node.integer).node()
                 : node.op == Op::add || node.op == Op::subtract ? add_sum(graph, node)
                                                                 : graph.add_from(formula.graph, node);
  }
  return copies[formula.root];
}

ProgramTape direct_tape(Graph& graph, NodeId step, NodeId start) {
  const NodeId c = graph.add(Variable::c), z = graph.add(Variable::z), previous = graph.add(Variable::previous_z);
  const ProgramTape tape = make_tape(graph, fused(graph, {{c}, {z, previous}, {start}, {step}}));
  if (tape.slot_count <= InterpretedMap::most_slots) return tape;
  // With c as state, nothing is hoisted, and so nothing has to wait in a slot.
  return make_tape(graph, fused(graph, {{}, {c, z, previous}, {start}, {step}}));
}

}  // namespace

MapGraph::MapGraph(const FractalLayer& layer)
    : step(copy_into(graph, *shared_formula(layer.formula, Dialect::map))),
      start(copy_into(graph, parse_start(layer))) {}

std::vector<Decimal> MapGraph::parameter_values(const std::vector<Parameter>& parameters) const {
  const Scene scene{.parameters = parameters};
  std::vector<Decimal> values;
  for (const std::string& name : graph.parameters()) values.push_back(parameter_value(scene, name));
  return values;
}

std::vector<Complex<double>> MapGraph::evaluate(std::span<const NodeId> nodes, std::span<const Decimal> parameters,
                                                Complex<double> z, Complex<double> c) const {
  return evaluate_nodes(ComplexArithmetic<double>(), graph, nodes, [&](const Node& node) -> Complex<double> {
    if (node.op == Op::variable) return node.is(Variable::z) ? z : node.is(Variable::c) ? c : Complex<double>{};
    return {(node.op == Op::constant ? graph.constants()[node.integer] : parameters[node.integer]).to_double(), 0};
  });
}

IteratedMap::IteratedMap(const FractalLayer& layer) : MapGraph(layer) {
  starts_at_zero = start == graph.constant(0);
  is_quadratic = starts_at_zero && is_z_squared_plus_c(graph, step);
  if (is_quadratic) step = graph.add(Op::add, graph.add(Op::square, graph.add(Variable::z)), graph.add(Variable::c));
  if (!is_polynomial(graph, step)) features |= MapFeature::converges;
  if (graph.uses(step, Variable::previous_z)) features |= MapFeature::remembers;

  tape = direct_tape(graph, step, start);
  if (tape.instructions.size() + graph.reachable(tape.uniforms).size() > max_operations) {
    throw BadInput(std::format("an iterated map may have at most {} operations", max_operations));
  }
  if (tape.slot_count > InterpretedMap::most_slots) {
    throw BadInput(std::format("an iterated map may hold at most {} values at once", InterpretedMap::most_slots));
  }
  try {
    perturbed.emplace(graph, step, start, layer.plane, features);
  } catch (const Unperturbable& reason) {
    why_not_perturbed = reason.what();
  }
}

DoubleOrbit::DoubleOrbit(const IteratedMap& map, std::span<const Decimal> parameters, Complex<double> c,
                         std::optional<Complex<double>> first_z)
    : tape_(&map.tape), uniforms_(map.evaluate(map.tape.uniforms, parameters)), slots_(map.tape.slot_count) {
  slots_[c_slot] = c;
  slots_[z_slot] = first_z ? *first_z : run(Part::init);
  run(Part::invariants);
}

Complex<double> DoubleOrbit::z() const { return slots_[z_slot]; }
Complex<double> DoubleOrbit::previous_z() const { return slots_[previous_slot]; }

void DoubleOrbit::step() {
  const Complex<double> next = run(Part::step);
  slots_[previous_slot] = std::exchange(slots_[z_slot], next);
}

Complex<double> DoubleOrbit::run(Part part) {
  const auto operand = [&](int number) { return number < 0 ? uniforms_[~number] : slots_[number]; };
  for (const Instruction& step : tape_->instructions_of(part))
    slots_[step.out] = execute(ComplexArithmetic<double>(), step, operand);
  return operand((*tape_)[part].results[0]);
}

}  // namespace fieldscope
