// Stripes that show only as much as the picture's pixels can.
//
// In a dense view, neighbours' orbits part hundreds of steps before they escape, and their last points are noise. So
// this follows how far the next pixel's orbit is from this one, and averages the points of the stretch in which the two
// are parting: earlier ones are alike in the whole picture, and later ones differ from each pixel to the next.
#pragma once

#include "core/math/complex_functions.h"
#include "core/math/wide.h"

namespace fieldscope {

// A map's slope as factor * z^power. For a folded map only its size is right, which is enough.
struct SlopeLaw {
  int power;  // 0 if the map has no such law.
  Wide<float> factor;
  Wide<float> pixel;
  bool is_julia;
  float log2_stripes;  // Round a turn of z.

  FS_INLINE Wide<float> slope_at(Wide<float> z) const {
    Wide<float> slope = factor;
    FS_NO_UNROLL
    for (int taken = 0; taken < power; ++taken) slope = slope * z;
    return slope;
  }
  FS_INLINE Wide<float> pixel_in_c() const { return is_julia ? Wide<float>{} : pixel; }
};

class FineStripes {
 public:
  FS_INLINE void begin(const SlopeLaw& law, Wide<float> z) {
    spread_ = law.pixel;
    if (law.is_julia) step_from(law, z);
  }

  // The share that the orbit's next point takes in the mean so far.
  FS_INLINE float weigh(const SlopeLaw& law, Wide<float> z) {
    if (clearness_ == 0) return 0;
    // log2 of the radians by which this point's stripe moves from one pixel to the next.
    const float pitch = log2_length(spread_) - log2_length(z) + law.log2_stripes;
    // An orbit that hits 0 exactly has no direction there, and says nothing of its neighbour.
    if (!z.is_zero()) clearness_ = lesser(clearness_, clamped((finest - pitch) / fade_octaves, 0.0F, 1.0F));
    step_from(law, z);
    const float rise = clamped((pitch - widest) / rise_octaves, 0.0F, 1.0F);
    const float weight = rise * rise * clearness_ * clearness_;
    total_ += weight;
    return weight / total_;
  }

  // jump(z, c) is where a jump along the reference takes these offsets.
  template <class Real, class Jump>
  FS_INLINE void follow_jump(const SlopeLaw& law, const Jump& jump) {
    if (clearness_ > 0) spread_ = wide_cast<float>(jump(wide_cast<Real>(spread_), wide_cast<Real>(law.pixel_in_c())));
  }

 private:
  // Jumps pass over only points whose pitch is below the widest.
  static constexpr float widest = -11, rise_octaves = 9, finest = 2.75F, fade_octaves = 3;

  FS_INLINE void step_from(const SlopeLaw& law, Wide<float> z) {
    spread_ = multiply_add(law.slope_at(z), spread_, law.pixel_in_c());
  }

  Wide<float> spread_;  // From the next point to that of the neighbour.
  float clearness_ = 1, total_ = 1e-6F;
};

}  // namespace fieldscope
