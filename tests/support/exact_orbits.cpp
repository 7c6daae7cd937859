#include "support/exact_orbits.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "core/math/big_float.h"

namespace fieldscope {

Exact::Exact(const std::string& re, const std::string& im, long bits) {
  mpc_init2(value_, bits);
  mpfr_set_str(mpc_realref(value_), re.c_str(), 10, MPFR_RNDN);
  mpfr_set_str(mpc_imagref(value_), im.c_str(), 10, MPFR_RNDN);
}

Exact::Exact(const Exact& other) {
  mpc_init2(value_, mpc_get_prec(other.value_));
  mpc_set(value_, other.value_, MPC_RNDNN);
}

Exact& Exact::operator=(const Exact& other) {
  if (this != &other) mpc_set(value_, other.value_, MPC_RNDNN);
  return *this;
}

Exact Exact::apply(int (*function)(mpc_ptr, mpc_srcptr, mpc_rnd_t)) const {
  Exact result = *this;
  function(result.value_, value_, MPC_RNDNN);
  return result;
}

Exact Exact::apply(int (*function)(mpc_ptr, mpc_srcptr, mpc_srcptr, mpc_rnd_t), const Exact& other) const {
  Exact result = *this;
  function(result.value_, value_, other.value_, MPC_RNDNN);
  return result;
}

Exact Exact::number(const std::string& re, const std::string& im) const { return {re, im, mpc_get_prec(value_)}; }

Exact Exact::folded() const {
  Exact result = *this;
  for (mpfr_ptr part : {mpc_realref(result.value_), mpc_imagref(result.value_)}) mpfr_abs(part, part, MPFR_RNDN);
  return result;
}

Exact Exact::floored() const {
  Exact result = *this;
  for (mpfr_ptr part : {mpc_realref(result.value_), mpc_imagref(result.value_)}) mpfr_floor(part, part);
  return result;
}

double Exact::length() const {
  return hypot(mpfr_get_d(mpc_realref(value_), MPFR_RNDN), mpfr_get_d(mpc_imagref(value_), MPFR_RNDN));
}

Exact exact_quadratic(const Exact& z, const Exact& c, const Exact& /*previous_z*/) { return z.apply(mpc_sqr) + c; }

Scene fractal_scene(const FractalLayer& layer, const std::string& center, const std::string& span) {
  return {.layers = {{layer}}, .view = {.center = DecimalComplex::parse(center), .span = Decimal::parse(span)}};
}

size_t expect_same_counts(const std::vector<double>& values, const Scene& scene, Size size, const ExactMap& map,
                          int samples, const std::function<Exact(const Exact&)>& start) {
  const auto& layer = std::get<FractalLayer>(scene.layers[0].content);
  const ExactCount count = [&](const Exact& point, const Exact& c) {
    Exact previous = c.number("0");
    Exact z = layer.plane == Plane::julia ? point : start ? start(c) : previous;
    for (unsigned n = 0; n <= *layer.iterations; ++n) {
      if (!(z.length() <= layer.bailout.value_or(FractalLayer::usual_bailout))) return double(n);
      const Exact next = map(z, c, previous);
      previous = z;
      z = next;
    }
    return -1.0;
  };
  return expect_same_counts(values, scene, size, count, samples);
}

size_t expect_same_counts(const std::vector<double>& values, const Scene& scene, Size size, const ExactCount& count,
                          int samples) {
  const auto& layer = std::get<FractalLayer>(scene.layers[0].content);
  const bool is_julia = layer.plane == Plane::julia;
  const double depth = std::max(0.0, -BigFloat(scene.view.span, 53).log2_magnitude());
  const Exact center(scene.view.center.re.text(), scene.view.center.im.text(),
                     std::lround(depth * (is_julia ? 2 : 1)) + 128);
  const Exact pixel = center.number(scene.view.span.text()) / center.number(std::to_string(size.height));

  const auto count_at = [&](double column, double row) {
    const Exact point = center + pixel * center.number(std::to_string(column + 0.5 - size.width / 2.0),
                                                       std::to_string(size.height / 2.0 - row - 0.5));
    return count(point, is_julia ? center.number(layer.c.re.text(), layer.c.im.text()) : point);
  };

  // In the Burning Ship's dust, half of all nudges may happen to leave an orbit inside, so it takes several.
  const auto is_chaotic = [&](double column, double row, double exact) {
    for (const double nudge : {0.002, -0.002, 0.001, -0.001}) {
      if (count_at(column + nudge, row) != exact || count_at(column, row - nudge) != exact) return true;
    }
    return false;
  };

  std::mt19937 random(7);
  std::set<double> distinct;
  std::string differences;
  int wrong = 0, excused = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const auto column = static_cast<int>(random() % size.width);
    const auto row = static_cast<int>(random() % size.height);
    const double exact = count_at(column, row);
    const double got = values[static_cast<size_t>(row) * size.width + column];
    distinct.insert(exact);
    if (got == exact) continue;
    if (is_chaotic(column, row, exact)) {
      ++excused;
      continue;
    }
    ++wrong;
    differences += testing::PrintToString(std::tuple(column, row, exact, got));
  }
  EXPECT_LE(wrong, 1) << "(column, row, exact, got): " << differences;
  EXPECT_LE(excused, samples / 5) << "too many pixels differ for chaos to be the reason";
  return distinct.size();
}

void expect_exact_counts(const std::vector<double>& values, const Scene& scene, Size size, const ExactMap& map,
                         int samples, const std::function<Exact(const Exact&)>& start) {
  EXPECT_GE(expect_same_counts(values, scene, size, map, samples, start), 2U);
}

}  // namespace fieldscope
