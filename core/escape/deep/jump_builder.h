// Builds the jumps of core/escape/pixel/jumps.h from a reference's single steps, in one pass and linear time.
//
// Steps are joined into runs, runs into longer runs, and so on in stages. Each stage ends a run at every start that
// is a closer pass by a critical point than its neighbours, so at some stage the runs are the orbit's own periods.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <new>
#include <stop_token>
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

template <class Factors>
class JumpBuilder {
 public:
  using Step = ApproximateStep<Factors>;

  JumpBuilder(int reference_size, float tolerance) : tolerance_(tolerance) {
    jumps_.links.assign(reference_size, {-wide_exponent_limit, Link::none});
    // Pages that are never written cost nothing, whereas growing would copy and touch them twice.
    jumps_.limits.reserve(reference_size / 4);
    jumps_.factors.reserve(reference_size / 4);
  }

  // Adds jumps between indices `first` and `last`. fill_step(m, step) gives the step from index m.
  template <class FillStep>
  FS_WITH_FMA void add_stretch(int first, int last, const FillStep& fill_step, const std::stop_token& stop) {
    stages_.clear();
    for (int start = first; start < last && !stop.stop_requested(); start += batch_steps) {
      const int count = std::min(batch_steps, last - start);
      for (int at = 0; at <= count; ++at) {
        Run& run = batch_[at];
        run.start = start + at;
        run.length = 1;
        start + at < last ? fill_step(start + at, run.first) : void(run.first.z_limit = -no_limit);
        if (at > 0) batch_[at - 1].next_depth = batch_[at].first.z_limit;
      }
      for (int at = 0; at < count; ++at) push(0, batch_[at]);
    }
    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      const bool is_top = stage + 1 == stages_.size();
      is_top ? store(stages_[stage]) : close(stage);
    }
  }

  void set_end(int index, int code) { jumps_.links[index] = {wide_exponent_limit, code}; }
  HostJumps<Factors> take() { return std::move(jumps_); }

 private:
  // Steps are made in place, in batches, and extended in place: copying what was just computed stalls the processor.
  static constexpr int batch_steps = 64;
  static constexpr int most_runs_joined = 4;
  static constexpr int shortest_jump = 10;  // A jump costs several plain steps.

  // One exact step, then `rest` as one linear step if the run is longer.
  struct Run {
    Step first, rest;
    int start, length;
    float next_depth;              // z_limit of the step after the run: the lower, the closer the pass.
    int last_stored = Link::none;  // The longest jump so far from `start`.
  };

  struct Stage {
    Run run;
    int parts;
    float last_depth;
  };

  FS_WITH_FMA void push(size_t level, const Run& part) {
    const float depth = part.first.z_limit;
    if (level < stages_.size()) {
      Stage& stage = stages_[level];
      const bool is_close_pass = stage.parts > 1 && depth < stage.last_depth && depth <= part.next_depth;
      const bool is_full =
          stage.parts >= most_runs_joined && (depth <= part.next_depth || stage.parts > most_runs_joined);
      if (!is_close_pass && !is_full) {
        Run& run = stage.run;
        if (run.length == 1) {
          run.rest = part.first;
        } else {
          extend(run.rest, part.first);
        }
        if (part.length > 1) extend(run.rest, part.rest);
        run.length += part.length;
        run.next_depth = part.next_depth;
        stage.last_depth = depth;
        ++stage.parts;
        return;
      }
      close(level);
    } else {
      stages_.emplace_back();
    }
    Stage& stage = stages_[level];
    stage.run = part;
    stage.parts = 1;
    stage.last_depth = depth;
  }

  void close(size_t level) {
    store(stages_[level]);
    push(level + 1, stages_[level].run);
  }

  void store(Stage& stage) {
    Run& run = stage.run;
    if (stage.parts == 1 || run.length < shortest_jump) return;
    run.rest.z_limit = std::min(run.rest.z_limit, limit_from_bend(run.rest.factors, tolerance_));
    // An offset of exactly 0 is below any limit, and the factors of such a run may not even be numbers.
    if (run.rest.z_limit < -no_limit / 4) return;
    const auto whole = [](float limit) {
      return static_cast<int>(std::floor(std::clamp(limit, -no_limit / 2, no_limit)));
    };
    const JumpLimits limits{whole(run.rest.z_limit), whole(run.rest.c_limit), run.length, Link::none};
    const int index = static_cast<int>(jumps_.limits.size());
    if (run.last_stored == Link::none) {
      jumps_.links[run.start] = {limits.z_limit, index};
    } else {
      jumps_.limits[run.last_stored].longer = index;
    }
    run.last_stored = index;
    jumps_.limits.push_back(limits);
    jumps_.factors.push_back(run.rest.factors);
  }

  float tolerance_;
  HostJumps<Factors> jumps_;
  std::array<Run, batch_steps + 1> batch_;
  std::deque<Stage> stages_;  // A deque, because pushing a run upward may add a stage.
};

}  // namespace fieldscope
