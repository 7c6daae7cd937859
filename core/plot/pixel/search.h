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
    state_.sides.most_forks = most_forks;
  }

  // What to evaluate next.
  FS_INLINE SearchBox wanted() const { return box_; }

  // Guess 0 is what is wanted. Later ones may be wanted soon: the corners to come, then the boxes round this one, the
  // larger first. Near the last depth of an unproved pixel, they are those of one ancestor with their middles, and
  // then the boxes that come after that ancestor.
  FS_INLINE SearchBox guess(SearchRules rules, u32 number) const {
    SearchBox box = box_;
    if (number == 0) return box;
    const int place = (box.is_corner() ? box.place : SearchBox::middle) + int(number);
    const bool is_first = box.depth == 0 && !box.is_point();
    if (box.is_corner() || is_first) {
      if (place <= SearchBox::bottom_left) return {box.column, box.row, box.depth, SearchBox::Place(place)};
      number = place - SearchBox::bottom_left;
    }
    constexpr int levels = 3;
    constexpr u32 leaves = 1U << levels;
    const int last = rules.is_deep ? deep_depth : shape_depth;
    const bool is_low = box.depth > (is_proved_ ? proved_depth : last - levels);
    box.place = SearchBox::whole;
    const int top = is_low ? last - levels : is_proved_ ? 0 : greater(box.depth - 1, 0);
    while (box.depth > top) box.ascend(rules);
    const u32 path = number + 1;
    if (!is_low || path < 3 * leaves) {
      const bool is_middle = is_low && path >= 2 * leaves;
      box.descend_along(rules, is_middle ? path - leaves : path);
      if (is_middle) box.place = SearchBox::middle;
      return box;
    }
    for (u32 up = 3 * leaves; up <= path && box.depth > 0; ++up) box.ascend(rules);
    box.descend(rules, 1);
    return box;
  }

  // Until the whole pixel has shown which comparison to watch, guesses watch the first, which is usually the only one.
  FS_INLINE EvaluationState state_for(SearchBox box) const {
    if (box == box_) return {state_.watched, 0, state_.sides};
    return {steps_ == 0 ? 1 : state_.watched, 0, {u8(box.is_point() ? 0 : most_forks)}};
  }
  // Whether a guess that was made for the wanted box was asked the right thing.
  FS_INLINE bool can_take(EvaluationState noticed) const {
    return state_.sides.choices == 0 && (is_proved_ || state_.watched == 0 || noticed.watched == state_.watched);
  }

  // Takes the truth over the wanted box, and what was noticed there. Returns whether the search goes on.
  FS_INLINE bool take(SearchRules rules, const ZeroLine& truth, EvaluationState noticed) {
    if (noticed.watched == state_.watched) state_.signs |= noticed.signs;
    state_.sides = noticed.sides;
    ++steps_;
    box_.is_point() ? take_point(rules, truth) : take_box(rules, truth);
    is_proved_ = is_proved_ || state_.signs == (EvaluationState::negative | EvaluationState::positive);
    if (is_proved_ && box_.is_corner()) box_.place = SearchBox::whole;
    state_.sides.most_forks = box_.is_point() ? 0 : most_forks;
    if (rules.is_deep && is_proved_) return false;
    // Where not even points can be decided, the numbers are too coarse, and smaller boxes would not help.
    const bool gives_up = noisy_corners_ == 4 || (rules.is_deep && (stuck_ >= most_stuck || steps_ >= most_steps));
    if (gives_up) unknown_area_ = 1;
    return !gives_up && (box_.is_point() || !is_exhausted_);
  }

  FS_INLINE Proof proof() const {
    return is_proved_ ? Proof::occupied : stuck_ > 0 || unknown_area_ > 0 ? Proof::undecided : Proof::empty;
  }
  FS_INLINE bool has_stroke() const { return proof() != Proof::empty && fit_.weight > 0 && !is_hazy(); }
  FS_INLINE PlotCell cell() const { return {proof(), filled_area_, fit_.stroke(), pen()}; }

 private:
  static constexpr int most_forks = 4, most_stuck = 3, most_steps = 512;
  // In halvings. Once a pixel is proved, only its picture is left to find, which needs fewer.
  static constexpr int proved_depth = 4, shape_depth = 6, deep_depth = 24;
  static constexpr float finest_distance = 0x1p-20F;  // A line known this well has nothing more to give.

  FS_INLINE int last_depth(SearchRules rules) const {
    return rules.is_deep ? deep_depth : is_proved_ ? proved_depth : shape_depth;
  }
  FS_INLINE bool is_hazy() const { return !is_proved_ && unknown_area_ > 0.7F; }

  FS_INLINE Pen pen() const {
    if (is_hazy()) return Pen::hazy;
    if (has_solid_piece_ || straight_pen_ != Pen::solid) return has_solid_piece_ ? Pen::solid : straight_pen_;
    const Stroke stroke = fit_.stroke();
    return dashed_along(stroke.to.x - stroke.from.x, stroke.to.y - stroke.from.y);
  }

  FS_INLINE void move_on(SearchRules rules) {
    while (box_.depth > 0) {
      if (box_.ascend(rules) == 0) return box_.descend(rules, 1);
    }
    is_exhausted_ = true;
  }

  FS_INLINE void take_point(SearchRules rules, const ZeroLine& truth) {
    is_proved_ = is_proved_ || truth.has(Truth::everywhere);
    const bool has_next = box_.is_corner() && box_.place != SearchBox::bottom_left;
    if (!box_.is_corner()) move_on(rules);
    if (box_.is_corner() && !truth.has(Truth::everywhere | Truth::nowhere)) ++noisy_corners_;
    box_.place = has_next ? SearchBox::Place(box_.place + 1) : SearchBox::whole;
  }

  FS_INLINE void take_box(SearchRules rules, const ZeroLine& truth) {
    const bool has_forked = state_.sides.forks > 0;
    may_hold_ = may_hold_ || !truth.has(Truth::nowhere);
    may_fail_ = may_fail_ || !truth.has(Truth::everywhere);
    if (may_hold_ && may_fail_) {
      state_.sides = {};
    } else if (state_.sides.advance()) {
      return;
    }
    const bool is_whole_pixel = box_.depth == 0;
    if (may_hold_ && may_fail_) {
      if (is_whole_pixel && !has_forked && truth.has(Truth::witness)) {
        state_.watched = truth.comparison();
      }
      take_open_box(rules, has_forked ? truth.without_plane() : truth);
      if (is_whole_pixel && !is_proved_) box_.place = SearchBox::top_left;
    } else {
      is_proved_ = is_proved_ || may_hold_;
      if (may_hold_) filled_area_ += box_.size(rules).x * box_.size(rules).y;
      move_on(rules);
    }
    may_hold_ = may_fail_ = false;
  }

  FS_INLINE void take_open_box(SearchRules rules, const ZeroLine& truth) {
    is_proved_ = is_proved_ || truth.has(Truth::somewhere);
    const CellPoint size = box_.size(rules);
    const bool is_known =
        truth.has(Truth::sole) && truth.is_within(is_proved_ ? stroke_tolerance : finest_distance, size);
    if (!is_known && box_.depth < last_depth(rules)) return box_.descend(rules, 0);

    ++stuck_;
    const bool is_straight = truth.is_within(stroke_tolerance, size);
    const Stroke piece = is_straight ? truth.stroke() : Stroke{{0.5F, 0.5F}, {0.5F, 0.5F}};
    const auto in_pixel = [&](CellPoint p) {
      return CellPoint{(box_.column + p.x) * size.x, (box_.row + p.y) * size.y};
    };
    fit_.add({in_pixel(piece.from), in_pixel(piece.to)}, is_straight ? 0.01F : size.x);
    // What turns within a pixel may be a speck, which a gap between dashes would hide.
    const bool turns =
        is_straight ? straight_pen_ != Pen::solid && straight_pen_ != truth.pen(size) : truth.has(Truth::witness);
    has_solid_piece_ = has_solid_piece_ || turns || !truth.has(Truth::excluded);
    if (is_straight) straight_pen_ = truth.pen(size);
    filled_area_ += is_straight ? truth.fill() * size.x * size.y : 0;
    unknown_area_ += is_straight ? 0 : size.x * size.y;
    if (is_known || is_proved_) return move_on(rules);
    box_.place = SearchBox::middle;
  }

  StrokeFit fit_;
  float filled_area_, unknown_area_;
  EvaluationState state_;
  SearchBox box_;
  int noisy_corners_, stuck_, steps_;
  bool may_hold_, may_fail_;  // Over the sides of the box seen so far.
  bool is_proved_, is_exhausted_, has_solid_piece_;
  Pen straight_pen_;  // Of the last straight piece.
};

}  // namespace fieldscope
