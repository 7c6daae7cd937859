#include "core/escape/deep/fixed_orbit.h"

#include "core/base/vector_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/escape/deep/fixed_orbit.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fieldscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, FixedOrbit::group>;
using Digits = hn::Vec<Tag>;

constexpr double base = 1 << FixedOrbit::digit_bits;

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

// Digit k of a square sums digit i times digit k - i, so the vectors can be replaced in turn from the least. Each pair
// of digits is multiplied once and doubled, and what falls past the last digit is left out.
void square_and_add(FixedOrbit::Point& z, const FixedOrbit::Point& c) {
  const Tag tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  const Digits zero = hn::Zero(tag), place = hn::Iota(tag, 0);
  double* x = z.re.data() + FixedOrbit::group;
  double* y = z.im.data() + FixedOrbit::group;
  Digits re_once = zero, re_twice = zero, im_once = zero, im_twice = zero;
  for (int k = static_cast<int>(z.re.size()) - FixedOrbit::group - lanes; k >= 0; k -= lanes) {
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
    const Digits re = hn::MulAdd(half_re, hn::Set(tag, 2), hn::LoadU(tag, c.re.data() + FixedOrbit::group + k));
    const Digits im = hn::MulAdd(half_im, hn::Set(tag, 2), hn::LoadU(tag, c.im.data() + FixedOrbit::group + k));

    const Digits inverse = hn::IfThenZeroElse(hn::FirstN(tag, k == 0 ? 1 : 0), hn::Set(tag, 1 / base));
    hn::StoreU(carried(carried(re, inverse, re_once), inverse, re_twice), tag, x + k);
    hn::StoreU(carried(carried(im, inverse, im_once), inverse, im_twice), tag, y + k);
  }
}

}  // namespace fieldscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldscope {
namespace {

// Before the point is one digit, and the products that are left out spoil the last two.
constexpr int extra_digits = 3;

std::vector<double> digits_of(mpfr_srcptr value, long bits) {
  const long needed = divide_up<long>(bits, FixedOrbit::digit_bits) + extra_digits;
  std::vector<double> digits((divide_up<long>(needed, FixedOrbit::group) + 1) * FixedOrbit::group);
  BigFloat rest(0.0, mpfr_get_prec(value));
  mpfr_set(rest.get(), value, MPFR_RNDN);
  for (size_t at = FixedOrbit::group; at < digits.size(); ++at) {
    const long digit = mpfr_get_si(rest.get(), MPFR_RNDN);
    digits[at] = static_cast<double>(digit);
    mpfr_sub_si(rest.get(), rest.get(), digit, MPFR_RNDN);
    mpfr_mul_2ui(rest.get(), rest.get(), FixedOrbit::digit_bits, MPFR_RNDN);
  }
  return digits;
}

FixedOrbit::Point point_of(const BigComplex& value, long bits) {
  return {digits_of(value.re(), bits), digits_of(value.im(), bits)};
}

}  // namespace

HWY_EXPORT(square_and_add);  // NOLINT(readability-identifier-naming)

FixedOrbit::FixedOrbit(const BigComplex& start, const BigComplex& c)
    : z_(point_of(start, mpc_get_prec(c.get()))), c_(point_of(c, mpc_get_prec(c.get()))) {}

void FixedOrbit::step() { HWY_DYNAMIC_DISPATCH(square_and_add)(z_, c_); }

Wide<double> FixedOrbit::rounded() const {
  constexpr int digits_read = 4;
  constexpr double unit = 1.0 / (1 << digit_bits);
  int top = group;
  while (top + digits_read < std::ssize(z_.re) && z_.re[top] == 0 && z_.im[top] == 0) ++top;
  const auto leading = [](const double* d) { return (d[0] + d[1] * unit) + (d[2] + d[3] * unit) * (unit * unit); };
  return widen<double>({leading(&z_.re[top]), leading(&z_.im[top])}, digit_bits * (group - top));
}

}  // namespace fieldscope
#endif
