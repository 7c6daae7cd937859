#include "core/escape/deep/big_machine.h"

#include <stdexcept>

namespace fieldscope {
namespace {

constexpr mpc_rnd_t nearest = MPC_RNDNN;

// MPFR would spend minutes reducing an astronomical argument, and the result would overflow or be noise.
void apply_periodic(decltype(mpc_exp) function, const BigComplex& a, BigComplex& result) {
  if (a.to_wide().exponent > 24) {
    mpc_set_nan(result.get());
  } else {
    function(result.get(), a.get(), nearest);
  }
}

// mpc_pow's correct rounding can take very long, and the orbit has guard bits.
void power(const BigComplex& base, const BigComplex& exponent, BigComplex& result) {
  if (mpfr_zero_p(exponent.im()) && mpfr_integer_p(exponent.re()) && mpfr_fits_sshort_p(exponent.re(), MPFR_RNDN)) {
    mpc_pow_si(result.get(), base.get(), mpfr_get_si(exponent.re(), MPFR_RNDN), nearest);
  } else if (base.to_wide().is_zero()) {
    mpfr_sgn(exponent.re()) > 0 ? void(mpc_set_ui(result.get(), 0, nearest)) : mpc_set_nan(result.get());
  } else {
    mpc_log(result.get(), base.get(), nearest);
    mpc_mul(result.get(), result.get(), exponent.get(), nearest);
    apply_periodic(mpc_exp, result, result);
  }
}

// A negative real has the angle pi, whatever the sign of its zero. A part that is negligible at any depth is dropped,
// because MPC's functions slow down with the gap between the parts.
void tidy(BigComplex& value) {
  const mpfr_exp_t negligible = -8 * mpc_get_prec(value.get()) - 4096;
  for (mpfr_ptr part : {value.re(), value.im()}) {
    if (mpfr_zero_p(part) || (mpfr_regular_p(part) && mpfr_get_exp(part) < negligible)) mpfr_set_zero(part, 1);
  }
}

}  // namespace

BigMachine::BigMachine(const Graph& graph, const std::vector<NodeId>& roots, std::span<const Decimal> numbers,
                       const BigComplex& c)
    : graph_(&graph), values_(graph.size(), c) {
  std::vector<bool> varies(graph.size());
  for (const NodeId id : graph.reachable(roots)) {
    const Node& node = graph[id];
    varies[id] = node.is(Variable::z) || node.is(Variable::previous_z) || (node.a != no_node && varies[node.a]) ||
                 (node.b != no_node && varies[node.b]);
    if (varies[id]) {
      varying_.push_back(id);
    } else if (node.op == Op::constant || node.op == Op::parameter) {
      const size_t index = node.integer + (node.op == Op::parameter ? graph.constants().size() : 0);
      values_[id] = BigComplex({numbers[index], {}}, mpc_get_prec(c.get()));
    } else if (!node.is(Variable::c)) {
      evaluate(node, values_[id]);
    }
  }
}

void BigMachine::run(const BigComplex& z, const BigComplex& previous_z) {
  for (const NodeId id : varying_) {
    const Node& node = (*graph_)[id];
    if (operand_count(node.op) == 0) {
      values_[id] = node.is(Variable::z) ? z : previous_z;
    } else {
      evaluate(node, values_[id]);
    }
  }
}

void BigMachine::evaluate(const Node& node, BigComplex& result) const {
  const BigComplex& a = node.a == no_node ? result : values_[node.a];
  const BigComplex& b = node.b == no_node ? result : values_[node.b];
  switch (node.op) {
    case Op::pi:
      mpfr_const_pi(result.re(), MPFR_RNDN);
      mpfr_set_zero(result.im(), 1);
      break;
    case Op::euler:
      mpc_set_ui(result.get(), 1, nearest);
      mpc_exp(result.get(), result.get(), nearest);
      break;
    case Op::abs:
      mpc_abs(result.re(), a.get(), MPFR_RNDN);
      mpfr_set_zero(result.im(), 1);
      break;
    case Op::imaginary_unit: mpc_set_ui_ui(result.get(), 0, 1, nearest); break;
    case Op::negate: mpc_neg(result.get(), a.get(), nearest); break;
    case Op::conj: mpc_conj(result.get(), a.get(), nearest); break;
    case Op::re: mpc_set_fr(result.get(), a.re(), nearest); break;
    case Op::im: mpc_set_fr(result.get(), a.im(), nearest); break;
    case Op::square: mpc_sqr(result.get(), a.get(), nearest); break;
    case Op::exp: apply_periodic(mpc_exp, a, result); break;
    case Op::sin: apply_periodic(mpc_sin, a, result); break;
    case Op::cos: apply_periodic(mpc_cos, a, result); break;
    case Op::log: mpc_log(result.get(), a.get(), nearest); break;
    case Op::add: mpc_add(result.get(), a.get(), b.get(), nearest); break;
    case Op::subtract: mpc_sub(result.get(), a.get(), b.get(), nearest); break;
    case Op::multiply: mpc_mul(result.get(), a.get(), b.get(), nearest); break;
    case Op::divide: mpc_div(result.get(), a.get(), b.get(), nearest); break;
    case Op::power: power(a, b, result); break;
    default: throw std::logic_error("an operation was not rewritten for perturbation");
  }
  tidy(result);
}

}  // namespace fieldscope
