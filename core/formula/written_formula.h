// A formula as it was written, for showing: its statements in order, with no name or call replaced by its meaning.
#pragma once

#include "core/formula/formula.h"

namespace fieldscope {

// A use of a name that the text defines, or a call of a function that would otherwise be written out.
struct Mention {
  std::string name;
  std::vector<NodeId> arguments;
  int primes = 0;
  bool is_built_in = false;
  bool is_condition = false;  // Then it stands in the graph as m != m, and its negation as m = m.
};

struct WrittenStatement {
  NodeId name;  // The mention that it defines; no_node for the result.
  NodeId value;
};

// Its graph cannot be evaluated.
struct WrittenFormula {
  Graph graph;
  std::vector<Mention> mentions;  // Number k is free_variable(k).
  std::vector<WrittenStatement> statements;
};

// Refuses what parse_formula does.
WrittenFormula parse_as_written(std::string_view text, Dialect dialect, std::string_view start = {});

// Whether a node is a comparison that people would write the other way round.
bool reads_better_reversed(const Graph& graph, const Node& node);

}  // namespace fieldscope
