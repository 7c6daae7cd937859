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
using Format = FixedMachine::Format;

// Adds digit i of z, times a vector of its digits, to four sums. They are kept apart so that no FMA waits for another.
HWY_INLINE void add_products(double x, double y, Digits xs, Digits ys, Digits& xx, Digits& yy, Digits& xy, Digits& yx) {
  xx = hn::MulAdd(hn::Set(Tag(), x), xs, xx);
  yy = hn::MulAdd(hn::Set(Tag(), y), ys, yy);
  xy = hn::MulAdd(hn::Set(Tag(), x), ys, xy);
  yx = hn::MulAdd(hn::Set(Tag(), y), xs, yx);
}

// Moves each digit's excess one place up, but for that of lanes whose `inverse_base` is 0. `carries` comes from the
// vector of lesser digits, and goes to the next.
HWY_INLINE Digits carried(Digits digits, Digits base, Digits inverse_base, Digits& carries) {
  const Tag tag;
  const Digits excess = hn::Round(hn::Mul(digits, inverse_base));
  const hn::RebindToSigned<Tag> whole;
  const size_t last = hn::Lanes(tag) - 1;
  const auto one_on = hn::IndicesFromVec(tag, hn::And(hn::Iota(whole, 1), hn::Set(whole, i64(last))));
  const Digits rotated = hn::TableLookupLanes(excess, one_on);
  const Digits taken = hn::IfThenElse(hn::FirstN(tag, last), rotated, carries);
  carries = rotated;
  return hn::Add(hn::NegMulAdd(excess, base, digits), taken);
}

// Takes sums of products, a vector at a time from the least, and stores them as digits.
struct Carrier {
  Digits base, inverse_base, re_once, re_twice, im_once, im_twice;

  HWY_INLINE explicit Carrier(const Format& format)
      : base(hn::Set(Tag(), format.base)),
        inverse_base(hn::Set(Tag(), format.inverse_base)),
        re_once(hn::Zero(Tag())),
        re_twice(re_once),
        im_once(re_once),
        im_twice(re_once) {}

  HWY_INLINE void store(Digits re, Digits im, int k, Point& out) {
    const Digits inverse = hn::IfThenZeroElse(hn::FirstN(Tag(), k == 0 ? 1 : 0), inverse_base);
    hn::StoreU(carried(carried(re, base, inverse, re_once), base, inverse, re_twice), Tag(),
               out.re.data() + FixedMachine::group + k);
    hn::StoreU(carried(carried(im, base, inverse, im_once), base, inverse, im_twice), Tag(),
               out.im.data() + FixedMachine::group + k);
  }
};

HWY_INLINE Digits load(const std::vector<double>& part, int k) {
  return hn::LoadU(Tag(), part.data() + FixedMachine::group + k);
}
HWY_INLINE int last_vector(const Format& format) { return format.digits - static_cast<int>(hn::Lanes(Tag())); }

