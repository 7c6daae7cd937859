// The control for a Julia set's c. Its reach shrinks as the view zooms in, so that a drag changes the picture by about
// as much at any depth.
#pragma once

#include "app/ui/exact_boxes.h"

namespace fieldscope {

class ConstantSlider {
 public:
  // `octaves` is how far the view is zoomed in from home.
  void draw(DecimalComplex& c, double octaves, ExactBoxes& boxes);

 private:
  // Either way from the middle: digit * 10^exponent.
  struct Reach {
    int digit = 2;
    long exponent = 0;

    bool operator==(const Reach&) const = default;
  };

  static Reach reach_at(double octaves);
  void follow(const DecimalComplex& c, Reach reach);

  Reach reach_;
  DecimalComplex middle_, seen_;
  glm::dvec2 offset_;  // Of `seen_` from the middle, in units of 10^exponent.
};

}  // namespace fieldscope
