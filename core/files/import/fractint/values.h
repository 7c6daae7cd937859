// Fractint's arithmetic, written in our operations.
#pragma once

#include <complex>
#include <optional>

#include "core/formula/graph.h"

namespace fieldscope::fractint {

constexpr int parameter_count = 5;

// A set of things that a value depends on. Bit k is the parameter p(k + 1).
using Inputs = u32;
constexpr Inputs all_parameters = (1U << parameter_count) - 1, of_orbit = 1U << parameter_count;

struct Value {
  NodeId node = no_node;
  // What Fractint gets in the first pass of an ordinary pixel, with the signs of its zeros. That shows where its rules
  // for 0 and for the logarithm's cut matter, so that they cost nothing elsewhere.
  std::complex<double> sample;
  Inputs inputs = 0;
};

class Values {
 public:
  // If it `folds`, all arithmetic on plain numbers is done at once. Else that is left for people to read.
  explicit Values(bool folds) : folds_(folds) {}

  Graph& graph() { return graph_; }

  Value number(const DecimalComplex& value);
  Value number(double re, double im = 0);
  Value input(Variable variable, std::complex<double> sample, Inputs inputs);

  Value add(Value a, Value b);
  Value subtract(Value a, Value b);
  Value multiply(Value a, Value b);
  Value divide(Value a, Value b);
  Value power(Value a, Value b);
  Value negate(Value a);
  Value square(Value a);
  Value conj(Value a);
  Value re(Value a);
  Value im(Value a);
  Value log(Value a);
  Value sqrt(Value a);
  Value joined(Value re, Value im);  // Of two reals.
  // For an operation that means the same in both languages.
  Value apply(Op op, Value a, std::complex<double> sample);

  // These give 1 or 0, by real parts.
  Value compare(Op op, Value a, Value b);
  Value logic(Op op, Value a, Value b);
  Value choose(Value condition, Value a, Value b);

  bool is_real(Value a) const { return graph_.is_real(a.node); }
  // The real part of one side of a comparison, unless it varies over the picture.
  std::optional<double> threshold(NodeId side) const;
  // The truth value of a number's real part being 0.
  NodeId is_false(Value a);

 private:
  Value make(const Node& node, std::complex<double> sample, Inputs inputs);
  Value as_number(NodeId truth, bool sample, Inputs inputs);
  Value unless_zero(Value a, Value result);
  NodeId is_true(Value a);
  NodeId opposite(NodeId truth);
  bool is(Value a, int whole) { return a.node == graph_.constant(whole); }

  Graph graph_;
  bool folds_;
  std::map<NodeId, double> thresholds_;
};

}  // namespace fieldscope::fractint
