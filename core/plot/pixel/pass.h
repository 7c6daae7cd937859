// One pass over a queue of boxes: the loop that every CPU thread and GPU lane runs, whatever evaluates the relation.
#pragma once

#include "core/plot/pixel/interpreter.h"
#include "core/plot/pixel/search.h"
#include "core/plot/pixel/team.h"

namespace fieldscope {

enum class PlotStage : u8 {
  terms,   // Each term of a large formula in each 64x64 block, to find those that matter there.
  blocks,  // Each block; queues the open ones.
  tiles,   // Each tile of those; queues the open ones.
  pixels,  // Each pixel of those; queues the ones that are not both proved and straight.
  search,  // Inside each queued pixel; queues those left undecided.
};

// One of the plane's coordinates, at an offset in pixels from the middle of the picture.
template <class Real>
struct PlotAxis {
  Interval<Real> centre, per_column, per_row;

  FS_INLINE Enclosure<Real> over(Real column, Real row, Real half_width, Real half_height) const {
    Interval<Real> range = centre;
    if (!per_column.is_exactly(0))
      range = range + per_column * Interval<Real>{column - half_width, column + half_width};
    if (!per_row.is_exactly(0)) range = range + per_row * Interval<Real>{row - half_height, row + half_height};
    const Real columns = fabs(column) + half_width, rows = fabs(row) + half_height;
    const Real slack = centre.width() + per_column.width() * columns + per_row.width() * rows +
                       rounding_error(fabs(centre.lo) + fabs(per_column.lo) * columns + fabs(per_row.lo) * rows);
    return settled<Real>({range, fma(per_row.lo, row, fma(per_column.lo, column, centre.lo)),
                          per_column.lo * half_width, per_row.lo * half_height, slack, 0});
  }
};

// All zero until the pass begins.
struct PassCounters {
  u32 has_begun, count;
  u32 claimed;    // Items handed out. It overshoots the count.
  u32 queued;     // Items passed on.
  u32 has_point;  // Some item was proved to hold a point of the graph.
  u32 hazy;       // Those of them that a search found no stroke for.
  u32 paused;     // Lanes that ran out of time with items in hand.

  FS_INLINE bool is_complete() const { return has_begun != 0 && claimed >= count && paused == 0; }
};

// What a lane has in hand, which it keeps from one launch to the next.
struct PausedLane {
  u32 serial;  // Of the pass; anything else is stale.
  u32 item, end;
  bool is_searching, is_evaluating;
  PlotTrace trace;
  PixelSearch search;
};

// A pass does nothing until the one before it is complete, so several can be queued without waiting for any.
template <class Real>
struct PlotPass {
  PlotStage stage;
  SearchRules rules;
  bool in_warps;  // Each item goes to a warp rather than to a lane. Only for a search.
  u32 serial, lanes, budget_ns;
  u32 count;                   // Of items; or 0 for 64 to each entry that the pass before has queued.
  const PassCounters* before;  // May be null.
  PlotProgram<Real> program;
  PlotAxis<Real> x, y;
  PlotGrid grid;
  const u32* input;  // Null if the pass takes every block.
  u32* output;
  u64 *block_terms, *tile_terms;  // The terms that matter in each.
  u32* traces;                    // The entries of one for each lane; null if the tape is not pruned.
  PassCounters* counters;
  PausedLane* paused;
};

// The item in hand: a square of pixels, and the terms to run over it.
template <class Real>
class PlotItem {
 public:
  FS_INLINE PlotItem(const PlotPass<Real>& pass, u32 item) : pass_(pass), item_(item) {
    const PlotGrid& grid = pass.grid;
    const u64 words = pass.program.mask_words();
    if (pass.stage <= PlotStage::tiles) {
      const u32 blocks = grid.block_columns() * grid.block_rows();
      u32 block = pass.stage == PlotStage::tiles ? item / PlotTile::pixels : item % blocks;
      if (pass.input != nullptr) block = pass.input[block];
      x = block % grid.block_columns() * PlotGrid::block_side;
      y = block / grid.block_columns() * PlotGrid::block_side;
      side = PlotGrid::block_side;
      pruning.live_terms = pass.block_terms + block * words;
      if (pass.stage == PlotStage::terms) pruning.only_term = item / blocks;
      if (pass.stage != PlotStage::tiles) return;
      x += item % PlotTile::side * PlotTile::side;
      y += item % PlotTile::pixels / PlotTile::side * PlotTile::side;
      side = PlotTile::side;
      pruning.kept_terms = pass.tile_terms + grid.tile_number(x, y) * words;
    } else {
      if (pass.stage == PlotStage::search) item_ = pass.input[item];
      grid.locate(item_, x, y);
      pruning.live_terms = pass.tile_terms + grid.tile_number(x, y) * words;
    }
  }

