#include "core/escape/deep/fixed_machine.h"

#include <algorithm>

#include "core/base/vector_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/escape/deep/fixed_machine.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fieldscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, FixedMachine::group>;
using Digits = hn::Vec<Tag>;
using Point = FixedMachine::Point;

constexpr double base = 1 << FixedMachine::digit_bits;

// Adds digit i of z, times a vector of its digits, to four sums. They are kept apart so that no FMA waits for another.
HWY_INLINE void add_products(double x, double y, Digits xs, Digits ys, Digits& xx, Digits& yy, Digits& xy, Digits& yx) {
  xx = hn::MulAdd(hn::Set(Tag(), x), xs, xx);
  yy = hn::MulAdd(hn::Set(Tag(), y), ys, yy);
  xy = hn::MulAdd(hn::Set(Tag(), x), ys, xy);
  yx = hn::MulAdd(hn::Set(Tag(), y), xs, yx);
}

// Moves each digit's excess one place up, but for that of lanes whose `inverse_base` is 0. `carries` comes from the
// vector of lesser digits, and goes to the next.
HWY_INLINE Digits carried(Digits digits, Digits inverse_base, Digits& carries) {
  const Tag tag;
  const Digits excess = hn::Round(hn::Mul(digits, inverse_base));
  const auto one_on = hn::IndicesFromVec(tag, hn::Iota(hn::RebindToSigned<Tag>(), 1));
  const Digits taken = hn::TwoTablesLookupLanes(tag, excess, carries, one_on);
  carries = excess;
  return hn::Add(hn::NegMulAdd(excess, hn::Set(tag, base), digits), taken);
}

// Takes sums of products, a vector at a time from the least, and stores them as digits.
struct Carrier {
  Digits re_once, re_twice, im_once, im_twice;

  HWY_INLINE Carrier() : re_once(hn::Zero(Tag())), re_twice(re_once), im_once(re_once), im_twice(re_once) {}

  HWY_INLINE void store(Digits re, Digits im, int k, Point& out) {
    const Digits inverse = hn::IfThenZeroElse(hn::FirstN(Tag(), k == 0 ? 1 : 0), hn::Set(Tag(), 1 / base));
    hn::StoreU(carried(carried(re, inverse, re_once), inverse, re_twice), Tag(),
               out.re.data() + FixedMachine::group + k);
    hn::StoreU(carried(carried(im, inverse, im_once), inverse, im_twice), Tag(),
               out.im.data() + FixedMachine::group + k);
  }
};

HWY_INLINE Digits load(const std::vector<double>& part, int k) {
  return hn::LoadU(Tag(), part.data() + FixedMachine::group + k);
}
HWY_INLINE int last_vector(const Point& z) {
  return static_cast<int>(z.re.size() - FixedMachine::group - hn::Lanes(Tag()));
}

// Digit k of a square sums digit i times digit k - i, so the vectors can be replaced in turn from the least. Each pair
// of digits is multiplied once and doubled, and what falls past the last digit is left out.
void square_and_add(const Point& z, const Point& c, Point& out) {
  const Tag tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  const Digits zero = hn::Zero(tag), place = hn::Iota(tag, 0);
  const double* x = z.re.data() + FixedMachine::group;
  const double* y = z.im.data() + FixedMachine::group;
  Carrier carrier;
  for (int k = last_vector(z); k >= 0; k -= lanes) {
    Digits xx = zero, yy = zero, xy = zero, yx = zero, odd_xx = zero, odd_yy = zero, odd_xy = zero, odd_yx = zero;
    int i = 0;
    for (; i + 2 <= k / 2; i += 2) {
      add_products(x[i], y[i], hn::LoadU(tag, x + k - i), hn::LoadU(tag, y + k - i), xx, yy, xy, yx);
      add_products(x[i + 1], y[i + 1], hn::LoadU(tag, x + k - i - 1), hn::LoadU(tag, y + k - i - 1), odd_xx, odd_yy,
                   odd_xy, odd_yx);
    }
    // A digit times itself counts half, and the pairs past it have been counted.
    for (; 2 * i < k + lanes; ++i) {
      const Digits ramp = hn::Mul(hn::Add(place, hn::Set(tag, k - 2 * i + 1)), hn::Set(tag, 0.5));
      const Digits weight = hn::Clamp(ramp, zero, hn::Set(tag, 1));
      add_products(x[i], y[i], hn::Mul(weight, hn::LoadU(tag, x + k - i)), hn::Mul(weight, hn::LoadU(tag, y + k - i)),
                   xx, yy, xy, yx);
    }
    const Digits half_re = hn::Sub(hn::Add(xx, odd_xx), hn::Add(yy, odd_yy));
    const Digits half_im = hn::Add(hn::Add(xy, odd_xy), hn::Add(yx, odd_yx));
    carrier.store(hn::MulAdd(half_re, hn::Set(tag, 2), load(c.re, k)),
                  hn::MulAdd(half_im, hn::Set(tag, 2), load(c.im, k)), k, out);
  }
}

