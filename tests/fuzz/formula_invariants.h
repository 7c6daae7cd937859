// What must hold of the parser for any text. The fuzzer looks for exceptions, and the tests replay what it has found.
#pragma once

#include <string>

#include <algorithm>
#include "core/formula/formula.h"
#include "core/formula/reader/builtins.h"

namespace fieldscope {

// Empty if all is well.
inline std::string broken_invariant(std::string_view text, Dialect dialect) {
  Formula formula;
  try {
    formula = parse_formula(text, dialect);
  } catch (const FormulaError& error) {
    if (error.begin > error.end || error.end > text.size()) return "the error's place is outside the text";
    return explain(error, text).find(error.what()) == std::string::npos ? "the explanation lacks the message" : "";
  }

  if (dialect > Dialect::map) return "";  // The rest have no one root that a description stands for.

  const Graph& graph = formula.graph;
  const auto is_truth = [&](NodeId id) { return is_truth_valued(graph[id].op); };
  if (is_truth(formula.root) != (formula.kind == FormulaKind::relation)) return "the root is of the wrong kind";
  for (const NodeId id : graph.reachable({&formula.root, 1})) {
    const Node& node = graph[id];
    const NodeId operands[] = {node.a, node.b, node.c};
    for (int i = 0; i < 3; ++i) {
      if ((operands[i] != no_node) != (i < operand_count(node.op))) return "a node has the wrong number of operands";
      const bool wants_truth = node.op == Op::both || node.op == Op::either || (node.op == Op::select && i == 0);
      if (operands[i] != no_node && is_truth(operands[i]) != wants_truth) return "an operand is of the wrong kind";
    }
  }

  // In "ab = 1; ab2", the parameter ab2 is one name only because of a definition, which a description leaves out.
  const auto extends_a_defined_name = [](const std::string& name) {
    const std::string stem = name.substr(0, name.find_first_of("0123456789_"));
    return stem.size() > 1 && stem != name && !is_greek(stem);
  };
  if (std::ranges::any_of(graph.parameters(), extends_a_defined_name)) return "";

  const std::string description = describe(formula);
  if (description.ends_with("...")) return "";
  try {
    const Formula read_back = parse_formula(description, dialect);
    if (read_back.only_defines) return "";  // A lone "K" is the relation K = 0, but typed so it is a definition.
    const std::string again = describe(read_back);
    return again == description ? "" : description + " reads back as " + again;
  } catch (const FormulaError& error) {
    return description + " does not read back: " + error.what();
  }
}

}  // namespace fieldscope
