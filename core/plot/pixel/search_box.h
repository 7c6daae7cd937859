// The parts into which a search halves a pixel.
#pragma once

#include "core/plot/pixel/grid.h"

namespace fieldscope {

struct SearchRules {
  // False: cover all of the pixel, to find what to draw. True: go deep and stop at the first proof.
  bool is_deep;
  // Halving a side gains nothing if the relation is one comparison that is linear along it.
  bool splits_columns, splits_rows;
  bool is_dashed;  // Every line is drawn as a strict inequality's boundary is.
};

// A part of a pixel, made by halving it `depth` times; or a point of it.
struct SearchBox {
  // The corners are the pixel's, and are looked at in this order: two opposite ones are likeliest to differ in sign.
  enum Place : int { whole, middle, top_left, bottom_right, top_right, bottom_left };

  u32 column, row;  // Among the boxes of its size.
  int depth;
  Place place;

  FS_INLINE bool is_point() const { return place != whole; }
  FS_INLINE bool is_corner() const { return place >= top_left; }

  FS_INLINE bool operator==(const SearchBox& other) const {
    return column == other.column && row == other.row && depth == other.depth && place == other.place;
  }

  FS_INLINE CellPoint size(SearchRules rules) const {
    const int across = column_splits(rules, depth);
    return {bit_cast<float>((127 - across) << 23), bit_cast<float>((127 - depth + across) << 23)};
  }

  // Its middle and its extent. A point has none.
  template <class Real>
  FS_INLINE void locate(SearchRules rules, Real& x, Real& y, CellPoint& extent) const {
    extent = size(rules);
    x = is_corner() ? place == top_right || place == bottom_right : (Real(column) + Real(0.5)) * extent.x;
    y = is_corner() ? place == bottom_left || place == bottom_right : (Real(row) + Real(0.5)) * extent.y;
    if (is_point()) extent = {0, 0};
  }

  FS_INLINE void descend(SearchRules rules, u32 half) {
    ++depth;
    was_column_split(rules) ? column = 2 * column + half : row = 2 * row + half;
  }

  // The bits of `path` after its leading one choose the halves.
  FS_INLINE void descend_along(SearchRules rules, u32 path) {
    int level = 0;
    while (path >> level > 1) ++level;
    while (level-- > 0) descend(rules, (path >> level) % 2);
  }

  // Returns which half of its parent it was.
  FS_INLINE u32 ascend(SearchRules rules) {
    const bool in_column = was_column_split(rules);
    const u32 half = (in_column ? column : row) % 2;
    in_column ? column /= 2 : row /= 2;
    --depth;
    return half;
  }

 private:
  FS_INLINE static int column_splits(SearchRules rules, int depth) {
    return !rules.splits_rows ? depth : rules.splits_columns ? (depth + 1) / 2 : 0;
  }
  // The coordinate that the box's parent was halved in.
  FS_INLINE bool was_column_split(SearchRules rules) const {
    return column_splits(rules, depth) > column_splits(rules, depth - 1);
  }
};

}  // namespace fieldscope
