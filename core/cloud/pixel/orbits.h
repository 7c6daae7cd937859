// One short launch of a cloud's orbits: all that a lane does, apart from running the map's tape.
//
// An orbit first waits, until it escapes or has settled, and then counts its visits; one that escapes is run again from
// its start for that. A lane takes a round of steps, and turns to the next stage only between rounds.
#pragma once

#include "core/cloud/pixel/arithmetic.h"
#include "core/cloud/pixel/sampling.h"
#include "core/curve/pixel/atomics.h"
#include "core/escape/pixel/map_code.h"
#include "core/scene/pixel/cloud_kind.h"

namespace fieldscope {

// The lane fills the first two slots of the tape, and the map's other state follows them.
struct CloudSlot {
  enum : int { seed, z, others, most = 40 };
};

// All zero at the start of a pass.
struct CloudTally {
  u64 taken;            // Orbits that lanes have claimed. It ends above their number.
  u64 finished, shown;  // The latter have come to count their visits.
  u64 visits;           // The sum of all the counts.
};

enum class OrbitStage : u32 { idle, waiting, gone, counting, retired };

// What a lane keeps beside its slots. All zero at the start of a pass.
template <class Real>
struct CloudLane {
  Complex<Real> anchor;  // An earlier z, by which to notice a cycle.
  u64 next;              // The next orbit of those that it has claimed,
  u32 claimed;           // and how many of them are left.
  u32 steps, end;        // The stage is over when these are equal.
  OrbitStage stage;
  u32 plane, box, weight;
  float score;

  FS_INLINE bool is_running() const { return steps != end; }
};

// What a lane has done in one launch.
struct LaneTally {
  u32 finished = 0, shown = 0;
  u64 visits = 0;
  // Visits in a row to one pixel are added as one, since all the lanes would otherwise queue at a fixed point.
  u32 pixel = 0;
  u64 held = 0;
};

// Takes the plane to the pixels of the whole picture, of which a part is kept.
template <class Real>
struct CloudFrame {
  Complex<Real> center, across, down, middle;
  Real left, right, top, bottom;
  u32 width, first_pixel;  // The latter is top * width + left.
};

// A trial pass counts nothing. It scores each box by how near the view its escaping orbits come.
struct CloudTrial {
  static constexpr u32 orbits_a_box = 16;
  static constexpr float most_score = 0x1p16F, score_unit = 0x1p-40F;

  u64* scores;  // Null in the real pass.
  float view_radius_squared, per_reach_squared;
};

template <class Real>
struct CloudJob {
  static constexpr int block_threads = 256, most_blocks_per_multiprocessor = 4;
  static constexpr u32 longest_round = 8, cpu_lanes = 128;

  using C = Complex<Real>;
  using Lane = CloudLane<Real>;

  TapeView<C> tape;
  CloudKind kind;
  int state_slots, slot_count;
  bool has_stop;      // The tape's second result replaces the bailout.
  bool is_quadratic;  // z^2+c from 0 or c, with a bailout of 2 or more.
  u32 round_steps;    // A power of two.
  u32 most_rounds;    // In a launch, so that `recent` cannot overflow.
  u32 budget_ns;

  u64 orbits, first_counter;
  u32 claim;         // How many orbits a lane takes at once.
  u32 wait_steps;    // The highest limit, or the steps to settle.
  u32 count_steps;   // Of a settled orbit.
  u32 band_ends[2];  // An orbit that escapes after more steps than one of these counts in a later plane.
  Real bailout_squared, spread;
  Strata<Real> strata;
  BoxLottery lottery;
  CloudTrial trial;

  CloudFrame<Real> frame;
  u32 plane_size;
  u64* counts;
  u32* recent;  // Unless null, a launch counts here, in half the memory, and CarryCounts then empties it.

  CloudTally* tally;
  Lane* lanes;
  C* parked_slots;

  // These take the kind again, so that generated code can give it as a constant.

  // For a lane that is not running. Returns whether an orbit is to begin from `seed`.
  FS_INLINE bool turn(CloudKind own_kind, Lane& lane, C& seed, LaneTally& done) const {
    const bool escapes = own_kind == CloudKind::escaping;
    if (lane.stage == (escapes ? OrbitStage::gone : OrbitStage::waiting)) {
      if (!escapes || trial.scores == nullptr) {
        ++done.shown;
        lane.stage = OrbitStage::counting;
        lane.end = escapes ? lane.steps : count_steps;
        lane.plane = escapes ? plane_size * (u32(lane.steps > band_ends[0]) + u32(lane.steps > band_ends[1])) : 0;
        lane.steps = 0;
        return escapes;
      }
      // An orbit that lingers in view adds to the noise by the square of its visits. Each colour has its own white,
      // so the few visits of short orbits matter as much as the many of long ones.
      const u32 limit = lane.steps > band_ends[1]   ? wait_steps
                        : lane.steps > band_ends[0] ? band_ends[1]
                                                    : band_ends[0];
      const float share = float(band_ends[0]) / float(limit);
      const float score = fminf(lane.score * fmaxf(lane.score, 1) * share, CloudTrial::most_score);
      add_atomically(trial.scores[lane.box], u64(score * (1 / CloudTrial::score_unit)));
    }
    if (lane.stage == OrbitStage::retired) return false;
    done.finished += lane.stage == OrbitStage::idle ? 0 : 1;
    if (lane.claimed == 0) {
      lane.next = take_atomically(tally->taken, claim);
      lane.claimed = lane.next < orbits ? u32(lesser<u64>(orbits - lane.next, claim)) : 0;
    }
    lane.steps = lane.end = 0;
    lane.stage = OrbitStage::retired;
    if (lane.claimed == 0) return false;
    --lane.claimed;
    const bool may_show = choose_seed(own_kind, lane.next++, lane, seed);
    done.finished += may_show ? 0 : 1;
    lane.stage = may_show ? OrbitStage::waiting : OrbitStage::idle;
    lane.end = may_show ? wait_steps : 0;
    lane.anchor = {not_a_number<Real>(), 0};
    lane.score = 0;
    return may_show;
  }

