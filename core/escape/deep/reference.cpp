#include "core/escape/deep/reference.h"

#include <algorithm>
#include <cmath>

#include "core/base/follower.h"
#include "core/base/with_fma.h"
#include "core/escape/deep/orbit_machine.h"
#include "core/escape/deep/tail_builder.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

// Takes one orbit's rows as they come, and has what follows from them worked out on a second thread.
class OrbitLog {
 public:
  OrbitLog(Reference& reference, const ReferenceRequest& request, const Watch& watch, const RowReader& reader, int turn)
      : reference_(reference),
        dynamics_(request.dynamics),
        stop_(watch.stop),
        reader_(reader),
        orbit_{.first = reference.size(), .first_turn = turn},
        most_rows_(request.most_values / request.dynamics.map->perturbed->turn_count / reference.row_length) {
    expect(request.steps);
  }

  // This may move the rows. They then stay in place for the other thread, and pages that are never written cost
  // nothing.
  void expect(u64 steps) {
    follower_.wait();
    reference_.rows.reserve((orbit_.first + std::min(most_rows_, steps) + 2) * reference_.row_length);
  }

  // Room for the next row.
  FS_INLINE W* add() {
    if (++count_ % page_rows == 0) turn_page();
    if (tail_) return &page_.emplace_back();
    std::vector<W>& rows = reference_.rows;
    for (int column = 0; column < reference_.row_length; ++column) rows.emplace_back();
    return &rows[rows.size() - reference_.row_length];
  }

  // False if there is no room for another row.
  FS_INLINE bool make_room() { return count_ < most_rows_ || (tail_ ? !is_tail_full_ : begin_tail()); }

  // A loop cannot lead from the tail back into the head.
  bool can_loop_to(u64 step) const { return !tail_ || step + 1 >= most_rows_; }

  void finish(std::optional<u64> loop) {
    if (stop_.stop_requested()) return;
    follower_.wait();
    if (tail_) {
      tail_->add(page_);
      reference_.tail = tail_->finish(loop);
      orbit_.loop = reference_.size() - 1;
    } else if (loop) {
      orbit_.loop = orbit_.first + static_cast<int>(*loop);
      unroll_loop();
    }
    orbit_.last = reference_.size() - 1;
    reference_.orbits.push_back(orbit_);
  }

 private:
  static constexpr u64 page_rows = 2048;

  void turn_page() {
    if (tail_) {
      is_tail_full_ = tail_->is_full();
      follower_.post([tail = tail_.get(), page = std::exchange(page_, {})] { tail->add(page); });
      page_.reserve(page_rows);
    } else if (orbit_.first == 0) {
      follower_.post(
          [reader = &reader_, rows = reference_.rows.data(), last = reference_.size() - 1] { (*reader)(rows, last); });
    }
  }

  bool begin_tail() {
    if (orbit_.first == 0 && TailBuilder::suits(reference_, dynamics_))
      tail_ = std::make_unique<TailBuilder>(reference_, dynamics_);
    return tail_ != nullptr;
  }

  // Repeats a short cycle, so that jumps along it are long.
  void unroll_loop() {
    constexpr int shortest_loop = 4096;
    std::vector<W>& rows = reference_.rows;
    const size_t cycle_values = static_cast<size_t>(reference_.size() - 1 - *orbit_.loop) * reference_.row_length;
    while (reference_.size() - *orbit_.loop < shortest_loop) {
      for (size_t copied = 0; copied < cycle_values; ++copied) rows.push_back(rows[rows.size() - cycle_values]);
    }
  }

  Reference& reference_;
  const Dynamics& dynamics_;
  std::stop_token stop_;
  const RowReader& reader_;
  Reference::Orbit orbit_;
  u64 most_rows_, count_ = 0;
  std::vector<W> page_;
  std::unique_ptr<TailBuilder> tail_;
  bool is_tail_full_ = false;
  Follower follower_;  // Last, so that it stops before what its jobs use goes.
};

