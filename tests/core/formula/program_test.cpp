// The table's derivatives, and tapes made from programs.
#include "core/formula/program.h"

#include <gtest/gtest.h>

#include "core/formula/big_ops.h"
#include "core/formula/derivative.h"
#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {
namespace {

using C = Complex<double>;

C value_of(Term term, C z) {
  const NodeId root = term.node();
  return evaluate_nodes(ComplexArithmetic<double>(), *term.graph, {&root, 1}, [&](const Node& node) {
    return node.op == Op::variable ? z : C{term.graph->constants()[node.integer].to_double(), 0};
  })[0];
}

// Each operation on operands that all depend on z.
Term applied(Op op, Term z) {
  const Term a = z * z.number(0.75), b = square(z) + z.number(0.5), c = exp(z);
  if (op == Op::mod) return mod(re(z * z.number(9)), re(b));
  const int count = operand_count(op);
  return {z.graph, z.graph->add({op, a.id, count > 1 ? b.id : no_node, count > 2 ? c.id : no_node, 5,
                                 op == Op::power_ratio ? 3 : 1})};
}

bool is_complex_function(Op op) {
  return operand_count(op) > 0 && op != Op::image && has_any(op, Property::typed | Property::fused);
}

TEST(Operations, EachDerivativeMatchesADifferenceInBothDirections) {
  int checked = 0;
  for (const OpNames& row : operation_names) {
    if (!is_complex_function(row.op)) continue;
    Graph graph;
    const Term z{&graph, graph.add(Variable::z)}, f = applied(row.op, z);
    for (const Term direction : {z.number(1), z.leaf(Op::imaginary_unit)}) {
      const std::optional<Term> slope = Differentiator(z, direction)(f);
      if (!slope) continue;
      for (const C at : {C{0.43, 0.27}, C{-0.61, -1.13}}) {
        const C step = value_of(direction, at) * 1e-6;
        const C difference = (value_of(f, at + step) - value_of(f, at - step)) * 5e5;
        EXPECT_LT(length(value_of(*slope, at) - difference), 1e-7 * (1 + length(difference))) << row.identifier;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 200);
}

TEST(Operations, MeanTheSameInMpcAsInDoubles) {
  const auto big = [](C value) {
    return BigComplex({Decimal::from_double(value.re), Decimal::from_double(value.im)}, 100);
  };
  for (const OpNames& row : operation_names) {
    if (!is_complex_function(row.op)) continue;
    const bool is_series = has_any(row.op, Property::series);
    const C operands[] = {{-0.61, is_series ? 0 : 1.13}, {0.43, 0.27}, {2, 3}};
    const Instruction step{
        row.op, u8(is_series ? 1 : 0),
        0,      0,
        1,      operand_count(row.op) == 3 ? 2 : row.op == Op::power_ratio ? 5 * Instruction::denominators + 3 : 5};
    BigComplex result(100);
    execute_big(step, big(operands[0]), big(operands[1]), big(operands[2]), result);
    const C expected = execute(ComplexArithmetic<double>(), step, [&](int slot) { return operands[slot]; });
    EXPECT_LT(length(narrow(result.to_wide()) - expected), 1e-12 * (1 + length(expected))) << row.identifier;
  }
}

TEST(Programs, ComputeInTheStepOnlyWhatTheStateChanges) {
  Graph graph;
  const Term z{&graph, graph.add(Variable::z)}, c{&graph, graph.add(Variable::c)}, a{&graph, graph.parameter("a")};
  const Term step = square(z) + sin(a * a) * exp(c);
  const ProgramTape tape = make_tape(graph, fused(graph, {.inputs = {c.id}, .state = {z.id}, .step = {step.id}}));
  EXPECT_EQ(tape.uniforms, std::vector{sin(a * a).id});
  EXPECT_EQ(tape.instructions_of(Part::invariants).size(), 2U);
  ASSERT_EQ(tape.instructions_of(Part::step).size(), 1U);
  EXPECT_EQ(tape.instructions_of(Part::step)[0].op, Op::multiply_add);
}

}  // namespace
}  // namespace fieldscope
