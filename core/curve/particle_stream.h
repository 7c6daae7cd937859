// A flow's particles and their trails, in a back end's memory.
#pragma once

#include "core/curve/sketch.h"
#include "core/render/buffer.h"

namespace fieldscope {

class ParticleStream {
 public:
  // After so many, trails have their full length.
  static constexpr u32 frames_of_a_still = 48;

  explicit ParticleStream(Backend& backend);

  // Trails are kept for the `part` of a picture of the size `whole`. If it `carries_on`, the particles stay where they
  // are, as far as their number and those sizes allow.
  void set(const VelocityGrid& grid, u32 count, Size whole, Box part, bool carries_on);
  bool is_empty() const { return count_ == 0; }
  u32 frames() const { return frames_; }

  // `step` is in sixtieths of a second.
  void move(float step);
  void paint(Canvas canvas, Rgba colour) const;

 private:
  Backend& backend_;
  Buffer<StrokePoint> particles_, velocities_;
  Buffer<u32> trails_;
  u32 count_ = 0, frames_ = 0;
  int columns_ = 0, rows_ = 0;
  double spacing_ = 1;
  Size whole_;
  Box part_{};
};

}  // namespace fieldscope
