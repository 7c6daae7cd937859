#include "reference.h"

#include <map>

namespace fieldscope {
namespace {

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
using Comparison = int (*)(mpfr_srcptr, mpfr_srcptr);

const std::map<Op, Unary> unary{
    {Op::negate, mpfr_neg},       {Op::square, mpfr_sqr},     {Op::sqrt, mpfr_sqrt},       {Op::cbrt, mpfr_cbrt},
    {Op::exp, mpfr_exp},          {Op::log, mpfr_log},        {Op::sin, mpfr_sin},         {Op::cos, mpfr_cos},
    {Op::tan, mpfr_tan},          {Op::asin, mpfr_asin},      {Op::acos, mpfr_acos},       {Op::atan, mpfr_atan},
    {Op::sinh, mpfr_sinh},        {Op::cosh, mpfr_cosh},      {Op::tanh, mpfr_tanh},       {Op::asinh, mpfr_asinh},
    {Op::acosh, mpfr_acosh},      {Op::atanh, mpfr_atanh},    {Op::erf, mpfr_erf},         {Op::gamma, mpfr_gamma},
    {Op::erfc, mpfr_erfc},        {Op::log1p, mpfr_log1p},    {Op::expm1, mpfr_expm1},     {Op::abs, mpfr_abs},
    {Op::floor, mpfr_rint_floor}, {Op::ceil, mpfr_rint_ceil}, {Op::round, mpfr_rint_round}};
const std::map<Op, Binary> binary{{Op::add, mpfr_add},    {Op::subtract, mpfr_sub}, {Op::multiply, mpfr_mul},
                                  {Op::divide, mpfr_div}, {Op::power, mpfr_pow},    {Op::min, mpfr_min},
                                  {Op::max, mpfr_max},    {Op::atan2, mpfr_atan2},  {Op::hypot, mpfr_hypot}};
const std::map<Op, Comparison> comparisons{{Op::less, mpfr_less_p},
                                           {Op::less_equal, mpfr_lessequal_p},
                                           {Op::equal, mpfr_equal_p},
                                           {Op::not_equal, mpfr_lessgreater_p}};

BigFloat number(double value) { return {value, reference_bits}; }

BigFloat apply(const Node& node, const BigFloat& a, const BigFloat& b) {
  BigFloat result = number(NAN);
  if (comparisons.contains(node.op)) return number(comparisons.at(node.op)(a.get(), b.get()) != 0 ? 1 : 0);
  if (mpfr_nan_p(a.get()) || mpfr_nan_p(b.get())) return result;
  mpfr_clear_divby0();
  if (unary.contains(node.op)) unary.at(node.op)(result.get(), a.get(), MPFR_RNDN);
  if (binary.contains(node.op)) binary.at(node.op)(result.get(), a.get(), b.get(), MPFR_RNDN);
  if (int sign = 0; node.op == Op::lgamma) mpfr_lgamma(result.get(), &sign, a.get(), MPFR_RNDN);
  if (node.op == Op::both) result = a * b;
  if (node.op == Op::either) result = a < b ? b : a;
  if (node.op == Op::sign) result = number(mpfr_sgn(a.get()));
  if (node.op == Op::power_int || node.op == Op::power_ratio) {
    mpfr_rootn_ui(result.get(), a.get(), node.denominator, MPFR_RNDN);
    mpfr_pow_si(result.get(), result.get(), node.integer, MPFR_RNDN);
  }
  if (node.op == Op::mod) {
    mpfr_fmod(result.get(), a.get(), b.get(), MPFR_RNDN);
    if (mpfr_sgn(result.get()) * mpfr_sgn(b.get()) < 0) result = result + b;
  }
  // Real numbers have one zero, and no value at a pole.
  return mpfr_divby0_p() ? number(NAN) : mpfr_zero_p(result.get()) ? number(0) : result;
}

}  // namespace

BigFloat reference_value(const Graph& graph, NodeId root, const BigFloat& x, const BigFloat& y) {
  const Node& node = graph[root];
  const auto operand = [&](NodeId id) { return id == no_node ? number(0) : reference_value(graph, id, x, y); };
  BigFloat result = number(1);
  switch (node.op) {
    case Op::variable: return node.is(Variable::x) ? x : y;
    case Op::constant: return {graph.constants()[node.integer], reference_bits};
    case Op::pi: mpfr_const_pi(result.get(), MPFR_RNDN); return result;
    case Op::euler: return apply({.op = Op::exp}, result, result);
    case Op::undefined: return number(NAN);
    case Op::select: return operand(operand(node.a).to_double() != 0 ? node.b : node.c);
    default: return apply(node, operand(node.a), operand(node.b));
  }
}

}  // namespace fieldscope
