// Draws a plot's cells: regions, undecided areas, and lines of constant width.
#pragma once

#include "core/math/colour.h"
#include "core/plot/pixel/grid.h"
#include "core/plot/pixel/interpreter.h"

namespace fieldscope {

// Decides which undecided pixels to draw as curve: all but those in or beside a hazy patch five pixels across.
struct PlotOutliner {
  static constexpr int row_length = 256;

  PlotGrid grid;
  const u32* undecided;
  u32 count;

  FS_INLINE void operator()(int column, int row) const {
    const u32 item = row * row_length + column;
    if (item >= count) return;
    int x = 0, y = 0;
    grid.locate(undecided[item], x, y);
    bool is_wide = false;
    for (int place = 0; place < 9 && !is_wide; ++place)
      is_wide = is_patch(x + place % 3 * 3 - 3, y + place / 3 * 3 - 3);
    grid.show_stroke(undecided[item], !is_wide);
  }

  FS_INLINE bool is_hazy(int x, int y) const {
    return grid.cell_at(clamped(x, 0, grid.width - 1), clamped(y, 0, grid.height - 1)).is_hazy();
  }
  FS_INLINE bool is_patch(int x, int y) const {
    return grid.holds(x, y) && is_hazy(x, y) && is_hazy(x - 2, y) && is_hazy(x + 2, y) && is_hazy(x, y - 2) &&
           is_hazy(x, y + 2);
  }
};

// A pixel's coverage by the line comes from its distance to the nearest stroke, so lines have round ends and joins,
// and an isolated point is a dot.
struct PlotPainter {
  static constexpr float region_opacity = 0.28F, pending_opacity = 0.2F;

  PlotGrid grid;
  Canvas canvas;
  Rgba colour;
  float half_width;
  bool is_finished;      // Undecided pixels that have no stroke will stay so.
  float dash_x, dash_y;  // Where some dash lies. It moves with the plane, so that a poster's tiles agree.
  float dash_period, dash_share;
  bool tints_gaps;
  bool is_mask;  // Its regions are solid.

  // How many pixels away a stroke can touch a pixel from.
  FS_INLINE int reach() const { return int(ceilf(half_width)); }

  FS_INLINE bool is_blank(int tile_x, int tile_y) const {
    const int around = divide_up(reach(), PlotTile::side);
    for (int row = greater(tile_y - around, 0); row <= lesser(tile_y + around, grid.tile_rows() - 1); ++row) {
      for (int column = greater(tile_x - around, 0); column <= lesser(tile_x + around, grid.tile_columns() - 1);
           ++column) {
        if (grid.tiles[row * grid.tile_columns() + column].whole.proof() != Proof::empty) return false;
      }
    }
    return true;
  }

  FS_INLINE void operator()(int x, int y) const {
    const PlotTile& tile = grid.tiles[grid.tile_number(x, y)];
    const PlotCell cell = grid.cell_at(x, y);
    const bool is_tinted = cell.is_hazy() && (tile.strokes >> PlotGrid::place_in_tile(x, y)) % 2 == 0;
    const Nearest nearest = nearest_strokes(x, y);
    const float line = coverage(nearest.ink);
    // The region's tint goes on through the gaps, so that one too thin to show beside its boundary is still seen.
    const float tinted =
        tints_gaps && nearest.ink > nearest.path ? greater(cell.fill(), coverage(nearest.path)) : cell.fill();
    const float area = is_mask ? tinted : tinted * region_opacity + (is_tinted && !is_finished ? pending_opacity : 0);
    if (is_tinted && is_finished) {
      // Amber stripes, which no layer's colour can be mistaken for.
      blend(canvas.at(x, y), {240, 160, 30, 255}, (x + y) % 8 < 3 ? 0.55F : 0.2F);
    }
    blend(canvas.at(x, y), colour, (line + area - line * area) * colour.a / 255);
  }

  // Blends the stored values, not light, so that a line looks as wide and a region as faint on dark as on white.
  FS_INLINE static void blend(Rgba& pixel, Rgba over, float opacity) {
    if (opacity <= 0) return;
    const Rgba under = pixel;
    const auto mixed = [=](u8 from, u8 to) { return u8(fmaf(float(to - from), opacity, from + 0.5F)); };
    pixel = {mixed(under.r, over.r), mixed(under.g, over.g), mixed(under.b, over.b), mixed(under.a, 255)};
  }

