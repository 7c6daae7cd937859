#include "core/escape/deep/big_machine.h"

#include <map>

#include "core/formula/big_ops.h"

namespace fieldscope {

std::vector<BigComplex> big_values(const Graph& graph, std::span<const NodeId> nodes, const BigInputs& inputs) {
  const long bits = mpc_get_prec(inputs.c.get());
  std::map<NodeId, BigComplex> values;
  const BigComplex& zero = values.emplace(no_node, bits).first->second;
  for (const NodeId id : graph.reachable(nodes)) {
    const Node& node = graph[id];
    BigComplex& value = values.emplace(id, bits).first->second;
    if (node.op == Op::variable) {
      value = node.is(Variable::c) ? inputs.c : inputs.home != nullptr ? *inputs.home : zero;
    } else if (is_given(node.op)) {
      value = BigComplex(
          {node.op == Op::constant ? graph.constants()[node.integer] : inputs.parameters[node.integer], {}}, bits);
    } else {
      execute_big(instruction_for(graph, id), values.at(node.a), values.at(node.b), values.at(node.c), value);
    }
  }
  std::vector<BigComplex> wanted;
  for (const NodeId id : nodes) wanted.push_back(values.at(id));
  return wanted;
}

OrbitTape make_orbit_tape(Graph& graph, std::vector<NodeId> results, const std::vector<Carried>& others) {
  Program program{.state = {graph.add(Variable::z)}, .outputs = std::move(results)};
  for (const Carried& other : others) {
    program.outputs.insert(program.outputs.begin() + std::ssize(program.state), other.next);
    program.state.push_back(other.variable);
  }
  return {make_tape(graph, fused(graph, program)), static_cast<int>(program.state.size())};
}

BigMachine::BigMachine(const Graph& graph, const OrbitTape& tape, const BigInputs& inputs)
    : tape_(&tape), uniforms_(big_values(graph, tape.uniforms, inputs)), scratch_(mpc_get_prec(inputs.c.get())) {
  slots_.assign(tape.slot_count, scratch_);
  next_.assign(tape.state_count, scratch_);
}

void BigMachine::run() {
  for (const Instruction& step : tape_->instructions) {
    execute_big(step, operand(step.a), operand(step.b), operand(operand_count(step.op) == 3 ? step.c : step.a),
                scratch_);
    mpc_swap(scratch_.get(), slots_[step.out].get());
  }
}

void BigMachine::move_on() {
  for (size_t at = 0; at < next_.size(); ++at) next_[at] = result(at);
  for (size_t at = 0; at < next_.size(); ++at) mpc_swap(slots_[at].get(), next_[at].get());
}

}  // namespace fieldscope
