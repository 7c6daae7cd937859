// Escape counts by plain iteration in MPC, sharing nothing with the renderer but the pixel formula's definition.
#pragma once

#include <mpc.h>

#include <functional>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

// A complex number with ordinary operators, so that a test can write its map as C++.
class Exact {
 public:
  Exact(const std::string& re, const std::string& im, long bits);
  Exact(const Exact& other);
  Exact& operator=(const Exact& other);
  ~Exact() { mpc_clear(value_); }

  Exact apply(int (*function)(mpc_ptr, mpc_srcptr, mpc_rnd_t)) const;
  Exact apply(int (*function)(mpc_ptr, mpc_srcptr, mpc_srcptr, mpc_rnd_t), const Exact& other) const;
  // At this number's precision.
  Exact number(const std::string& re, const std::string& im = "0") const;
  Exact folded() const;   // |re| + i |im|.
  Exact floored() const;  // In each part.
  double length() const;
  // The sign of the real part, or the imaginary one.
  int sign(bool is_imaginary = false) const {
    return mpfr_sgn(is_imaginary ? mpc_imagref(value_) : mpc_realref(value_));
  }

  Exact operator+(const Exact& other) const { return apply(mpc_add, other); }
  Exact operator-(const Exact& other) const { return apply(mpc_sub, other); }
  Exact operator*(const Exact& other) const { return apply(mpc_mul, other); }
  Exact operator/(const Exact& other) const { return apply(mpc_div, other); }

 private:
  mpc_t value_;
};

using ExactMap = std::function<Exact(const Exact& z, const Exact& c, const Exact& previous_z)>;

Exact exact_quadratic(const Exact& z, const Exact& c, const Exact& previous_z);

Scene fractal_scene(const FractalLayer& layer, const std::string& center, const std::string& span);

// Compares `values` with exact counts at about `samples` pixels of an unrotated scene whose one layer has an explicit
// limit. Pixels whose count changes under a nudge of a five-hundredth of a pixel are chaotic, and up to a
// fifth of the samples may differ for that reason. Expects at most one other difference. Gives how many counts occur.
size_t expect_same_counts(const std::vector<double>& values, const Scene& scene, Size size, const ExactMap& map,
                          int samples = 40, const std::function<Exact(const Exact& c)>& start = {});

// The same for any program. It is given the pixel's point and c, and gives the count or -1.
using ExactCount = std::function<double(const Exact& point, const Exact& c)>;
size_t expect_same_counts(const std::vector<double>& values, const Scene& scene, Size size, const ExactCount& count,
                          int samples);

// Also expects more than one count, so that a blank picture cannot pass.
void expect_exact_counts(const std::vector<double>& values, const Scene& scene, Size size, const ExactMap& map,
                         int samples = 40, const std::function<Exact(const Exact& c)>& start = {});

}  // namespace fieldscope