bool is_within(W z, double radius) {
  return power_of_two<double>(z.exponent + 2) <= radius || length(narrow(z)) <= radius;
}

// How many steps an orbit is to take at most, and how near it seems to its end.
class OrbitGoal {
 public:
  OrbitGoal(const ReferenceRequest& request, double log2_reach)
      : asked_steps_(request.steps),
        steps_(request.steps),
        depth_(std::max(-request.log2_reach, 1.0)),
        awaits_parting_(request.awaits_parting && std::isfinite(log2_reach)) {}

  u64 steps() const { return steps_; }

  FS_INLINE void see(u64 n, W spread) {
    widest_ = std::max(widest_, spread.exponent);
    if (n == steps_ / growth) earlier_widest_ = widest_;
  }

  // Before its last step. Where pixels never part, as at a neutral cycle, the spread grows no faster than the count.
  bool try_to_extend() {
    constexpr int least_gain = 8;
    if (!awaits_parting_ || widest_ < earlier_widest_ + least_gain) return false;
    earlier_widest_ = widest_;
    steps_ *= growth;
    return true;
  }

  // An orbit ends at its limit, or soon after it has spread the view over the whole plane. Its steps get quicker on the
  // way, as digits are shed.
  float share_done(u64 n) const {
    const double depth_left = std::max(1 - widest_ / depth_, 0.0);
    const bool may_go_on = steps_ > asked_steps_ || (awaits_parting_ && widest_ > earlier_widest_);
    return float(std::min(std::max(may_go_on ? 0 : double(n) / double(steps_), 1 - depth_left * depth_left), 0.99));
  }

 private:
  static constexpr u64 growth = 4;

  u64 asked_steps_, steps_;
  double depth_;
  bool awaits_parting_;
  int widest_ = 0, earlier_widest_ = 0;  // Exponents of the spread.
};

// Every orbit has at least one step, so a pixel that is rebased always gets on. `is_critical` is for the orbit of a
// Julia set's critical point, along which offsets may be as small as the precision resolves.
FS_WITH_FMA void append_orbit(Reference& reference, const BigComplex& start, int turn, bool is_critical,
                              const ReferenceRequest& request, const Watch& watch, const RowReader& reader) {
  const PerturbedMap& map = *request.dynamics.map->perturbed;
  const BigInputs inputs = reference.inputs(request.dynamics);
  OrbitMachine machine(map, inputs, start, turn);
  Spread spread(*request.dynamics.map, inputs, request.dynamics.julia_c.has_value());
  OrbitLog log(reference, request, watch, reader, turn);
  const double log2_reach = map.has(MapFeature::carries) ? -infinity<double>()
                            : is_critical                ? -double(request.bits)
                                                         : request.log2_reach;
  const int miss_column = map.is_unicritical() ? z_column : from_home_column;
  // Past twice the bailout, a pixel that has not escaped is far from the reference, and rebasing it loses nothing.
  const double far = 2 * request.dynamics.bailout;
  // An error in z acts as that error over the spread would in c, so digits can go as the spread grows.
  const bool sheds_digits = map.is_unicritical() && !map.has(MapFeature::folds);
  // With few digits, an exact repeat comes soon enough.
  const bool may_settle = map.is_unicritical() && map.turn_count == 1 && request.bits > 512;

  Attraction attraction;
  std::optional<u64> loop;
  u64 anchor_step = 0;
  W anchor;
  OrbitGoal goal(request, log2_reach);
  // A pixel that has not stopped so long after its reference is far from it too.
  constexpr int most_steps_stopped = 64;
  int steps_stopped = 0;
  for (u64 n = 0; !watch.stop.stop_requested(); ++n) {
    W* row = log.add();
    machine.evaluate(row);
    if (n > 0) {
      steps_stopped = map.has(MapFeature::stops) && !row[stop_column].is_zero() ? steps_stopped + 1 : 0;
      if (!is_within(row[z_column], far) || steps_stopped > most_steps_stopped) break;
      if (row[miss_column].exponent - spread.size().exponent < log2_reach) {
        const double distance = double(log2_length(row[miss_column])) - log2_length(spread.size());
        if (!is_critical) reference.log2_cut = std::max(reference.log2_cut, distance);
        break;
      }
      if (may_settle) loop = attraction.see(n, row[z_column]);
      if (row[z_column] == anchor && machine.is_at_anchor()) loop = anchor_step;
      if (loop && log.can_loop_to(*loop)) break;
      loop.reset();
      if (n >= goal.steps() || !log.make_room()) {
        (n >= goal.steps() ? reference.is_open : reference.is_cut_off) = true;
        reference.highest_limit = std::min(reference.highest_limit, n);
        break;
      }
    }
    if ((n & (n - 1)) == 0) {
      machine.keep_as_anchor();
      anchor = row[z_column];
      anchor_step = n;
    }
    // At the critical point the derivative starts afresh, as that by the first offset's image.
    if (is_critical && n == 0) {
      spread.restart();
    } else if (const W slope = spread.step(row); may_settle) {
      attraction.step(slope);
    }
    goal.see(n, spread.size());
    if (n + 1 == goal.steps() && goal.try_to_extend()) log.expect(goal.steps());
    if (n % 64 == 0 && watch.progress != nullptr) watch.progress->store(goal.share_done(n), std::memory_order_relaxed);
    machine.move_on(request.bits - (sheds_digits ? std::max(spread.size().exponent, 0) : 0));
  }
  log.finish(loop);
}

