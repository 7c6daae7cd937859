#include "core/field/float_check.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

constexpr double most_float_bits = 14;  // That leaves ten for the formula.
constexpr double float_reach = 1e6;     // Within this factor of 1, a few products stay within a float's range.

// The check runs before each picture, so a long formula gets fewer points.
constexpr size_t steps_to_spend = 100'000, fewest_points = 8, most_points = 512;
constexpr double most_repeats_to_check = 2000;  // A longer sum would lose too much in floats anyway.
// Shares of the spread of a real field, and of the modulus of a complex one. Neither shows in a colour.
constexpr double real_tolerance = 1e-4, complex_tolerance = 1e-3;

using Values = std::vector<Complex<double>>;

bool is_moderate(double value) {
  return value == 0 || std::isnan(value) || std::abs(std::log(std::abs(value))) < std::log(float_reach);
}

// Spread evenly over the picture. Terms most often cancel near 0, so some lie just beside an axis that is in sight.
std::vector<Complex<float>> check_points(const FieldFrame<double>& frame, Size size, size_t count) {
  constexpr double across = 0.7548776662466927, down = 0.5698402909980532;  // Steps of a low-discrepancy sequence.
  const auto in_sight = [&](double centre, double by_u, double by_v) {
    return 2 * std::abs(centre) < std::abs(by_u) * size.width + std::abs(by_v) * size.height;
  };
  std::vector<Complex<float>> points;
  for (size_t k = 1; k <= count; ++k) {
    const double u = std::remainder(double(k) * across, 1) * size.width;
    const double v = std::remainder(double(k) * down, 1) * size.height;
    Complex<double> point{frame.x + frame.xu * u + frame.xv * v, frame.y + frame.yu * u + frame.yv * v};
    if (k % 16 < 2 && in_sight(frame.x, frame.xu, frame.xv)) point.re = std::hypot(frame.xu, frame.xv) / 2;
    if ((k % 16 == 2 || k % 16 == 1) && in_sight(frame.y, frame.yu, frame.yv)) {
      point.im = std::hypot(frame.yu, frame.yv) / 3;
    }
    points.push_back(complex_cast<float>(point));
  }
  return points;
}

template <class Arithmetic>
Values values_at(const ProgramTape& tape, std::span<const Complex<double>> uniforms,
                 std::span<const Complex<float>> points) {
  using Real = Arithmetic::Real;
  using Value = Arithmetic::Value;
  const ImageSampler no_image{};
  const Arithmetic arithmetic{{}, no_image};
  std::vector<Value> slots(tape.slot_count);
  const auto operand = [&](int number) -> Value {
    if (number >= 0) return slots[number];
    if constexpr (std::is_same_v<Value, Real>) {
      return Real(uniforms[~number].re);
    } else {
      return complex_cast<Real>(uniforms[~number]);
    }
  };
  Values values;
  for (const Complex<float> point : points) {
    for (int slot = 0; slot < Arithmetic::inputs; ++slot)
      slots[slot] = Arithmetic::input(slot, complex_cast<Real>(point));
    run_instructions(arithmetic, tape.instructions, slots.data(), operand);
    const Value result = slots[tape.instructions.back().out];
    if constexpr (std::is_same_v<Value, Real>) {
      values.push_back({result, 0});
    } else {
      values.push_back(complex_cast<double>(result));
    }
  }
  return values;
}

bool is_same_non_finite(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

// Far out in the tail of a pole the colour is saturated, and it is the reciprocal that must be right.
bool real_values_agree(const Values& rough, const Values& fine) {
  std::vector<double> sorted;
  for (const Complex<double> value : fine) {
    if (std::isfinite(value.re)) sorted.push_back(value.re);
  }
  std::ranges::sort(sorted);
  const auto quantile = [&](double share) {
    return sorted.empty() ? 0 : sorted[size_t(share * double(sorted.size()))];
  };
  const double middle = quantile(0.5), spread = quantile(0.98) - quantile(0.02);
  return std::ranges::equal(rough, fine, [&](Complex<double> a, Complex<double> b) {
    if (!std::isfinite(a.re) || !std::isfinite(b.re) || spread == 0) return is_same_non_finite(a.re, b.re);
    const double spreads_out = std::max(std::abs(b.re - middle) / spread, 1.0);
    return std::abs(a.re - b.re) <= real_tolerance * spread * spreads_out * spreads_out;
  });
}

bool complex_values_agree(const Values& rough, const Values& fine) {
  return std::ranges::equal(rough, fine, [](Complex<double> a, Complex<double> b) {
    if (!std::isfinite(length(b))) return is_same_non_finite(length(a), length(b));
    return length(a - b) <= complex_tolerance * length(b);
  });
}

}  // namespace

double coordinate_bits(const FieldFrame<double>& frame) {
  const auto bits = [](double centre, double pixel) {
    return pixel < least_normal<double>() ? infinity<double>() : std::log2(std::abs(centre) / pixel);
  };
  return std::max(bits(frame.x, std::hypot(frame.xu, frame.xv)), bits(frame.y, std::hypot(frame.yu, frame.yv)));
}

bool floats_suffice(const FieldFormula& formula, std::span<const Complex<double>> uniforms,
                    const FieldFrame<double>& frame, Size size, double repeats) {
  // Floats would place a sample too coarsely in a large image.
  if (formula.uses_image() || coordinate_bits(frame) >= most_float_bits) return false;
  if (!std::ranges::all_of(uniforms, is_moderate, larger_part<double>) ||
      !is_moderate(std::hypot(frame.xu, frame.xv) * size.width) ||
      !is_moderate(std::hypot(frame.yu, frame.yv) * size.height)) {
    return false;
  }
  const ProgramTape& tape = formula.tape();
  const bool is_complex = formula.uses_complex_numbers();
  if (repeats > most_repeats_to_check) return false;
  const size_t cost = std::max(cost_of(tape.instructions, is_complex), 1) * static_cast<size_t>(repeats);
  const auto points = check_points(frame, size, std::clamp(steps_to_spend / cost, fewest_points, most_points));
  const Values rough =
      (is_complex ? values_at<ComplexField<float>> : values_at<RealField<float>>)(tape, uniforms, points);
  const Values fine =
      (is_complex ? values_at<ComplexField<double>> : values_at<RealField<double>>)(tape, uniforms, points);
  return formula.is_complex_valued() ? complex_values_agree(rough, fine) : real_values_agree(rough, fine);
}

}  // namespace fieldscope
