#include "core/formula/program.h"

#include <format>

namespace fieldscope {
namespace {

std::vector<NodeId> joined(std::vector<NodeId> first, const std::vector<NodeId>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<NodeId> each_carried(const Program& program, NodeId Carried::* part) {
  std::vector<NodeId> nodes;
  nodes.reserve(program.carried.size());
  for (const Carried& one : program.carried) nodes.push_back(one.*part);
  return nodes;
}

std::vector<NodeId> all_state(const Program& program) {
  return joined(program.state, each_carried(program, &Carried::variable));
}

// How often each node changes, and how many of the nodes that are computed read it.
struct Usage {
  enum Pace { picture, point, step };

  std::vector<Pace> pace;
  std::vector<bool> is_given;
  std::vector<int> readers;

  Usage(const Graph& graph, const Program& program, const std::vector<NodeId>& roots)
      : pace(graph.size()), is_given(graph.size()), readers(graph.size()) {
    for (const auto& [nodes, own] : {std::pair(program.inputs, point), std::pair(all_state(program), step)}) {
      for (const NodeId id : nodes) {
        if (id == no_node) continue;
        pace[id] = own;
        is_given[id] = true;
      }
    }
    for (NodeId id = 0; id < std::ssize(graph); ++id) {
      if (is_given[id]) continue;
      for (const NodeId operand : operands_of(graph[id])) pace[id] = std::max(pace[id], pace[operand]);
    }
    for (const NodeId root : roots) ++readers[root];
    for (auto id = static_cast<NodeId>(graph.size()); id-- > 0;) {
      if (!is_computed(id)) continue;
      for (const NodeId operand : operands_of(graph[id])) ++readers[operand];
    }
  }

  bool is_computed(NodeId id) const { return readers[id] > 0 && !is_given[id]; }
};

std::vector<NodeId> invariants_of(const Graph& graph, const Program& program, const std::vector<NodeId>& roots) {
  const Usage usage(graph, program, roots);
  std::vector<NodeId> read = roots;
  for (NodeId id = 0; id < std::ssize(graph); ++id) {
    if (!usage.is_computed(id) || usage.pace[id] != Usage::step) continue;
    for (const NodeId operand : operands_of(graph[id])) read.push_back(operand);
  }
  std::erase_if(read, [&](NodeId id) { return usage.pace[id] != Usage::point || graph.free_indices(id) != 0; });
  return read;
}

}  // namespace

ProgramTape make_tape(const Graph& graph, const Program& program) {
  TapeBuilder builder(graph, joined(program.inputs, all_state(program)), program.most_trips);
  const auto first_carried = static_cast<int>(program.inputs.size() + program.state.size());
  std::array<TapePart, 3> parts{};
  const auto end_part = [&](Part part, const std::vector<int>& results) {
    const int count = std::min(static_cast<int>(results.size()), TapePart::most_results);
    const int index = static_cast<int>(part);
    parts[index] = {index == 0 ? 0 : parts[index - 1].end, static_cast<int>(builder.tape().instructions.size()), count};
    std::copy_n(results.begin(), count, parts[index].results);
  };
  const std::vector<NodeId> roots = joined(program.step, program.outputs);
  end_part(Part::init, builder.append_assigning(program.init, each_carried(program, &Carried::first), first_carried));
  const std::vector<NodeId> next = each_carried(program, &Carried::next);
  if (!program.state.empty()) builder.append_kept(invariants_of(graph, program, joined(roots, next)));
  end_part(Part::invariants, {});
  const std::vector<int> results = builder.append_assigning(roots, next, first_carried);
  end_part(Part::step, results);
  return {builder.take(), parts, results};
}

Program fused(Graph& graph, Program program) {
  std::vector<NodeId*> roots;
  for (std::vector<NodeId>* list : {&program.init, &program.step, &program.outputs}) {
    for (NodeId& root : *list) roots.push_back(&root);
  }
  for (Carried& one : program.carried) roots.insert(roots.end(), {&one.first, &one.next});
  std::vector<NodeId> root_nodes(roots.size());
  std::ranges::transform(roots, root_nodes.begin(), [](const NodeId* root) { return *root; });
  const Usage usage(graph, program, root_nodes);
  std::vector<NodeId> copies(graph.size());
  for (NodeId id = 0; id < std::ssize(copies); ++id) {
    copies[id] = id;
    if (!usage.is_computed(id) || usage.pace[id] == Usage::picture) continue;
    const Node old = graph[id];
    Node node = with_operands_from(copies, old);
    for (const auto& [product, addend] : {std::pair(old.a, old.b), std::pair(old.b, old.a)}) {
      if (node.op != Op::add || (graph[product].op != Op::multiply && graph[product].op != Op::square)) continue;
      if (usage.is_given[product] || usage.readers[product] > 1 || usage.pace[product] < usage.pace[id]) continue;
      const Node factors = graph[copies[product]];
      node = {Op::multiply_add, factors.a, factors.op == Op::square ? factors.a : factors.b, copies[addend]};
    }
    copies[id] = graph.add(node);
  }
  for (NodeId* root : roots) *root = copies[*root];
  return program;
}

std::string generate_code(std::string_view name, const ProgramTape& tape) {
  std::string source = std::format("struct {} {{\nstatic constexpr int slot_count = {};\n", name, tape.slot_count);
  for (const Part part : {Part::init, Part::invariants, Part::step}) {
    source += std::format(
        "template <class Arithmetic, class Tape, class Value, int wanted>\n"
        "FS_INLINE static void run(Run<Part({})>, const Arithmetic& arithmetic, const Tape& tape, "
        "Value* slots, Value (&results)[wanted]) {{\n{}",
        static_cast<int>(part), straight_line_source(tape.instructions_of(part)));
    for (int at = 0; at < tape[part].result_count; ++at) {
      source +=
          std::format("if constexpr (wanted > {0}) results[{0}] = {1};\n", at, operand_source(tape[part].results[at]));
    }
    source += "}\n";
  }
  return source + "};\n";
}

int cost_of(std::span<const Instruction> instructions, bool is_complex) {
  int cost = 0;
  for (const Instruction& step : instructions) {
    const bool has_long_series = step.op == Op::besselj || step.op == Op::bessely || step.op == Op::zeta;
    cost += has_long_series                                    ? 1000
            : is_complex && has_any(step.op, Property::series) ? 200
            : has_any(step.op, Property::slow)                 ? 10
                                                               : 1;
  }
  return cost;
}

}  // namespace fieldscope
