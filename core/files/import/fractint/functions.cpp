#include "core/files/import/fractint/functions.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fieldscope::fractint {
namespace {

using Rule = Value (*)(Values&, Value);

template <Rule OfReal>
Value each_part(Values& v, Value a) {
  const Value re = OfReal(v, v.re(a));
  return v.joined(re, OfReal(v, v.im(a)));
}

Value modulus(Values& v, Value a) { return v.apply(Op::abs, a, std::abs(a.sample)); }

Value squared_modulus(Values& v, Value a) {
  const Value re = v.square(v.re(a));
  return v.re(v.add(re, v.square(v.im(a))));
}

Value floor_of(Values& v, Value a) {
  return v.apply(Op::floor, a, {std::floor(a.sample.real()), std::floor(a.sample.imag())});
}

Value ceil_of(Values& v, Value a) {
  return v.apply(Op::ceil, a, {std::ceil(a.sample.real()), std::ceil(a.sample.imag())});
}

Value toward_zero(Values& v, Value a) {
  const Value is_negative = v.compare(Op::less, a, v.number(0)), above = ceil_of(v, a);
  return v.choose(is_negative, above, floor_of(v, a));
}

Value flip(Values& v, Value a) {
  if (v.is_real(a) || v.graph()[a.node].op == Op::complex) return v.joined(v.im(a), v.re(a));
  const Value turned = v.multiply(v.number(0, 1), v.conj(a));
  return {turned.node, {a.sample.imag(), a.sample.real()}, a.inputs};
}

Value reciprocal(Values& v, Value a) {
  const Value result = v.divide(v.number(1), a);
  return {result.node, std::conj(a.sample) / std::norm(a.sample), a.inputs};
}

Value cos_of(Values& v, Value a) { return v.apply(Op::cos, a, std::cos(a.sample)); }
Value tan_of(Values& v, Value a) { return v.apply(Op::tan, a, std::tan(a.sample)); }
Value tanh_of(Values& v, Value a) { return v.apply(Op::tanh, a, std::tanh(a.sample)); }

// Not the principal branch.
Value acosh_of(Values& v, Value a) { return v.log(v.add(a, v.sqrt(v.subtract(v.square(a), v.number(1))))); }

struct Function {
  std::string_view name;
  Rule rule;
};

constexpr auto functions = std::to_array<Function>({
    {"-", [](Values& v, Value a) { return v.negate(a); }},
    {"|", squared_modulus},
    {"sin", [](Values& v, Value a) { return v.apply(Op::sin, a, std::sin(a.sample)); }},
    {"cos", cos_of},
    {"cosxx", [](Values& v, Value a) { return v.conj(cos_of(v, a)); }},
    {"tan", tan_of},
    {"cotan", [](Values& v, Value a) { return reciprocal(v, tan_of(v, a)); }},
    {"sinh", [](Values& v, Value a) { return v.apply(Op::sinh, a, std::sinh(a.sample)); }},
    {"cosh", [](Values& v, Value a) { return v.apply(Op::cosh, a, std::cosh(a.sample)); }},
    {"tanh", tanh_of},
    {"cotanh", [](Values& v, Value a) { return reciprocal(v, tanh_of(v, a)); }},
    {"asin", [](Values& v, Value a) { return v.apply(Op::asin, a, std::asin(a.sample)); }},
    {"acos", [](Values& v, Value a) { return v.multiply(v.number(0, -1), acosh_of(v, a)); }},
    {"atan", [](Values& v, Value a) { return v.apply(Op::atan, a, std::atan(a.sample)); }},
    {"asinh", [](Values& v, Value a) { return v.apply(Op::asinh, a, std::asinh(a.sample)); }},
    {"acosh", acosh_of},
    {"atanh", [](Values& v, Value a) { return v.apply(Op::atanh, a, std::atanh(a.sample)); }},
    {"exp", [](Values& v, Value a) { return v.apply(Op::exp, a, std::exp(a.sample)); }},
    {"log", [](Values& v, Value a) { return v.log(a); }},
    {"sqrt", [](Values& v, Value a) { return v.sqrt(a); }},
    {"sqr", [](Values& v, Value a) { return v.square(a); }},
    {"conj", [](Values& v, Value a) { return v.conj(a); }},
    {"real", [](Values& v, Value a) { return v.re(a); }},
    {"imag", [](Values& v, Value a) { return v.im(a); }},
    {"abs", each_part<modulus>},
    {"cabs", modulus},
    {"flip", flip},
    {"floor", floor_of},
    {"ceil", ceil_of},
    {"trunc", each_part<toward_zero>},
    {"round", [](Values& v, Value a) { return floor_of(v, v.add(a, v.number(0.5, v.is_real(a) ? 0 : 0.5))); }},
    {"recip", reciprocal},
    {"ident", [](Values&, Value a) { return a; }},
    {"srand", [](Values&, Value a) { return a; }},
    {"zero", [](Values& v, Value) { return v.number(0); }},
    {"one", [](Values& v, Value) { return v.number(1); }},
});

}  // namespace

bool is_function(std::string_view name) {
  const bool is_chosen = name.size() == 3 && name >= "fn1" && name <= "fn4";
  return is_chosen || std::ranges::count(functions, name, &Function::name) > 0;
}

Value call(Values& values, std::string_view function, Value argument) {
  return std::ranges::find(functions, function, &Function::name)->rule(values, argument);
}

Value operate(Values& values, std::string_view sign, Value left, Value right) {
  if (sign == "+") return values.add(left, right);
  if (sign == "-") return values.subtract(left, right);
  if (sign == "*") return values.multiply(left, right);
  if (sign == "/") return values.divide(left, right);
  if (sign == "^") return values.power(left, right);
  if (sign == "&&" || sign == "||") return values.logic(sign == "&&" ? Op::both : Op::either, left, right);
  if (sign == "==" || sign == "!=") return values.compare(sign == "==" ? Op::equal : Op::not_equal, left, right);
  if (sign.starts_with('>')) std::swap(left, right);
  return values.compare(sign.ends_with('=') ? Op::less_equal : Op::less, left, right);
}

}  // namespace fieldscope::fractint
