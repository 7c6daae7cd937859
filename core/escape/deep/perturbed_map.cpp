#include "core/escape/deep/perturbed_map.h"

#include <algorithm>
#include <array>

#include "core/escape/leaf_tape.h"
#include "core/escape/map_rewrites.h"

namespace fieldscope {
namespace {

// Says which of the reference's values `step` reads, as OffsetMachine does.
void assign_columns(OffsetInstruction& step, NodeId id, Graph& graph, std::vector<NodeId>& columns) {
  const auto column = [&](NodeId wanted) {
    const auto index = std::ranges::find(columns, wanted) - columns.begin();
    if (index == std::ssize(columns)) columns.push_back(wanted);
    return static_cast<int>(index);
  };
  const Node node = graph[id];
  switch (node.op) {
    case Op::abs:
    case Op::square:
    case Op::log: step.a_column = column(node.a); break;
    case Op::variable: step.own_column = node.integer; break;
    case Op::exp: step.own_column = column(id); break;
    case Op::sin:
    case Op::cos:
      step.own_column = column(id);
      step.b_column = column(graph.add(node.op == Op::sin ? Op::cos : Op::sin, node.a));
      break;
    case Op::divide:
      step.own_column = column(id);
      step.b_column = column(node.b);
      break;
    case Op::power: step.own_column = column(id); [[fallthrough]];
    case Op::multiply:
      step.a_column = column(node.a);
      step.b_column = column(node.b);
      break;
    default: break;
  }
}

// Leaves out every node that is the same for all pixels, except a root, which must still give its offset of zero.
OffsetTape make_offset_tape(Graph& graph, const std::vector<NodeId>& roots, std::vector<NodeId> first_columns) {
  const LeafTape tape = make_leaf_tape(graph, roots);
  OffsetTape offsets{.results = tape.results, .columns = std::move(first_columns), .slot_count = tape.slot_count};
  std::vector<bool> varies(graph.size());
  for (size_t at = 0; at < tape.nodes.size(); ++at) {
    const NodeId id = tape.nodes[at];
    const Node node = graph[id];
    const LeafInstruction& plain = tape.instructions[at];
    const bool a_varies = node.a != no_node && varies[node.a];
    const bool b_varies = node.b != no_node && varies[node.b];
    varies[id] = a_varies || b_varies || node.is(Variable::z) || node.is(Variable::c) || node.is(Variable::previous_z);
    if (!varies[id] && std::ranges::find(roots, id) == roots.end()) continue;
    OffsetInstruction step{.op = varies[id] ? node.op : Op::constant,
                           .out = plain.out,
                           .a = a_varies ? plain.a : OffsetInstruction::fixed,
                           .b = b_varies ? plain.b : OffsetInstruction::fixed};
    if (varies[id]) assign_columns(step, id, graph, offsets.columns);
    offsets.instructions.push_back(step);
    offsets.nodes.push_back(id);
  }
  return offsets;
}

}  // namespace

PerturbedMap::PerturbedMap(const Formula& step_formula, const Formula& start_formula)
    : step(copy_for_perturbation(step_formula, graph)),
      z_slope(add_derivative(graph, step, Variable::z)),
      c_slope(add_derivative(graph, step, Variable::c)),
      start(copy_for_perturbation(start_formula, graph)),
      uses_previous(graph.uses(step, Variable::previous_z)) {
  const NodeId z = graph.add(Variable::z);
  step_tape = make_offset_tape(graph, {step, z_slope}, {z, z, graph.add(Variable::previous_z), z_slope, c_slope});
  start_tape = make_offset_tape(graph, {start}, {start});
  constexpr std::array folds{Op::abs, Op::conj, Op::re, Op::im};
  is_holomorphic = !uses_previous && std::ranges::none_of(folds, [&](Op op) { return graph.uses(step, op); });
}

}  // namespace fieldscope