// Only the first `a_digits` of a may differ from zero.
void multiply_and_add(const Point& a, int a_digits, const Point& b, const Point& c, Point& out) {
  const auto lanes = static_cast<int>(hn::Lanes(Tag()));
  const double* x = a.re.data() + FixedMachine::group;
  const double* y = a.im.data() + FixedMachine::group;
  Carrier carrier;
  for (int k = last_vector(a); k >= 0; k -= lanes) {
    Digits xx = load(c.re, k), xy = load(c.im, k), yy = hn::Zero(Tag()), yx = yy;
    Digits odd_xx = yy, odd_yy = yy, odd_xy = yy, odd_yx = yy;
    for (int i = 0; i < std::min(k + lanes, a_digits); i += 2) {
      add_products(x[i], y[i], load(b.re, k - i), load(b.im, k - i), xx, yy, xy, yx);
      add_products(x[i + 1], y[i + 1], load(b.re, k - i - 1), load(b.im, k - i - 1), odd_xx, odd_yy, odd_xy, odd_yx);
    }
    carrier.store(hn::Sub(hn::Add(xx, odd_xx), hn::Add(yy, odd_yy)), hn::Add(hn::Add(xy, odd_xy), hn::Add(yx, odd_yx)),
                  k, out);
  }
}

void add_times(const Point& a, const Point& b, double sign, Point& out) {
  Carrier carrier;
  for (int k = last_vector(a); k >= 0; k -= static_cast<int>(hn::Lanes(Tag()))) {
    carrier.store(hn::MulAdd(load(b.re, k), hn::Set(Tag(), sign), load(a.re, k)),
                  hn::MulAdd(load(b.im, k), hn::Set(Tag(), sign), load(a.im, k)), k, out);
  }
}

// Makes a point of two parts, each times 1, 0 or -1.
void join(const std::vector<double>& re, double re_sign, const std::vector<double>& im, double im_sign, Point& out) {
  for (int k = last_vector(out); k >= 0; k -= static_cast<int>(hn::Lanes(Tag()))) {
    const Digits first = hn::Mul(load(re, k), hn::Set(Tag(), re_sign)),
                 second = hn::Mul(load(im, k), hn::Set(Tag(), im_sign));
    hn::StoreU(first, Tag(), out.re.data() + FixedMachine::group + k);
    hn::StoreU(second, Tag(), out.im.data() + FixedMachine::group + k);
  }
}

}  // namespace fieldscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldscope {
namespace {

// Before the point is one digit, and the products that are left out spoil the last two.
constexpr int extra_digits = 3;

std::vector<double> split(mpfr_srcptr value, long bits) {
  const long needed = divide_up<long>(bits, FixedMachine::digit_bits) + extra_digits;
  std::vector<double> digits((divide_up<long>(needed, FixedMachine::group) + 1) * FixedMachine::group);
  BigFloat rest(0.0, mpfr_get_prec(value));
  mpfr_set(rest.get(), value, MPFR_RNDN);
  for (size_t at = FixedMachine::group; at < digits.size(); ++at) {
    const long digit = mpfr_get_si(rest.get(), MPFR_RNDN);
    digits[at] = static_cast<double>(digit);
    mpfr_sub_si(rest.get(), rest.get(), digit, MPFR_RNDN);
    mpfr_mul_2ui(rest.get(), rest.get(), FixedMachine::digit_bits, MPFR_RNDN);
  }
  return digits;
}

FixedMachine::Point point_of(const BigComplex& value, long bits) {
  return {split(value.re(), bits), split(value.im(), bits)};
}

void assemble(const std::vector<double>& digits, mpfr_ptr value) {
  mpfr_set_zero(value, 1);
  for (size_t at = digits.size(); at-- > FixedMachine::group;) {
    mpfr_div_2ui(value, value, FixedMachine::digit_bits, MPFR_RNDN);
    mpfr_add_d(value, value, digits[at], MPFR_RNDN);
  }
}

// The first digit that is not zero outweighs the rest.
double sign_of(const std::vector<double>& digits) {
  const auto leading =
      std::find_if(digits.begin() + FixedMachine::group, digits.end(), [](double digit) { return digit != 0; });
  return leading == digits.end() ? 0 : *leading < 0 ? -1 : 1;
}

bool fits(const FixedMachine::Point& point) {
  return std::max(std::abs(point.re[FixedMachine::group]), std::abs(point.im[FixedMachine::group])) <=
         FixedMachine::largest_part;
}

// NOLINTBEGIN(readability-identifier-naming)
HWY_EXPORT(square_and_add);
HWY_EXPORT(multiply_and_add);
HWY_EXPORT(add_times);
HWY_EXPORT(join);
// NOLINTEND(readability-identifier-naming)

}  // namespace

