// Sums, products and integrals in a graph. Such a node's operands are its two bounds and its body, and its integer is
// the variable that it binds. An integral's bounds may be Op::infinity or its negation.
#pragma once

#include "core/formula/graph.h"

namespace fieldscope {

constexpr int most_nested_loops = 3;
// Of a sum or a product, or the points of an integral. A map's step cannot pause, so it has fewer.
constexpr int most_terms_in_loop = 100'000, most_terms_in_step = 1'000;
// Of all the loops in a value that the host waits for.
constexpr int most_trips_for_a_value = 2'000'000;

struct Loop {
  Op op;
  NodeId from, to, body;
  Variable index;
};

// Stands for the bound name while a body is built inside `depth` other loops. Throws BadInput if that is too deep.
Variable fresh_index(int depth);

// Renames `index`, so that equal loops are one node and no substitution can capture it. Throws BadInput if loops that
// depend on one another nest too deeply.
NodeId add_loop(Graph& graph, Op op, NodeId from, NodeId to, Variable index, NodeId body);

Loop loop_at(const Graph& graph, NodeId id);

// `root` with `value` wherever `index` is free in it.
NodeId with_index_replaced(Graph& graph, NodeId root, Variable index, NodeId value);

// What a node reads: its operands; or a loop's bounds, and then the largest parts of its body that no trip changes.
std::vector<NodeId> needs_of(const Graph& graph, NodeId id);

// What each trip of a loop computes, operands first. A loop inside it stands for its own body.
std::vector<NodeId> trip_nodes(const Graph& graph, NodeId loop);

bool has_loops(const Graph& graph, NodeId root);

// The most times that any part of `roots` runs. Throws BadInput if bounds that depend only on `parameters`, of which
// the graph has one each, ask for more than `most_terms`. Other loops count as that many, and are undefined past it.
double most_repeats(const Graph& graph, std::span<const NodeId> roots, std::span<const Decimal> parameters,
                    int most_terms = most_terms_in_loop);

[[noreturn]] void refuse_long_loops();

}  // namespace fieldscope
