// The search inside one pixel, as a state that takes one evaluation at a time, so that it can pause after any.
#pragma once

#include "core/plot/pixel/search_box.h"
#include "core/plot/pixel/sketch.h"

namespace fieldscope {

// A stroke may be this far from its curve, in pixels. The bound is rigorous, and the true distance is far less.
constexpr float stroke_tolerance = 0.1F;

// Halves the pixel depth first. A box that the plane cannot decide may still be proved by signs of both kinds, found
// in other boxes or at single points.
class PixelSearch {
 public:
  FS_INLINE void begin() {
    *this = {};
    inquiry_.sides.most_forks = most_forks;
  }

  // What to evaluate next.
  FS_INLINE SearchBox wanted() const { return box_; }

  // Guess 0 is what is wanted. Later ones may be wanted soon: the corners to come, then the boxes round this one, the
  // larger first.
  FS_INLINE SearchBox guess(SearchRules rules, u32 number) const {
    SearchBox box = box_;
    const u32 corners = greater(box.probe - 1, 1);
    if (number < corners) return {box.column, box.row, box.depth, box.probe - int(number)};
    if (box.depth == 0) return box;
    box.probe = 0;
    box.ascend(rules);
    const u32 path = number - corners + 2;  // The bits after its leading one choose the halves.
    int level = 0;
    while (path >> level > 1) ++level;
    while (level-- > 0) box.descend(rules, (path >> level) % 2);
    return box;
  }

  FS_INLINE Inquiry inquiry_for(SearchBox box) const {
    return box == box_ ? inquiry_ : Inquiry{inquiry_.watched, 0, {u8(box.probe > 0 ? 0 : most_forks)}};
  }
  // Whether a guess that was made for the wanted box was asked the right thing.
  FS_INLINE bool is_at_first_side() const { return inquiry_.sides.choices == 0; }

  // Takes the truth over the wanted box, and what was noticed there. Returns whether the search goes on.
  template <class Real>
  FS_INLINE bool take(SearchRules rules, const Enclosure<Real>& truth, Inquiry noticed) {
    inquiry_.signs |= noticed.signs;
    inquiry_.sides = noticed.sides;
    ++steps_;
    box_.probe > 0 ? take_point(rules, truth.flags) : take_box(rules, truth);
    is_proved_ = is_proved_ || inquiry_.signs == (Inquiry::negative | Inquiry::positive);
    inquiry_.sides.most_forks = box_.probe > 0 ? 0 : most_forks;
    if (rules.is_deep && is_proved_) return false;
    // Where not even points can be decided, the numbers are too coarse, and smaller boxes would not help.
    const bool gives_up = noisy_corners_ == 4 || (rules.is_deep && (stuck_ >= most_stuck || steps_ >= most_steps));
    if (gives_up) unknown_area_ = 1;
    return !gives_up && (box_.probe > 0 || !is_exhausted_);
  }

  FS_INLINE Proof proof() const {
    return is_proved_ ? Proof::occupied : stuck_ > 0 || unknown_area_ > 0 ? Proof::undecided : Proof::empty;
  }
  FS_INLINE bool has_stroke() const { return proof() != Proof::empty && fit_.weight > 0 && !is_hazy(); }
  FS_INLINE PlotCell cell() const { return {proof(), filled_area_, fit_.stroke(), is_hazy()}; }

 private:
  static constexpr int most_forks = 4, most_stuck = 3, most_steps = 512;
  // In halvings. Once a pixel is proved, only its picture is left to find, which needs fewer.
  static constexpr int proved_depth = 4, shape_depth = 6, deep_depth = 24;
  static constexpr float finest_distance = 0x1p-20F;  // A line known this well has nothing more to give.

  FS_INLINE bool is_hazy() const { return !is_proved_ && unknown_area_ > 0.7F; }

  FS_INLINE void move_on(SearchRules rules) {
    while (box_.depth > 0) {
      if (box_.ascend(rules) == 0) return box_.descend(rules, 1);
    }
    is_exhausted_ = true;
  }

  FS_INLINE void take_point(SearchRules rules, u32 flags) {
    is_proved_ = is_proved_ || (flags & Truth::everywhere) != 0;
    if (box_.probe == 1) move_on(rules);
    if (box_.probe > 1 && (flags & (Truth::everywhere | Truth::nowhere)) == 0) ++noisy_corners_;
    box_.probe = box_.probe > 2 ? box_.probe - 1 : 0;
  }

  template <class Real>
  FS_INLINE void take_box(SearchRules rules, const Enclosure<Real>& truth) {
    const bool has_forked = inquiry_.sides.forks > 0;
    may_hold_ = may_hold_ || !truth.has(Truth::nowhere);
    may_fail_ = may_fail_ || !truth.has(Truth::everywhere);
    if (may_hold_ && may_fail_) {
      inquiry_.sides = {};
    } else if (inquiry_.sides.advance()) {
      return;
    }
    const bool is_whole_pixel = box_.depth == 0;
    if (may_hold_ && may_fail_) {
      if (is_whole_pixel && !has_forked && truth.has(Truth::witness)) {
        inquiry_.watched = truth.flags >> Truth::comparison_shift;
      }
      take_open_box(rules, has_forked ? exactly<Real>(0) : truth);
      if (is_whole_pixel && !is_proved_) box_.probe = 5;
    } else {
      is_proved_ = is_proved_ || may_hold_;
      if (may_hold_) filled_area_ += box_.size(rules).x * box_.size(rules).y;
      move_on(rules);
    }
    may_hold_ = may_fail_ = false;
  }

  template <class Real>
  FS_INLINE void take_open_box(SearchRules rules, const Enclosure<Real>& truth) {
    is_proved_ = is_proved_ || truth.has(Truth::somewhere);
    const CellPoint size = box_.size(rules);
    const ZeroLine line(truth);
    const bool is_known =
        truth.has(Truth::sole) && line.is_within(is_proved_ ? stroke_tolerance : finest_distance, size);
    const int last_depth = rules.is_deep ? deep_depth : is_proved_ ? proved_depth : shape_depth;
    if (!is_known && box_.depth < last_depth) return box_.descend(rules, 0);

    ++stuck_;
    const bool is_straight = line.is_within(stroke_tolerance, size);
    const Stroke piece = is_straight ? line.stroke() : Stroke{{0.5F, 0.5F}, {0.5F, 0.5F}};
    const auto in_pixel = [&](CellPoint p) {
      return CellPoint{(box_.column + p.x) * size.x, (box_.row + p.y) * size.y};
    };
    fit_.add({in_pixel(piece.from), in_pixel(piece.to)}, is_straight ? 0.01F : size.x);
    filled_area_ += is_straight ? line.fill() * size.x * size.y : 0;
    unknown_area_ += is_straight ? 0 : size.x * size.y;
    if (is_known || is_proved_) return move_on(rules);
    box_.probe = 1;
  }

  StrokeFit fit_;
  float filled_area_, unknown_area_;
  Inquiry inquiry_;
  SearchBox box_;
  int noisy_corners_, stuck_, steps_;
  bool may_hold_, may_fail_;  // Over the sides of the box seen so far.
  bool is_proved_, is_exhausted_;
};

}  // namespace fieldscope