  FS_INLINE void record(const Enclosure<Real>& truth) const {
    const bool is_open = !truth.has(Truth::nowhere | Truth::everywhere);
    const bool is_full = truth.has(Truth::everywhere);
    const PlotCell decided(is_full ? Proof::occupied : Proof::empty, is_full);
    if (pass_.stage != PlotStage::terms &&
        (is_full || (pass_.stage == PlotStage::pixels && truth.has(Truth::somewhere))))
      note_point();
    if (pass_.stage == PlotStage::terms) {
      if (is_full) set_shared_bit(const_cast<u64*>(pruning.live_terms), pruning.only_term, true);
    } else if (pass_.stage == PlotStage::blocks) {
      if (is_open) pass_on(item_);
      if (is_full) fill_tiles(decided);
    } else if (pass_.stage == PlotStage::tiles) {
      const u32 tile = pass_.grid.tile_number(x, y);
      pass_.grid.tiles[tile].whole = is_open ? sketched(truth, Proof::undecided, 1) : decided;
      if (is_open) pass_on(tile);
    } else {
      const Proof proof = truth.has(Truth::somewhere) ? Proof::occupied : Proof::undecided;
      const PlotCell cell = is_open ? sketched(truth, proof, stroke_tolerance) : decided;
      pass_.grid.cells[item_] = cell;
      if (is_open && !cell.is_hazy()) pass_.grid.show_stroke(item_, true);
      if (is_open && (cell.is_hazy() || proof == Proof::undecided || !truth.has(Truth::sole))) pass_on(item_);
    }
  }

  // A deep search has seen only part of the pixel, so it keeps the stroke that was found before.
  FS_INLINE void record(const PixelSearch& search) const {
    PlotCell& cell = pass_.grid.cells[item_];
    if (!pass_.rules.is_deep || search.proof() == Proof::empty) {
      cell = search.cell();
      pass_.grid.show_stroke(item_, search.has_stroke());
    } else if (search.proof() == Proof::occupied) {
      if (cell.is_hazy()) pass_.grid.show_stroke(item_, true);
      cell = {Proof::occupied, cell.fill(), cell.stroke(), cell.is_hazy() ? Pen::solid : cell.pen()};
    }
    if (search.proof() == Proof::occupied) note_point();
    if (search.proof() == Proof::undecided) pass_on(item_);
    if (search.proof() == Proof::undecided && !search.has_stroke()) shared_add(&pass_.counters->hazy, 1);
  }

  // Items are handed out in order and a pixel is never paused, so a tile is whole once its last pixel has been seen.
  FS_INLINE void leave() const {
    if (pass_.stage != PlotStage::pixels || (item_ + 1) % PlotTile::pixels != 0) return;
    pass_.grid.tiles[pass_.grid.tile_number(x, y)].cells_end = item_ + 1;
  }

  int x = 0, y = 0, side = 1;
  Pruning pruning;

 private:
  FS_INLINE void note_point() const { raise_shared_flag(&pass_.counters->has_point); }
  FS_INLINE void pass_on(u32 entry) const { pass_.output[shared_add(&pass_.counters->queued, 1)] = entry; }

  FS_INLINE PlotCell sketched(const Enclosure<Real>& truth, Proof proof, float tolerance) const {
    const ZeroLine line(truth, pass_.rules.is_dashed);
    return line.is_within(tolerance, {1, 1}) ? PlotCell(proof, line.fill(), line.stroke(), line.pen({1, 1}))
                                             : PlotCell(proof, 0, {}, Pen::hazy);
  }

  FS_INLINE void fill_tiles(PlotCell cell) const {
    const PlotGrid& grid = pass_.grid;
    for (int row = y; row < lesser(y + side, grid.height); row += PlotTile::side) {
      for (int column = x; column < lesser(x + side, grid.width); column += PlotTile::side) {
        grid.tiles[grid.tile_number(column, row)].whole = cell;
      }
    }
  }

