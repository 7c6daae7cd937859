// Runs a formula on symbols, to find its state, its step and its stop test as one graph without branches.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/files/import/fractint/syntax.h"
#include "core/files/import/fractint/values.h"

namespace fieldscope::fractint {

struct Arguments {
  std::array<DecimalComplex, parameter_count> parameters;
  std::array<std::string, 4> functions{"sin", "sqr", "sinh", "cosh"};
  Inputs fixed = 0;    // The parameters that become plain numbers.
  bool folds = false;  // See Values.
};

constexpr Variable parameter_variable(int number) { return free_variable(number); }

struct Dataflow {
  struct State {
    std::string name;
    NodeId variable, first, next;
  };

  // A name that the formula gave to a value.
  struct Label {
    std::string name;
    bool is_in_branch;
  };

  Graph graph;
  std::vector<State> state;  // z is the first.
  // An orbit ends when z leaves this circle, or else when the truth value `stop` holds of the state after a step.
  std::optional<double> radius;
  NodeId stop = no_node;
  std::map<NodeId, std::vector<Label>> labels;

  Inputs deciding = 0;          // The parameters that alone choose a branch of the loop.
  std::set<std::string> unset;  // Variables that Fractint would take from the pixel before.

  std::vector<NodeId> roots() const;
};

// For each node, whether it depends on the state.
std::vector<bool> varying_nodes(const Graph& graph);

// Throws BadInput if that would take too long.
Dataflow trace(const Code& code, const Arguments& arguments);

}  // namespace fieldscope::fractint
