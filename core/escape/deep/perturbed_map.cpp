#include "core/escape/deep/perturbed_map.h"

#include <format>
#include <set>

#include "core/escape/map_forms.h"
#include "core/escape/pixel/reference_view.h"
#include "core/formula/derivative.h"

namespace fieldscope {
namespace {

constexpr Variable c_offset = free_variable(1), z_offset = free_variable(2);

Variable other_offset(int number) { return Variable(static_cast<int>(turn_variable) + 1 + number); }
bool is_offset(const Node& node) {
  return node.is(c_offset) || node.is(z_offset) || (node.op == Op::variable && Variable(node.integer) > turn_variable);
}

// A reference's steps have only operations that can be differentiated.
class Derivatives {
 public:
  Derivatives(Graph& graph, u32 features, Plane plane)
      : graph_(&graph),
        folds_((features & MapFeature::folds) != 0),
        has_c_(plane == Plane::mandelbrot),
        is_coupled_((features & MapFeature::coupled) != 0) {
    const Term one{&graph, graph.constant(1)};
    for (const Variable variable : {Variable::z, Variable::c}) {
      for (const Term direction : {one, complex(one.number(0), one)})
        along_.emplace_back(Term{&graph, graph.add(variable)}, direction);
    }
  }

  NodeId of(NodeId node, Derivative first) {
    if (is_coupled_ || (!has_c_ && (first == by_c_x || first == by_c_y))) return graph_->constant(0);
    return along_[folds_ ? first : first / 2 * 2]({graph_, node}).value().node();
  }

