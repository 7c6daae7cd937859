// Turns planes into the short strokes that lines are drawn from. Nothing here needs to be rigorous.
#pragma once

#include "core/plot/pixel/grid.h"
#include "core/plot/pixel/truth.h"

namespace fieldscope {

// For a line that goes this far across and down. The pen changes at a slope that no one types, since a line at just
// that slope would waver between the two.
FS_INLINE Pen dashed_along(float across, float down) {
  return fabsf(down) < 1.0937F * fabsf(across) ? Pen::dashed_level : Pen::dashed_upright;
}

// A truth in few words: its flags, and the zero line of its plane, scaled so that floats can hold it.
class ZeroLine {
 public:
  template <class Real>
  FS_INLINE explicit ZeroLine(const Enclosure<Real>& truth, bool is_dashed = false)
      : flags_(truth.flags | (is_dashed ? u32(Truth::excluded) : 0U)) {
    if (!truth.has(Truth::witness) || !(2 * truth.slack < truth.tilt())) return;
    const Real scale = 1 / truth.tilt();
    mid_ = float(truth.mid * scale);
    du_ = float(truth.du * scale);
    dv_ = float(truth.dv * scale);
    slack_ = float(truth.slack * scale);
  }

  // Of the truth.
  FS_INLINE bool has(u32 flag) const { return (flags_ & flag) != 0; }
  FS_INLINE u32 comparison() const { return flags_ >> Truth::comparison_shift; }
  // All that one side of a fork says of the box.
  FS_INLINE ZeroLine without_plane() const { return ZeroLine(exactly<float>(0, flags_ & Truth::excluded)); }

  // Whether the curve surely keeps within `distance` of the line, in a box of this size.
  FS_INLINE bool is_within(float distance, CellPoint size) const {
    return slack_ * size.x * size.y < 2 * distance * greater(fabsf(du_) * size.y, fabsf(dv_) * size.x);
  }

  // Roughly, the share of the box that the region covers.
  FS_INLINE float fill() const { return has(Truth::region) ? clamped(0.5F - mid_ / 2, 0.0F, 1.0F) : 0; }

  // The part of the line in the box, or the place where it comes nearest.
  FS_INLINE Stroke stroke() const { return {end(-1), end(1)}; }

  FS_INLINE Pen pen(CellPoint size) const {
    return has(Truth::excluded) ? dashed_along(dv_ * size.x, du_ * size.y) : Pen::solid;
  }

 private:
  FS_INLINE CellPoint end(float along) const {
    constexpr float edge = 1.02F;  // A line that runs along an edge must not fall off it by rounding.
    const bool is_level = fabsf(dv_) >= fabsf(du_);
    const float major = is_level ? dv_ : du_, minor = is_level ? du_ : dv_;
    float across = -(mid_ + minor * along) / major;
    if (fabsf(across) > edge) {
      across = across > 0 ? 1 : -1;
      if (minor != 0) along = clamped(-(mid_ + major * across) / minor, -1.0F, 1.0F);
    }
    return {(is_level ? along : across) / 2 + 0.5F, (is_level ? across : along) / 2 + 0.5F};
  }

  float mid_ = 0, du_ = 0, dv_ = 0, slack_ = 1;
  u32 flags_;
};

// Fits one stroke to the pieces of graph found in a pixel, by their first and second moments.
struct StrokeFit {
  float weight, x, y, xx, xy, yy;

  FS_INLINE void add(Stroke piece, float least_weight) {
    const float dx = piece.to.x - piece.from.x, dy = piece.to.y - piece.from.y;
    const float mx = piece.from.x + dx / 2, my = piece.from.y + dy / 2;
    const float share = greater(sqrtf(dx * dx + dy * dy), least_weight);
    weight += share;
    x += share * mx;
    y += share * my;
    xx += share * (mx * mx + dx * dx / 12);
    xy += share * (mx * my + dx * dy / 12);
    yy += share * (my * my + dy * dy / 12);
  }

  FS_INLINE Stroke stroke() const {
    if (weight == 0) return {{0.5F, 0.5F}, {0.5F, 0.5F}};
    const float mx = x / weight, my = y / weight;
    // A segment with half-extent (dx, dy) has xx - yy + 2i xy = (dx + i dy)^2 / 3 about its middle.
    const float re = 3 * ((xx - yy) / weight - mx * mx + my * my), im = 6 * (xy / weight - mx * my);
    const float length = sqrtf(re * re + im * im);
    const float dx = sqrtf(greater(length + re, 0.0F) / 2), dy = copysignf(sqrtf(greater(length - re, 0.0F) / 2), im);
    return {{mx - dx, my - dy}, {mx + dx, my + dy}};
  }
};

}  // namespace fieldscope
