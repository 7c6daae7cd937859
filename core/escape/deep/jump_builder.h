// Builds the jumps of core/escape/pixel/jumps.h from a reference's single steps, in one pass and linear time.
//
// Steps are joined into runs, runs into longer runs, and so on in stages. Each stage ends a run at every start that
// is a closer pass by a critical point than its neighbours, so at some stage the runs are the orbit's own periods.
#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "core/escape/pixel/jumps.h"

namespace fieldscope {

// z -> a z + b c stands in for one step while log2 |z| and log2 |c| are below the limits.
template <class Coefficient>
struct LinearStep {
  Coefficient a, b;
  float z_limit, c_limit;
};

constexpr float no_limit = wide_exponent_limit;

template <class Coefficient>
struct HostJumps {
  std::vector<Link> links;
  std::vector<JumpLimits> limits;
  std::vector<JumpFactors<Coefficient>> factors;
};

inline Wide<double> after(Wide<double> second, Wide<double> first) { return second * first; }
inline Wide<double> after_plus(Wide<double> second, Wide<double> first, Wide<double> term) {
  return multiply_add(second, first, term);
}

inline LinearMap<double> after(const LinearMap<double>& second, const LinearMap<double>& first) {
  return {sum_of_products(second.plain, first.plain, second.mirrored, conjugate(first.mirrored)),
          sum_of_products(second.plain, first.mirrored, second.mirrored, conjugate(first.plain))};
}
inline LinearMap<double> after_plus(const LinearMap<double>& second, const LinearMap<double>& first,
                                    const LinearMap<double>& term) {
  const LinearMap<double> product = after(second, first);
  return {product.plain + term.plain, product.mirrored + term.mirrored};
}

template <class Coefficient>
class JumpBuilder {
 public:
  using Step = LinearStep<Coefficient>;

  explicit JumpBuilder(int reference_size) { jumps_.links.assign(reference_size, {-wide_exponent_limit, Link::none}); }

  // Adds jumps between indices `first` and `last`. step_at(m) gives the step from index m.
  template <class StepAt>
  void add_stretch(int first, int last, const StepAt& step_at) {
    stages_.clear();
    if (first == last) return;
    Step step = step_at(first);
    for (int index = first; index < last; ++index) {
      const Step next = index + 1 < last ? step_at(index + 1) : Step{.z_limit = -no_limit};
      push(0, {.first = step, .start = index, .length = 1, .next_depth = next.z_limit});
      step = next;
    }
    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      const bool is_top = stage + 1 == stages_.size();
      is_top ? store(stages_[stage]) : close(stage);
    }
  }

  void set_end(int index, int code) { jumps_.links[index] = {wide_exponent_limit, code}; }
  HostJumps<Coefficient> take() { return std::move(jumps_); }

 private:
  static constexpr int most_runs_joined = 4;
  static constexpr int shortest_jump = 4;  // A jump costs several plain steps.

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

  static Step joined(const Step& x, const Step& y) {
    const float a = log2_length(x.a);
    const float b = log2_length(x.b);
    const bool ignores_c = b < -no_limit / 2;
    return {after(y.a, x.a), after_plus(y.a, x.b, y.b), std::min(x.z_limit, y.z_limit - std::max(a, -no_limit / 2)),
            std::min({x.c_limit, y.c_limit, ignores_c ? no_limit : y.z_limit - b})};
  }

  void push(size_t level, const Run& part) {
    const float depth = part.first.z_limit;
    if (level < stages_.size()) {
      Stage& stage = stages_[level];
      const bool is_close_pass = stage.parts > 1 && depth < stage.last_depth && depth <= part.next_depth;
      const bool is_full =
          stage.parts >= most_runs_joined && (depth <= part.next_depth || stage.parts > most_runs_joined);
      if (!is_close_pass && !is_full) {
        Run& run = stage.run;
        run.rest = run.length == 1 ? part.first : joined(run.rest, part.first);
        if (part.length > 1) run.rest = joined(run.rest, part.rest);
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
    stages_[level] = {part, 1, depth};
  }

  void close(size_t level) {
    store(stages_[level]);
    push(level + 1, stages_[level].run);
  }

  void store(Stage& stage) {
    Run& run = stage.run;
    if (stage.parts == 1 || run.length < shortest_jump || run.rest.z_limit < -no_limit / 4) return;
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
    jumps_.factors.push_back({run.rest.a, run.rest.b});
  }

  HostJumps<Coefficient> jumps_;
  std::deque<Stage> stages_;  // A deque, because pushing a run upward may add a stage.
};

}  // namespace fieldscope
