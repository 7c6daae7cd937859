// Builds the jumps of core/escape/pixel/jumps.h from a reference's single steps, in one pass and linear time.
//
// Steps are joined into runs, runs into longer runs, and so on in stages. Each stage ends a run at every start that
// is a closer pass by a critical point than its neighbours, so at some stage the runs are the orbit's own periods.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/base/with_fma.h"
#include "core/escape/pixel/jumps.h"

namespace fieldscope {

// One or more steps as a jump's factors, and log2 of how large z and c may be.
template <class Factors>
struct ApproximateStep {
  Factors factors;
  float z_limit;
  float linear_limit;  // The limit for the part of z that comes from c, which only ever enters linearly.
  float c_limit;
};

constexpr float no_limit = wide_exponent_limit;

template <class Factors>
struct HostJumps {
  std::vector<Link> links;
  std::vector<JumpLimits> limits;
  std::vector<Factors> factors;

  // A jump is longer than those before it from the same index.
  void operator()(int from, int to, JumpLimits own, const Factors& own_factors) {
    int* last = &links[from].jump;
    if (*last == Link::none) links[from].z_limit = own.z_limit;
    while (*last != Link::none) last = &limits[*last].longer;
    *last = static_cast<int>(limits.size());
    own.length = to - from;
    limits.push_back(own);
    factors.push_back(own_factors);
  }
};

// These make `x` go on by `y`.
FS_INLINE void extend(FoldedJump<double>& x, const FoldedJump<double>& y) {
  const LinearMap<double> along_x = y.curvature_along(x.a.x);
  x.xx = y.a(x.xx) + along_x(x.a.x);
  x.xy = y.a(x.xy) + along_x(x.a.y);
  x.yy = y.a(x.yy) + y.curvature_along(x.a.y)(x.a.y);
  x.b = {y.a(x.b.x) + y.b.x, y.a(x.b.y) + y.b.y};
  x.a = {y.a(x.a.x), y.a(x.a.y)};
}

FS_INLINE void extend(SmoothJump<double>& x, const SmoothJump<double>& y) {
  x.bend = multiply_add(y.bend, x.a, x.bend);
  x.b = multiply_add(y.a, x.b, y.b);
  x.a = y.a * x.a;
}

template <class Factors>
FS_INLINE void extend(ApproximateStep<Factors>& x, const ApproximateStep<Factors>& y) {
  const float a = std::max(log2_length(x.factors.a), -no_limit / 2);
  const float b = log2_length(x.factors.b);
  const bool ignores_c = b < -no_limit / 2;
  x.z_limit = std::min(x.z_limit, y.z_limit - a);
  x.linear_limit = std::min(x.linear_limit, y.linear_limit - a);
  x.c_limit = std::min({x.c_limit, y.c_limit, ignores_c ? no_limit : y.linear_limit - b});
  extend(x.factors, y.factors);
}

// Over a long, slow stretch the steps' small errors add up. The bend shows it: what is left out is about its square.
inline float limit_from_bend(const SmoothJump<double>& jump, float tolerance) {
  return tolerance / 2 - log2_length(jump.bend);
}
// log2 of the least that the map stretches.
inline float log2_least_stretch(const LinearMap<double>& map) {
  const Wide<double> cross = conjugate(map.x) * map.y;
  return log2_length(widen<double>({cross.im, 0}, cross.exponent)) - std::max(log2_length(map), -no_limit / 2);
}

inline float limit_from_bend(const FoldedJump<double>& jump, float tolerance) {
  const float curvature = std::max({log2_length(jump.xx), log2_length(jump.xy), log2_length(jump.yy)});
  return tolerance / 2 - (curvature - log2_least_stretch(jump.a));
}

// A Place names a point of the reference. store(from, to, limits, factors) gets each jump, after any shorter one from
// the same place, and with only the two limits filled in.
template <class Factors, class Place, class Store>
class JumpBuilder {
 public:
  using Step = ApproximateStep<Factors>;

  // `is_smooth` if the limits come from the tolerance alone, and never from a fold, a cut or an edge.
  JumpBuilder(float tolerance, bool is_smooth, Store store)
      : tolerance_(tolerance),
        short_jump_leeway_(std::max((short_jump_tolerance - tolerance) / 2, 0.0F)),
        is_smooth_(is_smooth),
        store_(store) {}

  // Room for the step from `place`, to be filled in before the next call. Steps come in order.
  FS_INLINE Step& next_step(const Place& place) {
    if (batch_size_ > batch_steps) push_batch();
    Run& run = batch_[batch_size_++];
    run.start = place;
    run.length = 1;
    return run.first;
  }

