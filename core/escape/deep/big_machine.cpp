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

ProgramTape make_orbit_tape(Graph& graph, std::vector<NodeId> results) {
  const Program program{.state = {graph.add(Variable::z), graph.add(Variable::previous_z)},
                        .outputs = std::move(results)};
  return make_tape(graph, fused(graph, program));
}

BigMachine::BigMachine(const Graph& graph, const ProgramTape& tape, const BigInputs& inputs)
    : tape_(&tape), uniforms_(big_values(graph, tape.uniforms, inputs)), scratch_(mpc_get_prec(inputs.c.get())) {
  slots_.assign(tape.slot_count, scratch_);
}

void BigMachine::run() {
  for (const Instruction& step : tape_->instructions) {
    execute_big(step, operand(step.a), operand(step.b), operand(operand_count(step.op) == 3 ? step.c : step.a),
                scratch_);
    mpc_swap(scratch_.get(), slots_[step.out].get());
  }
}

void BigMachine::move_on() {
  scratch_ = result(0);
  mpc_swap(previous_z().get(), z().get());
  mpc_swap(z().get(), scratch_.get());
}

}  // namespace fieldscope