  FS_INLINE float coverage(float squared_distance) const {
    return clamped(half_width + 0.5F - sqrtf(squared_distance), 0.0F, lesser(2 * half_width, 1.0F));
  }

  // Squared distances to the line, and to the parts of it that are not gaps.
  struct Nearest {
    float path = 1e9F, ink = 1e9F;
  };

  // How far a place along a dashed line is from the nearest dash, not counting its round ends.
  FS_INLINE float distance_to_dash(float along) const {
    const float turns = along * (1 / dash_period);
    return greater(fabsf(turns - rintf(turns)) - dash_share / 2, 0.0F) * dash_period;
  }

  // Takes in the stroke of a cell that is `side` pixels wide. The pixel (x, y) is `across` and `down` from its corner.
  FS_INLINE void approach(Nearest& nearest, PlotCell cell, float side, int across, int down, int x, int y) const {
    const CellPoint offset = offset_from(cell.stroke(), (across + 0.5F) / side, (down + 0.5F) / side);
    const float path = (offset.x * offset.x + offset.y * offset.y) * side * side;
    float gap = 0;
    if (cell.pen() != Pen::solid && cell.pen() != Pen::hazy)
      gap = distance_to_dash(cell.pen() == Pen::dashed_level ? x - offset.x * side - dash_x
                                                             : y - offset.y * side - dash_y);
    nearest = {lesser(nearest.path, path), lesser(nearest.ink, path + gap * gap)};
  }

  // From the nearest point of the stroke to (x, y).
  FS_INLINE static CellPoint offset_from(Stroke stroke, float x, float y) {
    const float dx = stroke.to.x - stroke.from.x, dy = stroke.to.y - stroke.from.y;
    const float px = x - stroke.from.x, py = y - stroke.from.y;
    const float along = clamped((px * dx + py * dy) / (dx * dx + dy * dy + 1e-9F), 0.0F, 1.0F);
    return {px - along * dx, py - along * dy};
  }

  // The pixels of a tile that are within reach of (x, y), which is measured from its corner.
  FS_INLINE u64 window(int x, int y) const {
    constexpr int last = PlotTile::side - 1;
    const u64 row = (0xFFU << greater(x - reach(), 0)) & (0xFFU >> greater(last - x - reach(), 0));
    return row * 0x0101010101010101ULL & (~0ULL << 8 * greater(y - reach(), 0)) &
           (~0ULL >> 8 * greater(last - y - reach(), 0));
  }

  FS_INLINE Nearest nearest_strokes(int x, int y) const {
    constexpr u32 side = PlotTile::side;
    const u32 left = greater(x - reach(), 0), right = lesser(x + reach(), grid.width - 1);
    const u32 top = greater(y - reach(), 0), bottom = lesser(y + reach(), grid.height - 1);
    const float covered = half_width > 0.5F ? (half_width - 0.5F) * (half_width - 0.5F) : 0;
    Nearest nearest;
    for (u32 row = top / side; row <= bottom / side; ++row) {
      for (u32 column = left / side; column <= right / side; ++column) {
        const PlotTile tile = grid.tiles[row * grid.tile_columns() + column];
        if (tile.whole.proof() != Proof::undecided) continue;
        const int dx = x - int(column * side), dy = y - int(row * side);
        if (tile.cells_end == 0) {
          if (!tile.whole.is_hazy()) approach(nearest, tile.whole, side, dx, dy, x, y);
          continue;
        }
        for (u64 strokes = tile.strokes & window(dx, dy); strokes != 0 && nearest.ink > covered;
             strokes &= strokes - 1) {
          const int place = lowest_set_bit(strokes);
          const PlotCell cell = grid.cells[tile.cells_end - PlotTile::pixels + place];
          approach(nearest, cell, 1, dx - place % PlotTile::side, dy - place / PlotTile::side, x, y);
        }
      }
    }
    return nearest;
  }
};

}  // namespace fieldscope
