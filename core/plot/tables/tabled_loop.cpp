#include "core/plot/tables/tabled_loop.h"

#include <set>

#include "core/plot/lower.h"
#include "core/plot/plot_tape.h"
#include "core/plot/tables/series.h"

namespace fieldscope {
namespace {

constexpr size_t most_tables = 16;

class LoopFinder {
 public:
  explicit LoopFinder(Graph& graph) : graph_(graph), x_(graph.add(Variable::x)), y_(graph.add(Variable::y)) {}

  // What stands for the loop, which is then the last of `loops`; or no_node.
  NodeId tabled(NodeId id, std::vector<TabledLoop>& loops) {
    const Loop loop = loop_at(graph_, id);
    if (graph_.free_indices(id) != 0 || !varies(id) || loops.size() == most_tables) return no_node;
    const bool is_integral = loop.op == Op::integral;
    if (is_integral ? varies(loop.body) : varies(loop.from) || varies(loop.to)) return no_node;
    const NodeId index = graph_.add(loop.index), argument = is_integral ? index : argument_of(id);
    if (argument == no_node || has_loops(graph_, argument)) return no_node;
    TabledLoop made{.op = loop.op};
    if (!compile_body(loop, argument, made)) return no_node;
    made.ends = {graph_, {x_, y_}, {loop.from, loop.to, is_integral ? loop.to : argument}};
    if (is_integral) made.integrand = {graph_, {x_}, {with_index_replaced(graph_, loop.body, loop.index, x_)}};
    const auto at = [&](NodeId place) {
      return graph_.add({.op = Op::tabled, .a = place, .integer = static_cast<int>(loops.size())});
    };
    // An integral's table is 0 at a fixed bound.
    const NodeId value = !is_integral         ? at(argument)
                         : !varies(loop.from) ? at(loop.to)
                         : !varies(loop.to)   ? graph_.add(Op::negate, at(loop.from))
                                              : graph_.add(Op::subtract, at(loop.to), at(loop.from));
    made.fixed_bound = !is_integral ? -1 : !varies(loop.from) ? 0 : !varies(loop.to) ? 1 : -1;
    if (made.fixed_bound >= 0) {
      Node tail = graph_[id];
      tail.a = made.fixed_bound == 0 ? loop.from : loop.to;
      tail.b = x_;
      made.tail = {graph_, {x_}, {graph_.add(tail)}};
    }
    loops.push_back(std::move(made));
    return value;
  }

 private:
  bool varies(NodeId id) const { return graph_.uses(id, Variable::x) || graph_.uses(id, Variable::y); }

  NodeId argument_of(NodeId loop) const {
    const bool uses_x = graph_.uses(loop, Variable::x), uses_y = graph_.uses(loop, Variable::y);
    if (uses_x != uses_y) return uses_x ? x_ : y_;
    std::vector<NodeId> needs = needs_of(graph_, loop);
    std::erase_if(needs, [&](NodeId id) { return !varies(id); });
    return needs.size() == 1 ? needs.front() : no_node;
  }

  // Splits the body into what the argument changes, and constants.
  bool compile_body(const Loop& loop, NodeId argument, TabledLoop& made) {
    const std::vector<NodeId> nodes = graph_.reachable({&loop.body, 1});
    std::vector<NodeId> copies(graph_.size(), no_node);  // Of the nodes that it changes.
    std::set<NodeId> constants;
    copies[argument] = argument;
    const auto changes = [&](NodeId id) { return copies[id] != no_node; };
    for (const NodeId id : nodes) {
      Node node = graph_[id];
      if (id == argument || std::ranges::none_of(operands_of(node), changes)) continue;
      if (!has_series(node.op)) return false;
      // The reciprocal of a factorial that overflows is still small.
      const bool scales = node.op == Op::divide && !changes(node.b);
      for (NodeId* operand : {&node.a, &node.b, &node.c}) {
        if (*operand == no_node) continue;
        if (changes(*operand)) {
          *operand = copies[*operand];
          continue;
        }
        if (scales) *operand = graph_.add(Op::divide, graph_.constant(1), *operand);
        constants.insert(*operand);
      }
      if (scales) node.op = Op::multiply;
      copies[id] = graph_.add(node);
    }
    if (!changes(loop.body)) constants.insert(copies[loop.body] = loop.body);
    std::vector<NodeId> inputs{argument};
    inputs.insert(inputs.end(), constants.begin(), constants.end());
    made.body = make_tape(graph_, {.inputs = inputs, .outputs = {copies[loop.body]}});
    for (const NodeId id : constants) made.constant_is_truth.push_back(is_truth_valued(graph_[id].op));
    made.constants = {graph_, {graph_.add(loop.index)}, {constants.begin(), constants.end()}};
    return true;
  }

  Graph& graph_;
  NodeId x_, y_;
};

}  // namespace

Encloser::Encloser(Graph& graph, std::vector<NodeId> inputs, std::vector<NodeId> outputs) {
  for (NodeId& output : outputs) output = lower_relation(graph, output);
  tape_ = make_tape(graph, {.inputs = std::move(inputs), .outputs = std::move(outputs)});
}

Encloser::Memory Encloser::prepare(const Graph& graph, std::span<const Decimal> parameters) const {
  EvaluationState state{};
  const auto leaf = [&](const Node& node) {
    if (node.op == Op::variable) return exactly(0.0, Doubt::all);
    return flat(enclose(node.op == Op::constant ? graph.constants()[node.integer] : parameters[node.integer]));
  };
  return {evaluate_nodes(EnclosureArithmetic<double>{state}, graph, tape_.uniforms, leaf),
          std::vector<Enclosure<double>>(tape_.slot_count)};
}

void Encloser::operator()(Memory& memory, std::initializer_list<Enclosure<double>> inputs,
                          std::span<Enclosure<double>> outputs) const {
  std::ranges::copy(inputs, memory.slots.begin());
  EvaluationState state{.watched = ~0U};
  const auto operand = [&](int number) { return number < 0 ? memory.uniforms[~number] : memory.slots[number]; };
  run_instructions(EnclosureArithmetic<double>{state}, tape_.instructions, memory.slots.data(), operand);
  std::ranges::transform(tape_.results, outputs.begin(), operand);
}

std::optional<TabledRelation> with_tables(Graph graph, NodeId root) {
  std::vector<TabledLoop> loops;
  LoopFinder finder(graph);
  std::vector<NodeId> copies(graph.size(), no_node);
  for (const NodeId id : graph.reachable({&root, 1})) {
    copies[id] = is_loop(graph[id].op) ? finder.tabled(id, loops) : no_node;
    if (copies[id] == no_node) copies[id] = graph.add(with_operands_from(copies, graph[id]));
  }
  if (loops.empty()) return std::nullopt;
  return TabledRelation{std::move(graph), copies[root], std::move(loops)};
}

}  // namespace fieldscope