  // No jump passes `place`, at which the steps so far end.
  void end_stretch(const Place& place) {
    next_step(place).z_limit = -no_limit;
    push_batch();
    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      const bool is_top = stage + 1 == stages_.size();
      is_top ? store(stages_[stage], place) : close(stage, place);
    }
    stages_.clear();
    batch_size_ = 0;
  }

 private:
  // Steps are made in place, in batches, and extended in place: copying what was just computed stalls the processor.
  static constexpr int batch_steps = 64;
  static constexpr int most_runs_joined = 4;
  static constexpr int shortest_jump = 10, shortest_sure_jump = 5;  // A jump costs several plain steps.
  // Sure jumps that are shorter than that are of use only if they hardly ever fail, so they are allowed more.
  static constexpr float short_jump_tolerance = -28;

  // One exact step, then `rest` as one linear step if the run is longer.
  struct Run {
    Step first, rest;
    Place start;
    u64 length;
  };

  struct Stage {
    Run run;
    int parts;
    float last_depth;
  };

  // All but the last step, which is only looked ahead to.
  FS_WITH_FMA void push_batch() {
    for (int at = 0; at + 1 < batch_size_; ++at) push(0, batch_[at], batch_[at + 1].first.z_limit);
    batch_[0] = batch_[batch_size_ - 1];
    batch_size_ = 1;
  }

  // A depth is the z_limit of a run's first step: the lower, the closer the pass.
  FS_INLINE void push(size_t level, const Run& part, float next_depth) {
    const float depth = part.first.z_limit;
    if (level < stages_.size()) {
      Stage& stage = *stages_[level];
      const bool is_close_pass = stage.parts > 1 && depth < stage.last_depth && depth <= next_depth;
      const bool is_full = stage.parts >= most_runs_joined && (depth <= next_depth || stage.parts > most_runs_joined);
      if (!is_close_pass && !is_full) {
        Run& run = stage.run;
        if (run.length == 1) {
          run.rest = part.first;
        } else {
          extend(run.rest, part.first);
        }
        if (part.length > 1) extend(run.rest, part.rest);
        run.length += part.length;
        stage.last_depth = depth;
        ++stage.parts;
        return;
      }
      close(level, part.start, depth);
    } else {
      stages_.push_back(std::make_unique<Stage>());
    }
    Stage& stage = *stages_[level];
    stage.run.first = part.first;
    if (part.length > 1) stage.run.rest = part.rest;
    stage.run.start = part.start;
    stage.run.length = part.length;
    stage.parts = 1;
    stage.last_depth = depth;
  }

  FS_WITH_FMA void close(size_t level, const Place& end, float next_depth = -no_limit) {
    store(stages_[level], end);
    push(level + 1, stages_[level]->run, next_depth);
  }

  // Whether it starts at so close a pass that it holds for offsets nearly as large as the point itself, which is as
  // large as they get. Around a minibrot of short period, every pixel then takes it every time.
  bool is_sure(const Run& run) const {
    constexpr float slack = 6;
    const float log2_point = run.first.z_limit - tolerance_ / 2;
    return is_smooth_ && run.rest.z_limit + slack >= log2_point + log2_length(run.first.factors.a);
  }

  FS_INLINE void store(const std::unique_ptr<Stage>& stage, const Place& end) {
    Run& run = stage->run;
    if (stage->parts == 1 || run.length < shortest_sure_jump) return;
    run.rest.z_limit = std::min(run.rest.z_limit, limit_from_bend(run.rest.factors, tolerance_));
    // An offset of exactly 0 is below any limit, and the factors of such a run may not even be numbers.
    if (run.rest.z_limit < -no_limit / 4) return;
    if (run.length < shortest_jump && !is_sure(run)) return;
    const auto whole = [](float limit) {
      return static_cast<int>(std::floor(std::clamp(limit, -no_limit / 2, no_limit)));
    };
    const float z_limit = run.rest.z_limit + (run.length < shortest_jump ? short_jump_leeway_ : 0);
    store_(run.start, end, JumpLimits{whole(z_limit), whole(run.rest.c_limit), 0, Link::none}, run.rest.factors);
  }

  float tolerance_, short_jump_leeway_;
  bool is_smooth_;
  Store store_;
  std::array<Run, batch_steps + 1> batch_;
  int batch_size_ = 0;
  std::vector<std::unique_ptr<Stage>> stages_;  // They stay in place, since pushing a run upward may add a stage.
};

}  // namespace fieldscope