// Digit k of a square sums digit i times digit k - i, so the vectors can be replaced in turn from the least. Each pair
// of digits is multiplied once and doubled, and what falls past the last digit is left out.
void square_and_add(const Format& format, const Point& z, const Point& c, Point& out) {
  const Tag tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  const Digits zero = hn::Zero(tag), place = hn::Iota(tag, 0);
  const double* x = z.re.data() + FixedMachine::group;
  const double* y = z.im.data() + FixedMachine::group;
  Carrier carrier(format);
  for (int k = last_vector(format); k >= 0; k -= lanes) {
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
void multiply_and_add(const Format& format, const Point& a, int a_digits, const Point& b, const Point& c, Point& out) {
  const auto lanes = static_cast<int>(hn::Lanes(Tag()));
  const double* x = a.re.data() + FixedMachine::group;
  const double* y = a.im.data() + FixedMachine::group;
  Carrier carrier(format);
  for (int k = last_vector(format); k >= 0; k -= lanes) {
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

void add_times(const Format& format, const Point& a, const Point& b, double sign, Point& out) {
  Carrier carrier(format);
  for (int k = last_vector(format); k >= 0; k -= static_cast<int>(hn::Lanes(Tag()))) {
    carrier.store(hn::MulAdd(load(b.re, k), hn::Set(Tag(), sign), load(a.re, k)),
                  hn::MulAdd(load(b.im, k), hn::Set(Tag(), sign), load(a.im, k)), k, out);
  }
}

// Makes a point of two parts, each times 1, 0 or -1.
void join(const Format& format, const std::vector<double>& re, double re_sign, const std::vector<double>& im,
          double im_sign, Point& out) {
  for (int k = last_vector(format); k >= 0; k -= static_cast<int>(hn::Lanes(Tag()))) {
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

// Of the shorter factor, from which a transform is quicker than long multiplication.
constexpr int fewest_transformed_digits = 64;

int digits_for(long bits, int digit_bits) {
  const long needed = divide_up<long>(bits, digit_bits) + extra_digits;
  return static_cast<int>(divide_up<long>(needed, FixedMachine::group) * FixedMachine::group);
}

std::vector<double> split(mpfr_srcptr value, int count, int digit_bits) {
  std::vector<double> digits(FixedMachine::group + count);
  BigFloat rest(0.0, mpfr_get_prec(value));
  mpfr_set(rest.get(), value, MPFR_RNDN);
  for (size_t at = FixedMachine::group; at < digits.size() && mpfr_zero_p(rest.get()) == 0; ++at) {
    const long digit = mpfr_get_si(rest.get(), MPFR_RNDN);
    digits[at] = static_cast<double>(digit);
    mpfr_sub_si(rest.get(), rest.get(), digit, MPFR_RNDN);
    mpfr_mul_2ui(rest.get(), rest.get(), digit_bits, MPFR_RNDN);
  }
  return digits;
}

void assemble(const std::vector<double>& digits, int count, int digit_bits, mpfr_ptr value) {
  mpfr_set_zero(value, 1);
  for (int at = count; at-- > 0;) {
    mpfr_div_2ui(value, value, digit_bits, MPFR_RNDN);
    mpfr_add_d(value, value, digits[FixedMachine::group + at], MPFR_RNDN);
  }
}

// The first digit that is not zero outweighs the rest.
double sign_of(const std::vector<double>& digits, int count) {
  const auto first = digits.begin() + FixedMachine::group, end = first + count;
  const auto leading = std::find_if(first, end, [](double digit) { return digit != 0; });
  return leading == end ? 0 : *leading < 0 ? -1 : 1;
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

FixedMachine::FixedMachine(const OrbitTape& tape, const BigMachine& machine)
    : tape_(&tape), digit_bits_(digit_bits_for(mpc_get_prec(machine.z().get()))) {
  const long bits = mpc_get_prec(machine.z().get());
  format_ = {digits_for(bits, digit_bits_), std::ldexp(1.0, digit_bits_), std::ldexp(1.0, -digit_bits_)};
  const auto point_of = [&](const BigComplex& value) {
    return Point{split(value.re(), format_.digits, digit_bits_), split(value.im(), format_.digits, digit_bits_)};
  };
  sums_ = zero_ = point_of(BigComplex(bits));
  change_length(bits);
  slots_.assign(tape.slot_count, zero_);
  next_.assign(tape.state_count, zero_);
  for (size_t at = 0; at < next_.size(); ++at) slots_[at] = point_of(machine.state()[at]);
  for (const BigComplex& value : machine.uniforms()) {
    const Point& point = uniforms_.emplace_back(point_of(value));
    auto end = static_cast<int>(point.re.size());
    while (end > group && point.re[end - 1] == 0 && point.im[end - 1] == 0) --end;
    uniform_digits_.push_back(end - group);
  }
}

void FixedMachine::change_length(long bits) {
  format_.digits = std::min(digits_for(std::max(bits, 0L), digit_bits_), static_cast<int>(zero_.re.size()) - group);
  bits_kept_ = long{format_.digits - extra_digits} * digit_bits_;
}

bool FixedMachine::is_at(std::span<const Point> earlier) const {
  const auto same = [&](const std::vector<double>& a, const std::vector<double>& b) {
    return std::equal(a.begin() + group, a.begin() + group + format_.digits, b.begin() + group);
  };
  return std::ranges::equal(state(), earlier,
                            [&](const Point& a, const Point& b) { return same(a.re, b.re) && same(a.im, b.im); });
}

void FixedMachine::hand_over(BigMachine& machine) const {
  for (size_t at = 0; at < next_.size(); ++at) {
    assemble(slots_[at].re, format_.digits, digit_bits_, machine.state()[at].re());
    assemble(slots_[at].im, format_.digits, digit_bits_, machine.state()[at].im());
  }
}

FS_INLINE void FixedMachine::multiply_add(int a, int b, const Point& c, Point& out) {
  if (digits_of(b) < digits_of(a)) std::swap(a, b);
  const auto parts = [](const Point& point) { return ConstDigitParts{&point.re[group], &point.im[group]}; };
  if (digits_of(a) >= fewest_transformed_digits &&
      transform_.multiply(parts(operand(a)), parts(operand(b)), format_.digits, {&sums_.re[group], &sums_.im[group]})) {
    HWY_DYNAMIC_DISPATCH(add_times)(format_, sums_, c, 1, out);
  } else if (a == b) {
    HWY_DYNAMIC_DISPATCH(square_and_add)(format_, operand(a), c, out);
  } else {
    HWY_DYNAMIC_DISPATCH(multiply_and_add)(format_, operand(a), digits_of(a), operand(b), c, out);
  }
}

bool FixedMachine::run() {
  for (const Instruction& step : tape_->instructions) {
    const Point &a = operand(step.a), &b = operand(step.b);
    Point& out = slots_[step.out];
    if (!fits(a) || !fits(b)) return false;
    if (step.op == Op::square || step.op == Op::multiply || step.op == Op::multiply_add) {
      multiply_add(step.a, step.b, step.op == Op::multiply_add ? operand(step.c) : zero_, out);
    } else if (step.op == Op::add || step.op == Op::subtract) {
      HWY_DYNAMIC_DISPATCH(add_times)(format_, a, b, step.op == Op::add ? 1 : -1, out);
    } else if (step.op == Op::select) {
      out = sign_of(a.re, format_.digits) != 0 ? b : operand(step.c);
    } else if (step.op == Op::sign || step.op == Op::less) {
      if (step.op == Op::less) HWY_DYNAMIC_DISPATCH(add_times)(format_, b, a, -1, out);
      const double whole =
          step.op == Op::less ? std::max(sign_of(out.re, format_.digits), 0.0) : sign_of(a.re, format_.digits);
      out = zero_;
      out.re[group] = whole;
    } else {
      const double re_sign = step.op == Op::abs ? sign_of(a.re, format_.digits) : step.op == Op::negate ? -1 : 1;
      const double im_sign = step.op == Op::re || step.op == Op::im         ? 0
                             : step.op == Op::negate || step.op == Op::conj ? -1
                                                                            : 1;
      HWY_DYNAMIC_DISPATCH(join)(format_, step.op == Op::im ? a.im : a.re, re_sign,
                                 step.op == Op::complex ? b.re : a.im, im_sign, out);
    }
  }
  return true;
}

Wide<double> FixedMachine::rounded(const Point& point) const {
  constexpr int digits_read = 4;
  const double unit = format_.inverse_base;
  const double *re = &point.re[group], *im = &point.im[group];
  int top = 0;
  while (top + digits_read < format_.digits && re[top] == 0 && im[top] == 0) ++top;
  const auto leading = [unit](const double* d) { return (d[0] + d[1] * unit) + (d[2] + d[3] * unit) * (unit * unit); };
  return widen<double>({leading(re + top), leading(im + top)}, -digit_bits_ * top);
}

void FixedMachine::move_on() {
  if (const int next = tape_->results[0]; next_.size() == 1 && next > 0) return std::swap(slots_[0], slots_[next]);
  for (size_t at = 0; at < next_.size(); ++at) next_[at] = operand(tape_->results[at]);
  std::ranges::swap_ranges(next_, slots_);
}

}  // namespace fieldscope
#endif
