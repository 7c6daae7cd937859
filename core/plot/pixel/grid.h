// Where a plot's results are kept: a record for each 8x8 tile, and a cell for each pixel of the tiles that need them.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

// In a pixel or a tile, from (0, 0) at its top left corner to (1, 1).
struct CellPoint {
  float x, y;
};

struct Stroke {
  CellPoint from, to;
};

enum class Proof : u32 { empty, occupied, undecided };

// How a cell's stroke is drawn.
enum class Pen : u32 {
  solid,
  hazy,           // Undecided over most of its area, so that the stroke says little.
  dashed_level,   // Its dashes go by the column.
  dashed_upright  // By the row.
};

// What is known of a pixel or a tile, and what to draw in it.
class PlotCell {
 public:
  PlotCell() = default;
  FS_INLINE PlotCell(Proof proof, float fill, Stroke stroke = {}, Pen pen = Pen::solid)
      : bits_(u32(proof) | u32(pen) << 2 | pack(fill, 4, 15) | pack(stroke.from.x, 8) | pack(stroke.from.y, 14) |
              pack(stroke.to.x, 20) | pack(stroke.to.y, 26)) {}

  FS_INLINE Proof proof() const { return Proof(bits_ % 4); }
  FS_INLINE Pen pen() const { return Pen(bits_ / 4 % 4); }
  FS_INLINE bool is_hazy() const { return pen() == Pen::hazy; }
  // The share of the area that a region covers.
  FS_INLINE float fill() const { return unpack(4, 15); }
  FS_INLINE Stroke stroke() const { return {{unpack(8), unpack(14)}, {unpack(20), unpack(26)}}; }

 private:
  FS_INLINE static u32 pack(float share, int shift, u32 levels = 63) {
    return u32(fmaf(fminf(fmaxf(share, 0), 1), float(levels), 0.5F)) << shift;
  }
  FS_INLINE float unpack(int shift, u32 levels = 63) const { return float(bits_ >> shift & levels) * (1.0F / levels); }

  u32 bits_;
};

// All zero bytes mean an empty tile.
struct alignas(16) PlotTile {
  static constexpr int side = 8, pixels = side * side;

  u64 strokes;     // The pixels whose strokes are to be drawn, row by row.
  u32 cells_end;   // One past its cells; 0 until they are all written.
  PlotCell whole;  // Stands for them until then. Occupied means full.
};

struct PlotGrid {
  static constexpr int block_side = PlotTile::side * PlotTile::side;

  PlotTile* tiles;
  PlotCell* cells;
  u32* open_tiles;  // The tiles that have cells, in the order of their cells.
  int width, height;

  FS_INLINE int tile_columns() const { return divide_up(width, PlotTile::side); }
  FS_INLINE int tile_rows() const { return divide_up(height, PlotTile::side); }
  FS_INLINE int block_columns() const { return divide_up(width, block_side); }
  FS_INLINE int block_rows() const { return divide_up(height, block_side); }
  FS_INLINE bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  FS_INLINE u32 tile_number(u32 x, u32 y) const { return y / PlotTile::side * tile_columns() + x / PlotTile::side; }
  FS_INLINE static u32 place_in_tile(u32 x, u32 y) { return y % PlotTile::side * PlotTile::side + x % PlotTile::side; }

  FS_INLINE static PlotCell cell_in(const PlotTile& tile, const PlotCell* cells, int x, int y) {
    return tile.cells_end == 0 ? tile.whole : cells[tile.cells_end - PlotTile::pixels + place_in_tile(x, y)];
  }
  FS_INLINE PlotCell cell_at(int x, int y) const { return cell_in(tiles[tile_number(x, y)], cells, x, y); }

  FS_INLINE void locate(u32 cell, int& x, int& y) const {
    const u32 tile = open_tiles[cell / PlotTile::pixels];
    x = tile % tile_columns() * PlotTile::side + cell % PlotTile::side;
    y = tile / tile_columns() * PlotTile::side + cell % PlotTile::pixels / PlotTile::side;
  }

  FS_INLINE void show_stroke(u32 cell, bool is_shown) const;
};

// Adds to a counter that other lanes add to, and returns what it held.
FS_INLINE void raise_shared_flag(u32* flag) {
#if defined(__CUDA_ARCH__)
  *flag = 1;
#elif !defined(__CUDACC_RTC__)
  if (__atomic_load_n(flag, __ATOMIC_RELAXED) == 0) __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
#endif
}

FS_INLINE u32 shared_add(u32* counter, u32 amount) {
#if defined(__CUDA_ARCH__)
  return atomicAdd(counter, amount);
#elif !defined(__CUDACC_RTC__)
  return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
#endif
}

FS_INLINE void set_shared_bit(u64* words, u32 bit, bool value) {
  u64* word = words + bit / 64;
  const u64 mask = 1ULL << bit % 64;
#if defined(__CUDA_ARCH__)
  value ? atomicOr(word, mask) : atomicAnd(word, ~mask);
#elif !defined(__CUDACC_RTC__)
  value ? __atomic_fetch_or(word, mask, __ATOMIC_RELAXED) : __atomic_fetch_and(word, ~mask, __ATOMIC_RELAXED);
#endif
}

FS_INLINE void PlotGrid::show_stroke(u32 cell, bool is_shown) const {
  set_shared_bit(&tiles[open_tiles[cell / PlotTile::pixels]].strokes, cell % PlotTile::pixels, is_shown);
}

}  // namespace fieldscope
