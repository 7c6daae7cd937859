#include "core/escape/iterated_map.h"

#include <algorithm>
#include <array>
#include <format>

#include "core/escape/deep/big_machine.h"
#include "core/escape/map_rewrites.h"
#include "core/escape/pixel/typed_orbits.h"
#include "core/formula/shared_formula.h"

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

// Whether z only goes through sums, products and folds.
bool is_polynomial(const LeafTape& tape, const Graph& graph) {
  std::vector<bool> varies(graph.size());
  return std::ranges::all_of(tape.nodes, [&](NodeId id) {
    const Node& node = graph[id];
    const auto operand_varies = [&](NodeId operand) { return operand != no_node && varies[operand]; };
    varies[id] = node.is(Variable::z) || node.is(Variable::previous_z) || operand_varies(node.a) ||
                 operand_varies(node.b) || operand_varies(node.c);
    if (!varies[id] || operand_count(node.op) == 0) return true;
    if (node.op == Op::divide || node.op == Op::power) return !varies[node.b];
    constexpr std::array plain{Op::negate, Op::square,       Op::abs,      Op::conj,     Op::re,          Op::im,
                               Op::add,    Op::multiply_add, Op::subtract, Op::multiply, Op::power_ratio, Op::sqrt};
    return std::ranges::find(plain, node.op) != plain.end();
  });
}

// Two polynomials that agree at an irrational-looking point, to many more digits than their constants have, are the
// same.
bool is_z_squared_plus_c(const PerturbedMap& map) {
  const Graph& graph = map.graph;
  if (!graph.parameters().empty()) return false;
  if (map.uses_previous) return false;
  for (const Op op : {Op::abs, Op::log, Op::power, Op::exp, Op::sin, Op::cos}) {
    if (graph.uses(map.step, op)) return false;
  }
  long bits = 256;
  for (const Decimal& constant : graph.constants()) {
    const double octaves = constant.sign() == 0 ? 0 : std::abs(log2_of(constant));
    bits += 8 * std::ssize(constant.text()) + 2 * std::lround(octaves);
  }
  if (bits > 100'000) return false;
  const BigComplex z(DecimalComplex::parse("0.6180339887498948+0.7861513777574233i"), bits);
  BigComplex c(DecimalComplex::parse("-0.5772156649015329+0.9159655941772190i"), bits);
  BigMachine machine(graph, {map.step}, graph.constants(), c);
  machine.run(z, z);
  mpc_fma(c.get(), z.get(), z.get(), c.get(), MPC_RNDNN);
  mpc_sub(c.get(), c.get(), machine[map.step].get(), MPC_RNDNN);
  return c.to_wide().exponent < 64 - bits;
}

const char* describe_unperturbable(Op op) {
  switch (op) {
    case Op::erf: return "erf";
    case Op::gamma: return "gamma";
    case Op::sign: return "sign";
    case Op::floor: return "floor";
    case Op::ceil: return "ceil";
    case Op::round: return "round";
    case Op::mod: return "mod";
    case Op::min: return "min of complex values";
    case Op::max: return "max of complex values";
    default: return "a condition";
  }
}

}  // namespace

IteratedMap::IteratedMap(const FractalLayer& layer) {
  const Formula step_formula = *shared_formula(layer.formula, Dialect::map);
  const Formula start_formula = parse_start(layer);
  const NodeId step_root = copy_for_direct(step_formula, graph);
  const NodeId start_root = copy_for_direct(start_formula, graph);
  step = make_leaf_tape(graph, {&step_root, 1});
  start = make_leaf_tape(graph, {&start_root, 1});
  if (step.instructions.size() + start.instructions.size() > max_operations) {
    throw BadInput(std::format("an iterated map may have at most {} operations", max_operations));
  }
  if (std::max(step.slot_count, start.slot_count) > max_map_slots) {
    throw BadInput(std::format("an iterated map may hold at most {} intermediate values at once", max_map_slots));
  }
  may_converge = !is_polynomial(step, graph);

  for (const Formula* formula : {&step_formula, &start_formula}) {
    if (const std::optional<Op> op = first_unperturbable(*formula)) {
      why_not_perturbed = std::format("{} cannot be perturbed", describe_unperturbable(*op));
      return;
    }
  }
  perturbed.emplace(step_formula, start_formula);
  const Node& first = graph[start_root];
  is_quadratic =
      first.op == Op::constant && graph.constants()[first.integer].sign() == 0 && is_z_squared_plus_c(*perturbed);
  if (std::max(perturbed->step_tape.slot_count, perturbed->start_tape.slot_count) > max_map_slots && !is_quadratic) {
    perturbed.reset();
    why_not_perturbed = std::format("perturbing it takes more than {} intermediate values at once", max_map_slots);
  }
}

}  // namespace fieldscope
