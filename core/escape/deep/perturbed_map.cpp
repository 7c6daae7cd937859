#include "core/escape/deep/perturbed_map.h"

#include <format>

#include "core/escape/deep/big_machine.h"
#include "core/escape/map_forms.h"
#include "core/escape/pixel/reference_view.h"
#include "core/formula/derivative.h"

namespace fieldscope {
namespace {

constexpr Variable c_offset = free_variable(1), z_offset = free_variable(2), previous_offset = free_variable(3);

// A reference's steps have only operations that can be differentiated.
class Derivatives {
 public:
  Derivatives(Graph& graph, bool folds, Plane plane)
      : graph_(&graph), folds_(folds), has_c_(plane == Plane::mandelbrot) {
    const Term one{&graph, graph.constant(1)};
    for (const Variable variable : {Variable::z, Variable::c}) {
      for (const Term direction : {one, complex(one.number(0), one)})
        along_.emplace_back(Term{&graph, graph.add(variable)}, direction);
    }
  }

  NodeId of(NodeId node, Derivative first) {
    if (!has_c_ && (first == by_c_x || first == by_c_y)) return graph_->constant(0);
    return along_[folds_ ? first : first / 2 * 2]({graph_, node}).value().node();
  }

 private:
  Graph* graph_;
  bool folds_, has_c_;
  std::vector<Differentiator> along_;
};

bool folds(const Graph& graph, NodeId step) {
  std::vector<bool> varies(graph.size());
  return std::ranges::any_of(graph.reachable({&step, 1}), [&](NodeId id) {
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
    if (node.op == Op::divide) return graph.uses(node.b, Variable::c);
    return (node.op == Op::log || node.op == Op::power || node.op == Op::sign) && graph.uses(node.a, Variable::c);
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

// Appends the reference's values that `roots` need and that only high precision gives: any but products and the like,
// which lose nothing when they are formed from rounded values.
void add_columns(const Graph& graph, const std::vector<NodeId>& roots, std::vector<NodeId>& columns) {
  const std::vector<bool> of_state = nodes_of_state(graph);
  std::vector<bool> of_pixel(graph.size()), is_read(graph.size());
  for (NodeId id = 0; id < std::ssize(graph); ++id) {
    const Node& node = graph[id];
    of_pixel[id] = node.is(c_offset) || node.is(z_offset) || node.is(previous_offset) ||
                   std::ranges::any_of(operands_of(node), [&](NodeId operand) { return bool(of_pixel[operand]); });
  }
  for (const NodeId root : roots) is_read[root] = true;
  for (auto id = static_cast<NodeId>(graph.size()); id-- > 0;) {
    if (!is_read[id] || std::ranges::find(columns, id) != columns.end()) continue;
    const Node& node = graph[id];
    constexpr std::array exact{Op::multiply, Op::square, Op::negate, Op::conj, Op::complex};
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

PerturbedMap::PerturbedMap(Graph map_graph, NodeId map_step, NodeId map_start, Plane plane, u32 map_features)
    : graph(std::move(map_graph)), features(map_features) {
  const auto variable = [&](Variable name) { return Term{&graph, graph.add(name)}; };
  const Term z = variable(Variable::z);
  Perturbation perturb(graph);
  perturb.set_offset(Variable::z, variable(z_offset));
  perturb.set_offset(Variable::previous_z, variable(previous_offset));
  if (plane == Plane::mandelbrot) perturb.set_offset(Variable::c, variable(c_offset));
  const Perturbed next = perturb(map_step);
  constraints = perturb.constraints();
  const Perturbed first = perturb(map_start);
  step = next.reference.node();
  start = first.reference.node();

  if (folds(graph, step)) features |= MapFeature::folds;
  Derivatives derivatives(graph, has(MapFeature::folds), plane);
  z_slope = derivatives.of(step, by_x);
  c_slope = derivatives.of(step, by_c_x);
  const NodeId across = derivatives.of(step, by_y);
  adds_c = plane == Plane::mandelbrot && !nodes_of_state(graph)[c_slope];
  degree = homogeneous_degree(graph, step);
  if (degree < 2 || (plane == Plane::mandelbrot && has_pole_or_cut_in_c(graph, step, start)) ||
      degree > highest_rebased_degree || (has(MapFeature::folds) && !is_conformal(graph, z_slope, across)))
    degree = 0;

  Program offsets{.inputs = {variable(c_offset).id},
                  .state = {variable(z_offset).id, variable(previous_offset).id, perturb(z.id).pixel.id, z.id},
                  .init = {first.offset.node()},
                  .step = {next.offset.node()}};
  columns = {z.id};
  if (!is_unicritical()) {
    const Perturbed slope = perturb(z_slope);
    offsets.outputs = {slope.pixel.node(), (has(MapFeature::folds) ? perturb(across).pixel : slope.offset).node()};
    columns.insert(columns.end(), {(z - variable(home_variable)).id, z_slope, c_slope});
    if (has(MapFeature::remembers)) columns.push_back(variable(Variable::previous_z).id);
  }
  std::vector<NodeId> read = offsets.outputs;
  read.push_back(offsets.step[0]);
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
  orbit = make_orbit_tape(graph, results);

  slope_at_point = make_orbit_tape(graph, {z_slope});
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

}  // namespace fieldscope