  const PlotPass<Real>& pass_;
  u32 item_;
};

// Each member has evaluated one guess. The search takes those that it turns out to want, in its own order, so a team
// finds what one lane would. Returns whether the search goes on.
FS_INLINE bool take_guesses(PixelSearch& search, SearchRules rules, PlotTeam team, SearchBox box, const ZeroLine& truth,
                            EvaluationState noticed) {
  for (u32 members = 1; members != 0; members = team.vote(box == search.wanted() && search.can_take(noticed))) {
    const u32 member = lowest_set_bit(members);
    if (!search.take(rules, team.value_of(member, truth), team.value_of(member, noticed))) return false;
  }
  return true;
}

// Evaluates the lane's next box. Returns whether the item is finished.
template <class Real, class Relation, class Clock>
FS_INLINE bool take_step(const PlotPass<Real>& pass, Relation& relation, const PlotItem<Real>& item, PausedLane& lane,
                         u32 number, Clock& is_late) {
  const bool is_search = pass.stage == PlotStage::search, is_first = !lane.is_searching;
  Real x = Real(item.side) / 2, y = x;
  CellPoint size{float(item.side), float(item.side)};
  Pruning pruning = item.pruning;
  const PlotTeam team(pass.in_warps, number);
  const bool is_traced = Relation::prunes && is_search && pass.traces != nullptr;
  SearchBox box{};
  if (is_search) {
    if (is_first) lane.search.begin();
    box = lane.search.guess(pass.rules, team.member());
    box.locate(pass.rules, x, y, size);
  }
  // Only the leader's first box is the whole pixel, so it records the trace for its team.
  if (is_traced && (is_first ? team.leads() : lane.trace.end > 0)) {
    pruning.entries = pass.traces + u64(number - team.member()) * PlotTrace::capacity;
    if (!is_first) pruning.trace = lane.trace;
  }
  const Real column = Real(item.x) - Real(pass.grid.width) / 2 + x, half_width = size.x / 2;
  const Real row = Real(item.y) - Real(pass.grid.height) / 2 + y, half_height = size.y / 2;
  EvaluationState state = is_search ? lane.search.state_for(box) : EvaluationState{};
  const Enclosure<Real> truth =
      relation(pass.x.over(column, row, half_width, half_height), pass.y.over(column, row, half_width, half_height),
               state, pruning, lane.is_evaluating, is_late);
  if (lane.is_evaluating) return false;
  if (!is_search) {
    item.record(truth);
    return true;
  }
  lane.is_searching = take_guesses(lane.search, pass.rules, team, box, ZeroLine(truth, pass.rules.is_dashed), state);
  if (!lane.is_searching && team.leads()) item.record(lane.search);
  if (is_traced && is_first && lane.is_searching) {
    lane.trace = team.value_of(0, pruning.trace.swept(pass.program.instructions, pruning.entries));
    team.share_writes();
  }
  return !lane.is_searching;
}

// Claims `batch` items at a time until none is left or is_late() says so. The loop is flat, one evaluation a turn, so
// that the lanes of a warp evaluate together however unlike their pixels are.
template <class Real, class Relation, class Clock>
FS_INLINE void run_plot_lane(const PlotPass<Real>& pass, u32 number, u32 batch, Relation& relation, Clock is_late) {
  if (pass.before != nullptr && !pass.before->is_complete()) return;
  const u32 count = pass.count > 0 ? pass.count : pass.before->queued * PlotTile::pixels;
  if (number == 0) {
    pass.counters->count = count;
    pass.counters->has_begun = 1;
  }
  PausedLane lane{};
  if (pass.paused[number].serial == pass.serial) {
    lane = pass.paused[number];
    pass.paused[number].serial = 0;
    shared_add(&pass.counters->paused, ~0U);
  }
  do {
    if (lane.item == lane.end) {
      const PlotTeam team(pass.in_warps, number);
      lane.item = team.value_of(0, team.leads() ? shared_add(&pass.counters->claimed, batch) : 0);
      lane.end = lesser(lane.item + batch, count);
    }
    if (lane.item >= count) return;
    const PlotItem<Real> item(pass, lane.item);
    if (!pass.grid.holds(item.x, item.y) || take_step(pass, relation, item, lane, number, is_late)) {
      item.leave();
      ++lane.item;
    }
  } while (!is_late());
  if (lane.item == lane.end) return;
  lane.serial = pass.serial;
  pass.paused[number] = lane;
  shared_add(&pass.counters->paused, 1);
}

}  // namespace fieldscope