 private:
  Graph* graph_;
  bool folds_, has_c_, is_coupled_;
  std::vector<Differentiator> along_;
};

bool folds(const Graph& graph, NodeId step, const std::vector<Constraint>& constraints) {
  std::vector<NodeId> roots{step};
  for (const Constraint& constraint : constraints) roots.push_back(constraint.value);
  std::vector<bool> varies(graph.size());
  return std::ranges::any_of(graph.reachable(roots), [&](NodeId id) {
    const Node& node = graph[id];
    varies[id] = node.op == Op::variable ||
                 std::ranges::any_of(operands_of(node), [&](NodeId operand) { return bool(varies[operand]); });
    return varies[id] && (has_any(node.op, Property::folds) || node.op == Op::sign);
  });
}

// A reference on such a pole, or across such a cut, fails pixels that only tracking would notice.
bool has_pole_or_cut_in_c(const Graph& graph, NodeId step, NodeId start) {
  return std::ranges::any_of(graph.reachable(std::array{step, start}), [&](NodeId id) {
    const Node& node = graph[id];
    if (node.op == Op::divide || has_any(node.op, Property::compares)) return graph.uses(node.b, Variable::c);
    constexpr std::array broken{Op::log, Op::power, Op::sign, Op::floor, Op::mod};
    return std::ranges::count(broken, node.op) > 0 && graph.uses(node.a, Variable::c);
  });
}

// Whether the step only turns, mirrors and scales small shapes, so that its derivative vanishes only at 0. If this
// is ever wrong for want of more points, some glitches go unnoticed.
bool is_conformal(const Graph& graph, NodeId along_x, NodeId along_y) {
  constexpr int points = 24;
  for (int point = 0; point < points; ++point) {
    const auto leaf = [&](const Node& node) -> Complex<double> {
      if (node.op == Op::constant) return {graph.constants()[node.integer].to_double(), 0};
      return node.is(Variable::z) ? unit_at_angle(0.1 + 2.4 * point)
                                  : Complex<double>{0.7 + 0.13 * node.integer, node.op == Op::variable ? 0.4 : 0};
    };
    const auto slopes = evaluate_nodes(ComplexArithmetic<double>(), graph, std::array{along_x, along_y}, leaf);
    if (!(length(square(slopes[0]) + square(slopes[1])) < 1e-9 * squared_length(slopes[0]))) return false;
  }
  return true;
}

// 0 unless the step is unicritical.
int rebased_degree(Graph& graph, NodeId step, Derivatives& derivatives, bool is_folded) {
  const int degree = homogeneous_degree(graph, step);
  if (degree < 2 || degree > PerturbedMap::highest_rebased_degree) return 0;
  if (!is_folded) return degree;
  const NodeId along_x = derivatives.of(step, by_x), along_y = derivatives.of(step, by_y);
  return is_conformal(graph, along_x, along_y) ? degree : 0;
}

// Appends the reference's values that `roots` need and that only high precision gives: any but products and the like,
// which lose nothing when they are formed from rounded values.
void add_columns(const Graph& graph, const std::vector<NodeId>& roots, std::vector<NodeId>& columns) {
  const std::vector<bool> of_state = nodes_of_state(graph);
  std::vector<bool> of_pixel(graph.size()), is_read(graph.size());
  for (NodeId id = 0; id < std::ssize(graph); ++id) {
    const Node& node = graph[id];
    of_pixel[id] = is_offset(node) ||
                   std::ranges::any_of(operands_of(node), [&](NodeId operand) { return bool(of_pixel[operand]); });
  }
  for (const NodeId root : roots) is_read[root] = true;
  for (auto id = static_cast<NodeId>(graph.size()); id-- > 0;) {
    if (!is_read[id] || std::ranges::find(columns, id) != columns.end()) continue;
    const Node& node = graph[id];
    constexpr std::array exact{Op::multiply, Op::square, Op::negate, Op::conj, Op::complex, Op::less, Op::less_equal};
    const bool is_exact = std::ranges::find(exact, node.op) != exact.end() ||
                          ((node.op == Op::abs || node.op == Op::sign) && graph.is_real(node.a));
    if (of_pixel[id] || is_exact) {
      for (const NodeId operand : operands_of(node)) is_read[operand] = true;
    } else if (of_state[id]) {
      columns.push_back(id);
    }
  }
}

// The columns are not copied to slots, but read where they are; see RowTape.
ProgramTape offset_tape(Graph& graph, Program program, const std::vector<NodeId>& columns) {
  constexpr int first = reference_slot + 1;
  const auto count = static_cast<int>(columns.size());
  program.state.insert(program.state.end(), columns.begin(), columns.end());
  ProgramTape tape = make_tape(graph, fused(graph, program));
  if (tape.slot_count - count > InterpretedMap::most_slots) {
    throw Unperturbable(std::format("perturbing it takes more than {} values at once", InterpretedMap::most_slots));
  }
  const auto renumber = [&](int& operand) {
    if (operand >= first)
      operand = operand < first + count ? ~(first_column_uniform + operand - first) : operand - count;
  };
  for (Instruction& step : tape.instructions) {
    step.out = static_cast<u16>(step.out - count);
    renumber(step.a);
    renumber(step.b);
    if (operand_count(step.op) == 3) renumber(step.c);
  }
  for (TapePart& part : tape.parts) std::ranges::for_each(part.results, renumber);
  tape.slot_count -= count;
  return tape;
}

}  // namespace

PerturbedMap::PerturbedMap(const MapGraph& map, u32 map_features)
    : graph(map.graph),
      others(map.others),
      features(map_features),
      turn_count(map.takes_turns() ? static_cast<int>(map.turn_steps.size()) : 1) {
  if (offset_count() > offset_state.most) {
    throw Unperturbable(std::format("it carries more than {} values beside z", offset_state.most));
  }
  if (offset_count() == 0) features &= ~MapFeature::carries;
  const Plane plane = map.text.plane;
  const auto variable = [&](Variable name) { return Term{&graph, graph.add(name)}; };
  const Term z = variable(Variable::z);
  Perturbation perturb(graph);
  perturb.set_offset(Variable::z, variable(z_offset));
  if (plane == Plane::mandelbrot) perturb.set_offset(Variable::c, variable(c_offset));
  for (int number = 0; number < offset_count(); ++number)
    perturb.set_offset(Variable(graph[others[number].variable].integer), variable(other_offset(number)));
  const Perturbed next = perturb(map.step);
  const NodeId stop = perturb(map.stop).reference.node();
  if (!has(MapFeature::coupled)) constraints = perturb.constraints();
  const Perturbed first = perturb(map.start);
  step = next.reference.node();
  start = first.reference.node();
  first_stop = perturb(map.first_stop).reference.node();

  if (folds(graph, step, constraints)) features |= MapFeature::folds;
  Derivatives derivatives(graph, features, plane);
  z_slope = derivatives.of(step, by_x);
  c_slope = derivatives.of(step, by_c_x);
  const NodeId across = derivatives.of(step, by_y);
  adds_c = plane == Plane::mandelbrot && !nodes_of_state(graph)[c_slope];
  if (!has(MapFeature::program) && !(plane == Plane::mandelbrot && has_pole_or_cut_in_c(graph, step, start))) {
    std::vector<int> degrees;
    for (const NodeId turn : std::set(map.turn_steps.begin(), map.turn_steps.end()))
      degrees.push_back(rebased_degree(graph, perturb(turn).reference.node(), derivatives, has(MapFeature::folds)));
    degree = std::ranges::min(degrees) > 0 ? std::ranges::max(degrees) : 0;
  }

  Program offsets{.inputs = {variable(c_offset).id},
                  .state = {variable(z_offset).id, perturb(z.id).pixel.id, z.id},
                  .init = {first.offset.node()},
                  .step = {next.offset.node()}};
  columns = {z.id};
  if (!is_unicritical()) {
    const Perturbed slope = perturb(z_slope);
    offsets.outputs = {slope.pixel.node(), (has(MapFeature::folds) ? perturb(across).pixel : slope.offset).node()};
    columns.insert(columns.end(), {(z - variable(home_variable)).id, z_slope, c_slope});
  }
  if (has(MapFeature::program)) columns.push_back(stop);
  if (map.stops()) {
    const auto at_pixel = [&](NodeId id) { return perturb(id).pixel; };
    offsets.init.push_back(stop_result(graph, map.first_stop, at_pixel).node());
    offsets.outputs.push_back(stop_result(graph, map.stop, at_pixel).node());
  }
  std::vector<NodeId> read{offsets.step[0]};
  for (int number = 0; Carried& other : others) {
    const Perturbed own_first = perturb(other.first), own_next = perturb(other.next);
    other = {other.variable, own_first.reference.node(), own_next.reference.node()};
    columns.push_back(other.variable);
    if (number == offset_count()) break;
    offsets.carried.push_back({variable(other_offset(number++)).id, own_first.offset.node(), own_next.offset.node()});
    read.insert(read.end(), {offsets.carried.back().first, offsets.carried.back().next});
  }
  for (const auto* roots : {&offsets.init, &offsets.outputs}) read.insert(read.end(), roots->begin(), roots->end());
  add_columns(graph, read, columns);

  // A column that is the same in every row is better read as a uniform.
  const std::vector<bool> varies = nodes_of_state(graph);
  std::vector<NodeId> row = columns;
  std::ranges::replace_if(row, [&](NodeId id) { return !varies[id]; }, no_node);
  wide = offset_tape(graph, offsets, row);
  // Each part of a hardware number has an exponent of its own.
  std::vector<NodeId> narrow_row = row;
  std::ranges::replace_if(
      narrow_row, [&, parts = std::array{re(z).id, im(z).id}](NodeId id) { return id == parts[0] || id == parts[1]; },
      no_node);
  narrow = offset_tape(graph, offsets, narrow_row);

  std::vector<NodeId> results{step};
  results.insert(results.end(), columns.begin(), columns.end());
  orbit = make_orbit_tape(graph, results, others);

  Program slope{.state = {z.id}, .outputs = {z_slope}};
  for (const Carried& other : others) slope.state.push_back(other.variable);
  slope_at_point = make_tape(graph, fused(graph, slope));
  results = {z_slope, across, c_slope, derivatives.of(step, by_c_y)};
  slopes = make_tape(graph, fused(graph, {.state = row, .outputs = results}));
  results.insert(results.end(),
                 {derivatives.of(z_slope, by_x), derivatives.of(z_slope, by_y), derivatives.of(across, by_y)});
  // The slope of a unicritical map is a product of values that are constrained already.
  if (!is_unicritical()) constraints.push_back({Constraint::Kind::smooth, z_slope});
  for (const auto [kind, value] : constraints) {
    const Term term{&graph, value};
    results.insert(results.end(), {kind == Constraint::Kind::cut ? im(term).node() : value,
                                   kind == Constraint::Kind::cut ? re(term).id : value});
    for (const Derivative by : {by_x, by_y, by_c_x, by_c_y}) results.push_back(derivatives.of(value, by));
  }
  jumps = make_tape(graph, fused(graph, {.state = row, .outputs = results}));
}

std::vector<BigComplex> PerturbedMap::first_state(const BigInputs& inputs, const BigComplex& z, int turn) const {
  std::vector<NodeId> firsts;
  firsts.reserve(others.size());
  for (const Carried& other : others) firsts.push_back(other.first);
  std::vector<BigComplex> state = big_values(graph, firsts, {inputs.parameters, inputs.c, &z});
  if (turn_count > 1) mpc_set_si(state.back().get(), turn, MPC_RNDNN);
  state.insert(state.begin(), z);
  return state;
}

}  // namespace fieldscope