  // After the tape has given the first z, and the stop test of that.
  FS_INLINE void begin(Lane& lane, C z, C stop) const {
    if (lane.stage == OrbitStage::waiting) test(lane, z, stop);
  }

  // After each step of a running lane.
  FS_INLINE void see(CloudKind own_kind, Lane& lane, C seed, C z, C stop, LaneTally& done) const {
    ++lane.steps;
    if (lane.stage == OrbitStage::counting) {
      count(own_kind, lane, own_kind == CloudKind::diagram ? C{seed.re, z.re} : z, done);
    } else if (own_kind == CloudKind::escaping && trial.scores != nullptr) {
      const float beyond = squared_length(complex_cast<float>(z - frame.center)) - trial.view_radius_squared;
      const float nearness = beyond <= 0 ? 1 : 1 / (1 + beyond * trial.per_reach_squared);
      lane.score += nearness > 0 ? nearness * nearness : 0;
    }
    test(lane, z, stop);
  }

  // An orbit that has come back exactly will never escape.
  FS_INLINE void end_round(CloudKind own_kind, int own_slots, Lane& lane, C z) const {
    if (own_kind != CloudKind::escaping || own_slots > CloudSlot::others || lane.stage != OrbitStage::waiting) return;
    if (z == lane.anchor) lane.end = lane.steps;
    if ((lane.steps & (lane.steps - 1)) == 0) lane.anchor = z;
  }

  // A lane must call it before it parks.
  FS_INLINE void add_held(LaneTally& done) const {
    if (done.held == 0) return;
    recent != nullptr ? add_atomically(recent[done.pixel], u32(done.held))
                      : add_atomically(counts[done.pixel], done.held);
    done.visits += done.held;
    done.held = 0;
  }

 private:
  FS_INLINE void test(Lane& lane, C z, C stop) const {
    if (squared_length(z) <= bailout_squared && stop.re == 0) return;
    lane.end = lane.steps;
    // With a stop test, an orbit that overflows has not escaped. Either way it has nothing more to count.
    const bool has_escaped = lane.stage == OrbitStage::waiting && (!has_stop || stop.re != 0);
    lane.stage = has_escaped ? OrbitStage::gone : OrbitStage::counting;
  }

  FS_INLINE void count(CloudKind own_kind, const Lane& lane, C point, LaneTally& done) const {
    const C offset = point - frame.center;
    const Real x = fma(offset.re, frame.across.re, fma(offset.im, frame.across.im, frame.middle.re));
    const Real y = fma(offset.re, frame.down.re, fma(offset.im, frame.down.im, frame.middle.im));
    if (!(x >= frame.left && x < frame.right && y >= frame.top && y < frame.bottom)) return;
    const bool escapes = own_kind == CloudKind::escaping;
    const u32 index = u32(int(y)) * frame.width + u32(int(x)) - frame.first_pixel + (escapes ? lane.plane : 0);
    if (index != done.pixel) add_held(done);
    done.pixel = index;
    done.held += escapes ? lane.weight : 1;
  }

  // False if the orbit is known to add nothing.
  FS_INLINE bool choose_seed(CloudKind own_kind, u64 number, Lane& lane, C& seed) const {
    const u64 bits = random_bits(first_counter + number);
    if (own_kind == CloudKind::attractor) {
      seed = in_square<Real>(bits) * spread;
      return true;
    }
    if (own_kind == CloudKind::diagram) {
      seed = {strata.point(number, bits), 0};
      return seed.re >= strata.seen_from && seed.re <= strata.seen_to;
    }
    lane.weight = 1;
    if (lottery.boxes == nullptr) {
      seed = in_disc<Real>(bits);
    } else {
      lane.box = trial.scores != nullptr ? u32(number / CloudTrial::orbits_a_box) : lottery.draw(random_bits(bits));
      const SampleBox box = lottery.boxes[lane.box];
      lane.weight = box.weight;
      seed = box.point<Real>(bits);
      if (!(squared_length(seed) < disc_radius * disc_radius)) return false;
    }
    return !is_quadratic || !is_in_largest_components(complex_cast<float>(seed));
  }
};

// The code that runs a job's tape. cloud_source writes another, which knows the kind and the slots.
struct InterpretedCloud : Interpreted<CloudSlot::most> {
  static constexpr int blocks_per_multiprocessor = 2;

  FS_INLINE static CloudKind kind(CloudKind actual) { return actual; }
  FS_INLINE static int state_slots(int actual) { return actual; }
};

template <class Real, class Code = InterpretedCloud>
struct CloudLaunch : CloudJob<Real> {
  static constexpr int blocks_per_multiprocessor = Code::blocks_per_multiprocessor;
};

}  // namespace fieldscope