bool is_critical_at_zero(const PerturbedMap& map, const BigInputs& inputs) {
  if (map.is_unicritical() || map.has(MapFeature::carries)) return map.is_unicritical();
  const std::vector<W> at_zero = wide_values(map.graph, std::array{map.z_slope, map.step}, inputs);
  return at_zero[0].is_zero() && at_zero[1].exponent < 1024;
}

BigComplex first_point(const Reference& reference, const ReferenceRequest& request) {
  const PerturbedMap& map = *request.dynamics.map->perturbed;
  return request.dynamics.julia_c
             ? BigComplex(request.point, request.bits)
             : big_values(map.graph, {&map.start, 1}, {request.dynamics.parameters, reference.c})[0];
}

// In the Mandelbrot plane, a map with other critical points most likely starts from one of those.
bool is_home_at_zero(const Reference& reference, const Dynamics& dynamics) {
  const PerturbedMap& map = *dynamics.map->perturbed;
  return (dynamics.julia_c || map.is_unicritical()) && is_critical_at_zero(map, {dynamics.parameters, reference.c});
}

}  // namespace

Reference blank_reference(const ReferenceRequest& request) {
  const Dynamics& dynamics = request.dynamics;
  Reference reference{.c = BigComplex(dynamics.julia_c.value_or(request.point), request.bits),
                      .home = BigComplex(request.bits),
                      .row_length = static_cast<int>(dynamics.map->perturbed->columns.size())};
  if (!is_home_at_zero(reference, dynamics)) reference.home = first_point(reference, request);
  return reference;
}

void compute_orbits(Reference& reference, const ReferenceRequest& request, const Watch& watch,
                    const RowReader& reader) {
  const Dynamics& dynamics = request.dynamics;
  const bool is_at_zero = is_home_at_zero(reference, dynamics);
  if (const BigComplex start = first_point(reference, request); is_at_zero && !(start == reference.home))
    append_orbit(reference, start, 0, false, request, watch, reader);
  for (int turn = 0; turn < dynamics.map->perturbed->turn_count; ++turn)
    append_orbit(reference, reference.home, turn, is_at_zero && dynamics.julia_c, request, watch, reader);
}

}  // namespace fieldscope
