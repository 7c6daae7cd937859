// A unicritical map along a reference that is too long to be stored whole.
//
// Its head is stored, and RebasedOrbits follows that. The tail is stored only at stations. Between them each pixel
// works the reference out again, as an offset from the head: a deep orbit spends nearly all its time shadowing its
// own beginning, and then that offset keeps its digits for many thousands of steps.
#pragma once

#include "core/escape/pixel/rebased_orbits.h"

namespace fieldscope {

// A point of the tail: the head's row `row`, plus `offset`.
struct TailPoint {
  Wide<double> offset;
  int row;

  FS_INLINE Wide<double> value(const Wide<double>* head) const { return head[row] + offset; }

  // Goes from `now`, its value, to the next point, and gives that one's. The machine's offset of c is 0.
  template <class Machine>
  FS_INLINE Wide<double> step(Machine& machine, const Wide<double>* head, int last_row, Wide<double> now) {
    Wide<double> next[1];
    machine.step(head + row, head[row], offset, now, next);
    *this = {next[0], row + 1};
    const Wide<double> then = value(head);
    if (then.exponent < offset.exponent || row == last_row) *this = {then, 0};
    return then;
  }
};

// Where a jump starts or ends, or where working the tail out would have strayed. Jumps and loops count in stations.
struct Station {
  TailPoint point;
  u64 index;  // In the whole reference.
  int jump;   // As in Link.
};

template <class Map = InterpretedMap>
struct LongOrbits {
  static constexpr int rounds_per_clock_check = 1;
  static constexpr int blocks_per_multiprocessor = 2;
  static constexpr int idle_lanes_worth_refilling = 24;
  static constexpr bool may_glitch = false;

  using Head = RebasedOrbits<double, Map>;
  using W = Wide<double>;

  // While it is in the tail, the orbit's index stays at the head's last row.
  struct State {
    typename Head::State orbit;
    TailPoint point;
    u64 steps_left;  // To the next station; 0 at a station.
    int station;
  };

  Head head;  // Its last row loops to itself, so an orbit that gets there waits.
  int last_row;
  const Station* stations;
  JumpTable<double> jumps;

  FS_INLINE State start(float u, float v) const { return {head.start(u, v), {}, 0, 0}; }

  FS_INLINE EscapeSample advance(State& state) const {
    return state.orbit.m == last_row ? head.annotated(state.orbit, tail_round(state)) : head.advance(state.orbit);
  }

  FS_INLINE void write_notes(const State& state, EscapeSample sample, float* notes) const {
    head.write_notes(state.orbit, sample, notes);
  }

  FS_INLINE void prepare_to_park(State& state) const { head.prepare_to_park(state.orbit); }

 private:
  FS_INLINE bool is_watched() const { return Map::has(MapFeature::watched, head.reference.features); }

  FS_INLINE W go_to(State& state, int station) const {
    state.station = station;
    state.steps_left = 0;
    state.point = stations[station].point;
    return state.point.value(head.reference.rows);
  }

  FS_INLINE EscapeSample rebase(State& state, W w) const {
    state.orbit.z = w;
    state.orbit.m = state.station = 0;
    state.steps_left = 0;
    head.observe_rebase(state.orbit, state.orbit.n, w);
    return sample_of(Fate::pending);
  }

  FS_INLINE EscapeSample tail_round(State& state) const {
    auto& orbit = state.orbit;
    const W* rows = head.reference.rows;
    WideMachine<double, Map> own(head.reference.wide_tape, orbit.c), again(head.reference.wide_tape, {});
    own.hoist();
    again.hoist();
    W big_z = state.steps_left == 0 ? go_to(state, state.station) : state.point.value(rows);
    W w = big_z + orbit.z;
    FS_NO_UNROLL
    for (int left = Head::round_steps / 2; left > 0; --left) {
      const Station* from = stations + state.station;
      const int link = state.steps_left == 0 ? from->jump : Link::none;
      if (link == Link::rebase) return rebase(state, w);
      if (link < Link::none) {
        go_to(state, Link::loop - link);
        return head.end_round(orbit, link);
      }
      if (state.steps_left == 0) state.steps_left = from[1].index - from->index;
      W next[1];
      own.step(rows, big_z, orbit.z, w, next);
      orbit.z = next[0];
      int passed = 0;
      const int jump = jumps.longest(link, orbit.z.exponent, orbit.c.exponent, passed, 0);
      const u64 length = jump == Link::none ? 1 : from[passed].index - from->index;
      const bool is_jump = length > u64(is_watched() ? greater(head.watching.shortest_jump(), 1) : 1);
      if (is_jump) {
        orbit.z = jumps.apply(jump, false, orbit.z, orbit.c);
        big_z = go_to(state, state.station + passed);
        if (is_watched()) {
          orbit.observer.jumped_to(head.watching, greater(state.point.row, int(Watching::memory_steps)),
                                   [&](W z, W c) { return jumps.apply(jump, false, z, c); });
        }
      } else {
        big_z =
            --state.steps_left == 0 ? go_to(state, state.station + 1) : state.point.step(again, rows, last_row, big_z);
      }
      orbit.n += is_jump ? length : 1;
      const W before = w;
      w = big_z + orbit.z;
      if (is_watched()) orbit.observer.see(head.watching, w);
      if (head.ending.is_outside(narrow(w))) {
        return head.ending.escaped(orbit.n, head.ending.level_of(complex_cast<float>(narrow(before))),
                                   head.ending.level_of(complex_cast<float>(narrow(w))));
      }
      if (w.exponent < orbit.z.exponent) return rebase(state, w);
    }
    return sample_of(orbit.n < head.ending.limit ? Fate::pending : Fate::undecided);
  }
};

}  // namespace fieldscope
