#include <array>
#include <concepts>

#include "core/base/stopwatch.h"
#include "core/escape/kernels.h"
#include "cpu/kernels/direct_batch.h"
#include "cpu/kernels/entry.h"
#include "cpu/kernels/quadratic_simd.h"

namespace fieldscope {
namespace {

// How a thread takes its batch of orbits one round on.
template <class Orbits>
class Rounds {
 public:
  using Work = Parked<typename Orbits::State>;

  explicit Rounds(const Orbits& orbits) : orbits_(orbits) {}
  static int capacity() { return 4; }
  static bool is_known_interior(const Work& /*work*/) { return false; }
  void advance(std::span<Work> batch, EscapeSample* samples) const {
    for (Work& work : batch) *samples++ = orbits_.advance(work.state);
  }

 private:
  const Orbits& orbits_;
};

template <std::floating_point Real>
class Rounds<QuadraticOrbits<Real>> {
 public:
  using Orbits = QuadraticOrbits<Real>;
  using Work = Parked<typename Orbits::State>;

  explicit Rounds(const Orbits& orbits) : orbits_(orbits) {}
  static int capacity() { return batch_orbits; }
  bool is_known_interior(const Work& work) const { return orbits_.is_known_interior(work.state); }
  void advance(std::span<Work> batch, EscapeSample* samples) const {
    std::array<typename Orbits::State*, batch_orbits> states{};
    for (size_t at = 0; at < batch.size(); ++at) states[at] = &batch[at].state;
    advance_batch(orbits_, states.data(), static_cast<int>(batch.size()));
    for (Work& work : batch) {
      auto& state = work.state;
      *samples++ = orbits_.ending.is_outside(state.z) ? orbits_.escaped(state)
                                                      : orbits_.end_round(state, state.n - Orbits::round_steps);
    }
  }

 private:
  const Orbits& orbits_;
};

template <class Real, bool is_program>
class Rounds<DirectOrbits<Real, InterpretedAs<is_program>>> : public DirectBatch<Real, InterpretedAs<is_program>> {
 public:
  using Base = DirectBatch<Real, InterpretedAs<is_program>>;
  using Base::Base;
  static bool is_known_interior(const Base::Work& /*work*/) { return false; }
};

// One thread's share of a slice. As on the GPU, it tops up a batch of orbits from the queue between rounds.
template <class Orbits>
class SliceWorker {
 public:
  SliceWorker(const Slice& slice, const Orbits& orbits, int worker)
      : slice_(slice), orbits_(orbits), rounds_(orbits_), group_(worker % SampleGrid::groups) {}

  void run(int worker, int workers, const Stopwatch& clock) {
    for (u32 at = worker; at < slice_.queue->parked[slice_.phase]; at += workers) {
      batch_[count_++] = static_cast<const Work*>(slice_.resumed)[at];
    }
    for (int round = 1; refill(); ++round) {
      advance();
      if (round % Orbits::rounds_per_clock_check == 0 && clock.elapsed_ms() * 1e6 >= slice_.budget_ns) break;
    }
    const u32 first = std::atomic_ref(slice_.queue->parked[slice_.next_phase()]).fetch_add(count_);
    std::copy_n(batch_.begin(), count_, static_cast<Work*>(slice_.parked) + first);
  }

 private:
  using Work = Parked<typename Orbits::State>;
  static_assert(batch_lanes >= batch_orbits && batch_lanes <= slice_block_threads);

  bool is_group_empty() const {
    return std::atomic_ref(slice_.queue->fresh[group_].taken) >= slice_.grid.group_size(group_);
  }

  void leave_group() {
    group_ = (group_ + 1) % SampleGrid::groups;
    ++groups_tried_;
  }

  // False once there is nothing left to do.
  bool refill() {
    const int capacity = rounds_.capacity();
    const bool has_room = count_ <= capacity * 3 / 4;
    // All at once, or a slice whose time is up after one round would never get past the empty groups.
    while (has_room && groups_tried_ < SampleGrid::groups && is_group_empty()) leave_group();
    if (has_room && groups_tried_ < SampleGrid::groups) {
      const u32 wanted = capacity - count_;
      const u32 size = slice_.grid.group_size(group_);
      std::atomic_ref taken(slice_.queue->fresh[group_].taken);
      const u32 first = taken < size ? taken.fetch_add(wanted) : size;
      for (u32 number = first; number < std::min(size, first + wanted); ++number) {
        const SamplePlace place = slice_.grid.place(group_, number);
        if (!slice_.wants(place)) continue;
        batch_[count_++] = {orbits_.start(slice_.grid.u(place), slice_.grid.v(place)), slice_.grid.index(place)};
        if (rounds_.is_known_interior(batch_[count_ - 1])) finish(batch_[--count_], sample_of(Fate::trapped));
      }
      if (first + wanted >= size) leave_group();
    }
    return count_ > 0 || groups_tried_ < SampleGrid::groups;
  }

  void advance() {
    if (count_ == 0) return;
    std::array<EscapeSample, batch_lanes> samples;
    rounds_.advance(std::span(batch_).first(count_), samples.data());
    int kept = 0;
    for (int at = 0; at < count_; ++at) {
      const EscapeSample sample = samples[at];
      if (sample.fate != Fate::pending) {
        finish(batch_[at], sample);
      } else if (kept++ != at) {
        batch_[kept - 1] = batch_[at];
      }
    }
    count_ = kept;
  }

  void finish(const Work& work, EscapeSample sample) const {
    slice_.grid.samples[work.index] = sample;
    orbits_.write_notes(work.state, sample, slice_.grid.notes_of(work.index));
    if (!Orbits::may_glitch || sample.fate != Fate::glitched) return;
    const u64 key = glitch_key(sample, work.index);
    std::atomic_ref worst(slice_.queue->worst_glitch);
    for (u64 seen = worst; seen < key && !worst.compare_exchange_weak(seen, key);) {
    }
  }

  Slice slice_;
  Orbits orbits_;
  Rounds<Orbits> rounds_;
  std::array<Work, batch_lanes> batch_;
  int count_ = 0;
  int group_, groups_tried_ = 0;
};

template <class Orbits>
void run_kernel(Workers& workers, const SliceJob<Orbits>& job) {
  const Slice& slice = job.slice;
  slice.queue->parked[slice.next_phase(2)] = 0;
  slice.queue->last_parked = slice.next_phase();
  const Stopwatch clock;
  workers.launch([&](int worker) {
    with_best_instructions([&] { SliceWorker<Orbits>(slice, job.orbits, worker).run(worker, workers.count(), clock); });
  });
}

}  // namespace

std::span<const CpuEntry> escape_entries() {
  static constexpr CpuEntry entries[] = {FS_ESCAPE_KERNELS(FS_CPU_ENTRY)};
  return entries;
}

}  // namespace fieldscope
