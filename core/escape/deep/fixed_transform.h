// Multiplies long complex fixed-point numbers by a Fourier transform in doubles.
//
// The digits of x + iy are taken as the complex coefficients of one polynomial, so a complex square costs one transform
// each way. The sums are whole numbers, and once rounded they are exactly those of long multiplication.
#pragma once

#include <hwy/aligned_allocator.h>

#include <map>
#include <vector>

#include "core/math/complex.h"

namespace fieldscope {

// A polynomial is reduced modulo x^block - w for each of `blocks` roots of unity w, and each remainder is then halved
// again and again. No reordering is needed, since the product is taken point by point.
struct TransformPlan {
  int blocks, block;                       // From 4 to 7; a power of two.
  std::vector<Complex<double>> top_roots;  // Those w.
  std::vector<Complex<double>> roots;      // Halve the remainders, which are numbered as a heap from `blocks` on.
  hwy::AlignedVector<double> lane_roots;   // The same for the halvings within a vector.
};

struct DigitParts {
  double *re, *im;
};
struct ConstDigitParts {
  const double *re, *im;
};

class DigitTransform {
 public:
  // Sets sums[k] to the sum of a[i] b[k - i], for k below `digits`, which is a multiple of 8. False if rounding came
  // too near to changing one, as it can where digits repeat in a pattern.
  bool multiply(ConstDigitParts a, ConstDigitParts b, int digits, DigitParts sums);

 private:
  std::map<int, TransformPlan> plans_;  // By length.
  const TransformPlan* plan_ = nullptr;
  int planned_digits_ = 0;
  hwy::AlignedVector<double> work_;
};

}  // namespace fieldscope
