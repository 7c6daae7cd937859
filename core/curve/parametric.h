// Follows a parametric curve, subdividing it until its chords are right to the pixel.
#pragma once

#include <functional>
#include <stop_token>

#include "core/curve/paths.h"

namespace fieldscope {

// The most that a curve may stray from its chords, in pixels.
constexpr double chord_tolerance = 0.1;

class CurveSampler {
 public:
  static constexpr int max_samples = 2'000'000, usual_pieces = 1024;

  using Curve = std::function<PixelPoint(double t)>;

  // All its curves share the limit on samples.
  CurveSampler(Size size, std::stop_token stop) : size_(size), stop_(std::move(stop)) {}

  // It starts from so many pieces, of four samples each.
  void draw(const Curve& curve, double from, double to, Paths& paths, int pieces = usual_pieces);
  // Whether it has left out some part for want of samples.
  bool has_run_out() const { return has_run_out_; }

 private:
  struct Sample {
    double t;
    PixelPoint place;
  };

  Sample sample_between(const Sample& a, const Sample& b);
  void follow(const Sample& a, const Sample& middle, const Sample& b, int depth, PathClipper& pen);

  Size size_;
  std::stop_token stop_;
  const Curve* curve_ = nullptr;
  int samples_ = 0, end_of_allowance_ = 0;
  bool has_run_out_ = false;
};

}  // namespace fieldscope
