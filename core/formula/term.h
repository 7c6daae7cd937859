// A node that builds its graph through operators and functions, so that identities read as written.
#pragma once

#include "core/formula/graph.h"

namespace fieldscope {

// Sums and products drop their zeros and ones, so that what does not vary costs nothing.
struct Term {
  Graph* graph;
  NodeId id = no_node;  // Exactly zero.

  bool is_zero() const { return id == no_node; }
  bool is_one() const;
  bool is_real() const { return is_zero() || graph->is_real(id); }
  // With zero as a constant.
  NodeId node() const { return is_zero() ? graph->constant(0) : id; }

  Term number(double value) const;
  Term leaf(Op op) const { return {graph, graph->add(op)}; }
  Term with(Op op) const;
  Term with(Op op, Term b) const;
  Term with(Op op, Term b, Term c) const;

  friend Term operator-(Term a);
  friend Term operator+(Term a, Term b);
  friend Term operator-(Term a, Term b);
  friend Term operator*(Term a, Term b);
  friend Term operator/(Term a, Term b);

  // Only argument-dependent lookup finds these, so they hide nothing in <cmath>.
#define FS_TERM_FUNCTION_0(name)
#define FS_TERM_FUNCTION_1(name) \
  friend Term name(Term a) { return a.with(Op::name); }
#define FS_TERM_FUNCTION_2(name) \
  friend Term name(Term a, Term b) { return a.with(Op::name, b); }
#define FS_TERM_FUNCTION_3(name) \
  friend Term name(Term a, Term b, Term c) { return a.with(Op::name, b, c); }
#define FS_TERM_FUNCTION(name, spellings, operands, ...) FS_TERM_FUNCTION_##operands(name)
  FS_OPERATIONS(FS_TERM_FUNCTION)
};

// base^(numerator / denominator), for a fraction in lowest terms.
Term raised(Term base, int numerator, int denominator = 1);

}  // namespace fieldscope