bool FixedMachine::can_run(const ProgramTape& tape) {
  return std::ranges::all_of(tape.instructions, [](const Instruction& step) {
    if (step.op == Op::abs || step.op == Op::sign) return step.a_is_real();
    return has_any(step.op, Property::polynomial) || step.op == Op::conj || step.op == Op::re || step.op == Op::im ||
           step.op == Op::complex || step.op == Op::less || step.op == Op::select;
  });
}

FixedMachine::FixedMachine(const OrbitTape& tape, const BigMachine& machine) : tape_(&tape) {
  const long bits = mpc_get_prec(machine.z().get());
  zero_ = point_of(BigComplex(bits), bits);
  slots_.assign(tape.slot_count, zero_);
  next_.assign(tape.state_count, zero_);
  for (size_t at = 0; at < next_.size(); ++at) slots_[at] = point_of(machine.state()[at], bits);
  for (const BigComplex& value : machine.uniforms()) {
    const Point& point = uniforms_.emplace_back(point_of(value, bits));
    auto end = static_cast<int>(point.re.size());
    while (end > group && point.re[end - 1] == 0 && point.im[end - 1] == 0) --end;
    uniform_digits_.push_back(end - group);
  }
}

void FixedMachine::hand_over(BigMachine& machine) const {
  for (size_t at = 0; at < next_.size(); ++at) {
    assemble(slots_[at].re, machine.state()[at].re());
    assemble(slots_[at].im, machine.state()[at].im());
  }
}

bool FixedMachine::run() {
  for (const Instruction& step : tape_->instructions) {
    const Point &a = operand(step.a), &b = operand(step.b);
    Point& out = slots_[step.out];
    if (!fits(a) || !fits(b)) return false;
    if (step.op == Op::square || step.op == Op::multiply || step.op == Op::multiply_add) {
      const Point& c = step.op == Op::multiply_add ? operand(step.c) : zero_;
      if (step.a == step.b) {
        HWY_DYNAMIC_DISPATCH(square_and_add)(a, c, out);
      } else if (digits_of(step.a) <= digits_of(step.b)) {
        HWY_DYNAMIC_DISPATCH(multiply_and_add)(a, digits_of(step.a), b, c, out);
      } else {
        HWY_DYNAMIC_DISPATCH(multiply_and_add)(b, digits_of(step.b), a, c, out);
      }
    } else if (step.op == Op::add || step.op == Op::subtract) {
      HWY_DYNAMIC_DISPATCH(add_times)(a, b, step.op == Op::add ? 1 : -1, out);
    } else if (step.op == Op::select) {
      out = sign_of(a.re) != 0 ? b : operand(step.c);
    } else if (step.op == Op::sign || step.op == Op::less) {
      if (step.op == Op::less) HWY_DYNAMIC_DISPATCH(add_times)(b, a, -1, out);
      const double whole = step.op == Op::less ? std::max(sign_of(out.re), 0.0) : sign_of(a.re);
      out = zero_;
      out.re[group] = whole;
    } else {
      const double re_sign = step.op == Op::abs ? sign_of(a.re) : step.op == Op::negate ? -1 : 1;
      const double im_sign = step.op == Op::re || step.op == Op::im         ? 0
                             : step.op == Op::negate || step.op == Op::conj ? -1
                                                                            : 1;
      HWY_DYNAMIC_DISPATCH(join)(step.op == Op::im ? a.im : a.re, re_sign, step.op == Op::complex ? b.re : a.im,
                                 im_sign, out);
    }
  }
  return true;
}

Wide<double> FixedMachine::result(size_t number) const {
  constexpr int digits_read = 4;
  constexpr double unit = 1.0 / (1 << digit_bits);
  const auto& [re, im] = operand(tape_->results[number]);
  int top = group;
  while (top + digits_read < std::ssize(re) && re[top] == 0 && im[top] == 0) ++top;
  const auto leading = [](const double* d) { return (d[0] + d[1] * unit) + (d[2] + d[3] * unit) * (unit * unit); };
  return widen<double>({leading(&re[top]), leading(&im[top])}, digit_bits * (group - top));
}

void FixedMachine::move_on() {
  if (const int next = tape_->results[0]; next_.size() == 1 && next > 0) return std::swap(slots_[0], slots_[next]);
  for (size_t at = 0; at < next_.size(); ++at) next_[at] = operand(tape_->results[at]);
  std::ranges::swap_ranges(next_, slots_);
}

}  // namespace fieldscope
#endif
