#include "core/files/import/fractint/values.h"

#include <cmath>

namespace fieldscope::fractint {
namespace {

using Sample = std::complex<double>;

// With all four products, which decide the signs of zeros.
Sample product(Sample a, Sample b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

Sample quotient(Sample a, Sample b) {
  if (a == 1.0 && b.imag() == 0) return {1 / b.real(), 0 / b.real()};
  const double size = std::norm(b);
  return {(a.real() * b.real() + a.imag() * b.imag()) / size, (a.imag() * b.real() - a.real() * b.imag()) / size};
}

bool is_whole(double x) { return std::abs(x) < 1e6 && x == std::floor(x); }
bool is_whole(Sample a) { return a.imag() == 0 && is_whole(a.real()); }

// Our functions take the upper side of the negative real axis, and Fractint's the side that the zero's sign gives.
bool is_below_cut(Value a) {
  constexpr double rounding = 1e-14;
  const double re = a.sample.real(), im = a.sample.imag();
  return std::signbit(im) && (re < 0 || (a.inputs & of_orbit) != 0) && -im <= rounding * std::abs(re);
}

Value with_sample(Value a, Sample sample) { return {a.node, sample, a.inputs}; }

}  // namespace

Value Values::number(const DecimalComplex& value) {
  const NodeId real = graph_.constant(value.re);
  return {value.im.sign() == 0 ? real : graph_.add(Op::complex, real, graph_.constant(value.im)),
          {value.re.to_double(), value.im.to_double()}};
}

Value Values::number(double re, double im) { return number({Decimal::from_double(re), Decimal::from_double(im)}); }

Value Values::input(Variable variable, Sample sample, Inputs inputs) { return {graph_.add(variable), sample, inputs}; }

Value Values::make(const Node& node, Sample sample, Inputs inputs) {
  const bool is_plain = folds_ ? std::isfinite(std::abs(sample)) : is_whole(sample);
  if (inputs == 0 && is_plain) return with_sample(number(sample.real(), sample.imag()), sample);
  return {graph_.add(node), sample, inputs};
}

Value Values::apply(Op op, Value a, Sample sample) { return make({op, a.node}, sample, a.inputs); }

Value Values::add(Value a, Value b) {
  const Sample sum = a.sample + b.sample;
  if (is(a, 0) || is(b, 0)) return with_sample(is(a, 0) ? b : a, sum);
  return make({Op::add, a.node, b.node}, sum, a.inputs | b.inputs);
}

Value Values::subtract(Value a, Value b) {
  const Sample difference = a.sample - b.sample;
  if (is(a, 0) || is(b, 0)) return with_sample(is(b, 0) ? a : negate(b), difference);
  return make({Op::subtract, a.node, b.node}, difference, a.inputs | b.inputs);
}

Value Values::multiply(Value a, Value b) {
  const Sample sample = product(a.sample, b.sample);
  if (is(a, 0) || is(b, 0)) return number(0);
  if (is(a, 1) || is(b, 1)) return with_sample(is(a, 1) ? b : a, sample);
  if (a.node == b.node) return apply(Op::square, a, sample);
  return make({Op::multiply, a.node, b.node}, sample, a.inputs | b.inputs);
}

Value Values::divide(Value a, Value b) {
  const Sample sample = quotient(a.sample, b.sample);
  return is(b, 1) ? with_sample(a, sample) : make({Op::divide, a.node, b.node}, sample, a.inputs | b.inputs);
}

Value Values::power(Value a, Value b) {
  if (is(b, 0)) return number(1);
  if (is(b, 1)) return a;
  if (is(b, 2)) return square(a);
  if (is(b, -1)) return divide(number(1), a);
  if (is(a, 0)) return a;
  const Sample sample = a.sample == 0.0 ? 0 : std::exp(product(std::log(a.sample), b.sample));
  const auto raised = [&](Value base, Value exponent, Sample result) {
    return make({Op::power, base.node, exponent.node}, result, a.inputs | b.inputs);
  };
  const bool is_mirrored = is_below_cut(a) && !is_whole(b.sample) && a.sample != 0.0;
  const Value result = is_mirrored ? conj(raised(conj(a), conj(b), std::conj(sample))) : raised(a, b, sample);
  return b.sample.real() > 0 ? result : unless_zero(a, result);
}

// Fractint's powers and logarithm of 0 are 0.
Value Values::unless_zero(Value a, Value result) {
  if (a.sample != 0.0) return result;
  const NodeId zero = graph_.constant(0);
  return make({Op::select, graph_.add(Op::equal, a.node, zero), zero, result.node}, 0, result.inputs);
}

Value Values::log(Value a) {
  const Sample sample = std::log(a.sample);
  if (a.sample != 0.0 && is_below_cut(a)) return conj(apply(Op::log, conj(a), std::conj(sample)));
  return unless_zero(a, apply(Op::log, a, sample));
}

Value Values::sqrt(Value a) {
  const Sample sample = std::sqrt(a.sample);
  if (a.sample != 0.0 && is_below_cut(a)) return conj(apply(Op::sqrt, conj(a), std::conj(sample)));
  return apply(Op::sqrt, a, sample);
}

Value Values::negate(Value a) {
  const Node node = graph_[a.node];
  return node.op == Op::negate ? Value{node.a, -a.sample, a.inputs} : apply(Op::negate, a, -a.sample);
}

Value Values::square(Value a) { return apply(Op::square, a, product(a.sample, a.sample)); }

Value Values::conj(Value a) {
  const Node node = graph_[a.node];
  const Sample sample = std::conj(a.sample);
  if (is_real(a) || node.op == Op::conj) return {is_real(a) ? a.node : node.a, sample, a.inputs};
  return apply(Op::conj, a, sample);
}

Value Values::re(Value a) {
  const Node node = graph_[a.node];
  if (is_real(a) || node.op == Op::complex) return {is_real(a) ? a.node : node.a, a.sample.real(), a.inputs};
  return apply(Op::re, a, a.sample.real());
}

Value Values::im(Value a) {
  const Node node = graph_[a.node];
  if (is_real(a)) return with_sample(number(0), a.sample.imag());
  return node.op == Op::complex ? Value{node.b, a.sample.imag(), a.inputs} : apply(Op::im, a, a.sample.imag());
}

Value Values::joined(Value re, Value im) {
  const Sample sample(re.sample.real(), im.sample.real());
  return is(im, 0) ? with_sample(re, sample) : make({Op::complex, re.node, im.node}, sample, re.inputs | im.inputs);
}

Value Values::as_number(NodeId truth, bool sample, Inputs inputs) {
  return make({Op::select, truth, graph_.constant(1), graph_.constant(0)}, sample ? 1 : 0, inputs);
}

NodeId Values::is_true(Value a) {
  const NodeId one = graph_.constant(1), zero = graph_.constant(0);
  const Node node = graph_[a.node];
  if (node.op == Op::select && node.b == one && node.c == zero) return node.a;
  return graph_.add(Op::not_equal, re(a).node, zero);
}

NodeId Values::is_false(Value a) { return opposite(is_true(a)); }

NodeId Values::opposite(NodeId truth) {
  std::map<NodeId, NodeId> opposites;
  for (const NodeId id : graph_.reachable({&truth, 1})) {
    const Node node = graph_[id];
    if (node.op == Op::less || node.op == Op::less_equal) {
      opposites[id] = graph_.add(node.op == Op::less ? Op::less_equal : Op::less, node.b, node.a);
    } else if (is_comparison(node.op)) {
      opposites[id] = graph_.add(node.op == Op::equal ? Op::not_equal : Op::equal, node.a, node.b);
    } else if (is_truth_valued(node.op)) {
      opposites[id] = graph_.add(node.op == Op::both ? Op::either : Op::both, opposites[node.a], opposites[node.b]);
    }
  }
  return opposites[truth];
}

Value Values::compare(Op op, Value a, Value b) {
  const double x = a.sample.real(), y = b.sample.real();
  const bool holds = op == Op::less ? x < y : op == Op::less_equal ? x <= y : (x == y) == (op == Op::equal);
  if (op == Op::equal && is(b, 0)) return as_number(is_false(a), holds, a.inputs);
  for (const Value& side : {a, b}) {
    if ((side.inputs & of_orbit) == 0) thresholds_[side.node] = side.sample.real();
  }
  // Our order looks at real parts too, but our equality does not.
  const bool is_order = op == Op::less || op == Op::less_equal;
  const NodeId left = is_order ? a.node : re(a).node, right = is_order ? b.node : re(b).node;
  return as_number(graph_.add(op, left, right), holds, a.inputs | b.inputs);
}

std::optional<double> Values::threshold(NodeId side) const {
  const auto found = thresholds_.find(side);
  return found == thresholds_.end() ? std::nullopt : std::optional(found->second);
}

Value Values::logic(Op op, Value a, Value b) {
  if (b.inputs == 0) std::swap(a, b);
  const bool first = a.sample.real() != 0, second = b.sample.real() != 0;
  if (a.inputs == 0) return first == (op == Op::both) ? as_number(is_true(b), second, b.inputs) : number(first ? 1 : 0);
  const NodeId left = is_true(a);
  return as_number(graph_.add(op, left, is_true(b)), op == Op::both ? first && second : first || second,
                   a.inputs | b.inputs);
}

Value Values::choose(Value condition, Value a, Value b) {
  const Value taken = condition.sample.real() != 0 ? a : b;
  if (condition.inputs == 0 || a.node == b.node) return taken;
  if (is(a, 1) && b.node == condition.node) return as_number(is_true(b), taken.sample.real() != 0, b.inputs);
  return make({Op::select, is_true(condition), a.node, b.node}, taken.sample, condition.inputs | a.inputs | b.inputs);
}

}  // namespace fieldscope::fractint
