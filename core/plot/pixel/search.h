// The search inside one pixel, as a state that takes one evaluation at a time, so that it can pause after any.
#pragma once

#include "core/plot/pixel/sketch.h"

namespace fieldscope {

// A stroke may be this far from its curve, in pixels. The bound is rigorous, and the true distance is far less.
constexpr float stroke_tolerance = 0.1F;

struct SearchRules {
  // False: cover all of the pixel, to find what to draw. True: go deep and stop at the first proof.
  bool is_deep;
  // Halving a side gains nothing if the relation is one comparison that is linear along it.
  bool splits_columns, splits_rows;
};

// Halves the pixel depth first. A box that the plane cannot decide may still be proved by signs of both kinds, found
// in other boxes or at single points.
class PixelSearch {
 public:
  FS_INLINE void begin() {
    *this = {};
    inquiry.sides.most_forks = most_forks;
  }

  // The middle and the size of the box to evaluate next. A point has no size.
  template <class Real>
  FS_INLINE void next_box(SearchRules rules, Real& x, Real& y, CellPoint& size) const {
    size = box_size(rules);
    x = probes_ > 1 ? probes_ % 2 : (Real(column_) + Real(0.5)) * size.x;
    y = probes_ > 1 ? probes_ / 2 % 2 : (Real(row_) + Real(0.5)) * size.y;
    if (probes_ > 0) size = {0, 0};
  }

  // Takes the truth over that box. Returns whether the search goes on.
  template <class Real>
  FS_INLINE bool take(SearchRules rules, const Enclosure<Real>& truth) {
    ++steps_;
    probes_ > 0 ? take_point(rules, truth.flags) : take_box(rules, truth);
    is_proved_ = is_proved_ || inquiry.signs == (Inquiry::negative | Inquiry::positive);
    inquiry.sides.most_forks = probes_ > 0 ? 0 : most_forks;
    if (rules.is_deep && is_proved_) return false;
    // Where not even points can be decided, the numbers are too coarse, and smaller boxes would not help.
    const bool gives_up = noisy_corners_ == 4 || (rules.is_deep && (stuck_ >= most_stuck || steps_ >= most_steps));
    if (gives_up) unknown_area_ = 1;
    return !gives_up && (probes_ > 0 || !is_exhausted_);
  }

  FS_INLINE Proof proof() const {
    return is_proved_ ? Proof::occupied : stuck_ > 0 || unknown_area_ > 0 ? Proof::undecided : Proof::empty;
  }
  FS_INLINE bool has_stroke() const { return proof() != Proof::empty && fit_.weight > 0 && !is_hazy(); }
  FS_INLINE PlotCell cell() const { return {proof(), filled_area_, fit_.stroke(), is_hazy()}; }

  Inquiry inquiry;

 private:
  static constexpr int most_forks = 4, most_stuck = 3, most_steps = 512;
  // In halvings. Once a pixel is proved, only its picture is left to find, which needs fewer.
  static constexpr int proved_depth = 4, shape_depth = 6, deep_depth = 24;
  static constexpr float finest_distance = 0x1p-20F;  // A line known this well has nothing more to give.

  FS_INLINE bool is_hazy() const { return !is_proved_ && unknown_area_ > 0.7F; }

  FS_INLINE static int column_splits(SearchRules rules, int depth) {
    return !rules.splits_rows ? depth : rules.splits_columns ? (depth + 1) / 2 : 0;
  }
  FS_INLINE CellPoint box_size(SearchRules rules) const {
    const int across = column_splits(rules, depth_);
    return {bit_cast<float>((127 - across) << 23), bit_cast<float>((127 - depth_ + across) << 23)};
  }
  // The coordinate that the box's parent was halved in.
  FS_INLINE bool was_column_split(SearchRules rules) const {
    return column_splits(rules, depth_) > column_splits(rules, depth_ - 1);
  }

  FS_INLINE void descend(SearchRules rules) {
    ++depth_;
    was_column_split(rules) ? column_ *= 2 : row_ *= 2;
  }

  FS_INLINE void move_on(SearchRules rules) {
    for (; depth_ > 0; --depth_) {
      const bool in_column = was_column_split(rules);
      if ((in_column ? column_ : row_) % 2 == 0) {
        in_column ? ++column_ : ++row_;
        return;
      }
      in_column ? column_ /= 2 : row_ /= 2;
    }
    is_exhausted_ = true;
  }

  // probes_ is 5 to 2 at the pixel's corners, and 1 at the middle of a box that is stuck.
  FS_INLINE void take_point(SearchRules rules, u32 flags) {
    is_proved_ = is_proved_ || (flags & Truth::everywhere) != 0;
    if (probes_ == 1) move_on(rules);
    if (probes_ > 1 && (flags & (Truth::everywhere | Truth::nowhere)) == 0) ++noisy_corners_;
    probes_ = probes_ > 2 ? probes_ - 1 : 0;
  }

  template <class Real>
  FS_INLINE void take_box(SearchRules rules, const Enclosure<Real>& truth) {
    const bool has_forked = inquiry.sides.forks > 0;
    may_hold_ = may_hold_ || !truth.has(Truth::nowhere);
    may_fail_ = may_fail_ || !truth.has(Truth::everywhere);
    if (may_hold_ && may_fail_) {
      inquiry.sides = {};
    } else if (inquiry.sides.advance()) {
      return;
    }
    const bool is_whole_pixel = depth_ == 0;
    if (may_hold_ && may_fail_) {
      if (is_whole_pixel && !has_forked && truth.has(Truth::witness)) {
        inquiry.watched = truth.flags >> Truth::comparison_shift;
      }
      take_open_box(rules, has_forked ? exactly<Real>(0) : truth);
      if (is_whole_pixel && !is_proved_) probes_ = 5;
    } else {
      is_proved_ = is_proved_ || may_hold_;
      if (may_hold_) filled_area_ += box_size(rules).x * box_size(rules).y;
      move_on(rules);
    }
    may_hold_ = may_fail_ = false;
  }

  template <class Real>
  FS_INLINE void take_open_box(SearchRules rules, const Enclosure<Real>& truth) {
    is_proved_ = is_proved_ || truth.has(Truth::somewhere);
    const CellPoint size = box_size(rules);
    const ZeroLine line(truth);
    const bool is_known =
        truth.has(Truth::sole) && line.is_within(is_proved_ ? stroke_tolerance : finest_distance, size);
    const int last_depth = rules.is_deep ? deep_depth : is_proved_ ? proved_depth : shape_depth;
    if (!is_known && depth_ < last_depth) return descend(rules);

    ++stuck_;
    const bool is_straight = line.is_within(stroke_tolerance, size);
    const Stroke piece = is_straight ? line.stroke() : Stroke{{0.5F, 0.5F}, {0.5F, 0.5F}};
    const auto in_pixel = [&](CellPoint p) { return CellPoint{(column_ + p.x) * size.x, (row_ + p.y) * size.y}; };
    fit_.add({in_pixel(piece.from), in_pixel(piece.to)}, is_straight ? 0.01F : size.x);
    filled_area_ += is_straight ? line.fill() * size.x * size.y : 0;
    unknown_area_ += is_straight ? 0 : size.x * size.y;
    if (is_known || is_proved_) return move_on(rules);
    probes_ = 1;
  }

  StrokeFit fit_;
  float filled_area_, unknown_area_;
  u32 column_, row_;  // Of the box, among those of its size.
  int depth_, probes_, noisy_corners_, stuck_, steps_;
  bool may_hold_, may_fail_;  // Over the sides of the box seen so far.
  bool is_proved_, is_exhausted_;
};

}  // namespace fieldscope
