#include <chrono>

#include "core/cloud/kernels.h"
#include "cpu/kernels/batch.h"
#include "cpu/kernels/entry.h"

namespace fieldscope {
namespace {

// One thread's lanes, which take their steps together.
template <class Real>
class CloudTeam {
 public:
  CloudTeam(const CloudJob<Real>& job, int worker)
      : job_(job),
        lanes_(job.lanes + size_t(worker) * batch_lanes),
        parked_(job.parked_slots + size_t(worker) * batch_lanes * job.state_slots),
        rows_(2 * size_t(job.slot_count + CloudJob<Real>::longest_round)),
        slots_(rows_.data()),
        fresh_slots_(slots_ + job.slot_count),
        points_(fresh_slots_ + job.slot_count),
        stops_(points_ + CloudJob<Real>::longest_round),
        batch_({}, job.tape.uniforms, slots_),
        fresh_batch_({}, job.tape.uniforms, fresh_slots_) {
    for_each_parked([&](Row& row, int lane, const C& kept) { row.set(lane, kept); });
    batch_.run(part(Part::invariants), batch_lanes);
  }

  // False once there is nothing left to do.
  bool take_round() {
    const int lanes = turn_lanes();
    const TapePart& step = job_.tape[Part::step];
    for (u32 taken = 0; taken < job_.round_steps && lanes > 0; ++taken) {
      batch_.run(part(Part::step), lanes);
      if (job_.has_stop) stops_[taken] = batch_.operand(step.results[1]);
      slots_[CloudSlot::z] = points_[taken] = batch_.operand(step.results[0]);
    }
    if (job_.kind == CloudKind::escaping) see_round<CloudKind::escaping>(lanes);
    if (job_.kind == CloudKind::attractor) see_round<CloudKind::attractor>(lanes);
    if (job_.kind == CloudKind::diagram) see_round<CloudKind::diagram>(lanes);
    return lanes > 0;
  }

  void park() {
    job_.add_held(done_);
    for_each_parked([&](const Row& row, int lane, C& kept) { kept = row[lane]; });
    add_atomically(job_.tally->finished, u64{done_.finished});
    add_atomically(job_.tally->shown, u64{done_.shown});
    add_atomically(job_.tally->visits, done_.visits);
  }

 private:
  using C = Complex<Real>;
  using Row = LaneValues<C>;
  static_assert(CloudJob<Real>::cpu_lanes == batch_lanes);

  std::span<const Instruction> part(Part which) const {
    return {job_.tape.instructions + job_.tape[which].begin, job_.tape.instructions + job_.tape[which].end};
  }

  void for_each_parked(const auto& visit) {
    for (int lane = 0; lane < batch_lanes; ++lane) {
      for (int slot = 0; slot < job_.state_slots; ++slot)
        visit(slots_[slot], lane, parked_[lane * job_.state_slots + slot]);
    }
  }

  // The orbits that begin are gathered in a batch of their own. Returns how many of the first lanes hold all the work.
  int turn_lanes() {
    int beginning[batch_lanes], count = 0, in_use = 0;
    for (int lane = 0; lane < batch_lanes; ++lane) {
      if (C seed = slots_[CloudSlot::seed][lane];
          !lanes_[lane].is_running() && job_.turn(job_.kind, lanes_[lane], seed, done_)) {
        fresh_slots_[CloudSlot::seed].set(count, seed);
        beginning[count++] = lane;
      }
      if (lanes_[lane].stage != OrbitStage::retired) in_use = lane + 1;
    }
    if (count == 0) return in_use;
    const TapePart& init = job_.tape[Part::init];
    fresh_batch_.run(part(Part::init), count);
    if (job_.has_stop) stops_[0] = fresh_batch_.operand(init.results[1]);
    fresh_slots_[CloudSlot::z] = fresh_batch_.operand(init.results[0]);
    fresh_batch_.run(part(Part::invariants), count);
    const int slots_set = part(Part::invariants).empty() ? job_.state_slots : job_.slot_count;
    for (int at = 0; at < count; ++at) {
      for (int slot = 0; slot < slots_set; ++slot) slots_[slot].set(beginning[at], fresh_slots_[slot][at]);
      job_.begin(lanes_[beginning[at]], fresh_slots_[CloudSlot::z][at], stops_[0][at]);
    }
    return in_use;
  }

  template <CloudKind kind>
  void see_round(int lanes) {
    const CloudJob<Real> job = job_;  // The compiler need not read a copy again after each atomic addition.
    LaneTally done = done_;
    for (int at = 0; at < lanes; ++at) {
      CloudLane<Real> lane = lanes_[at];
      const C seed = slots_[CloudSlot::seed][at];
      for (u32 taken = 0; taken < job.round_steps && lane.is_running(); ++taken)
        job.see(kind, lane, seed, points_[taken][at], stops_[taken][at], done);
      job.end_round(kind, job.state_slots, lane, slots_[CloudSlot::z][at]);
      lanes_[at] = lane;
    }
    done_ = done;
  }

  const CloudJob<Real>& job_;
  CloudLane<Real>* lanes_;
  C* parked_;
  std::vector<Row> rows_;
  Row *slots_, *fresh_slots_, *points_, *stops_;
  Batch<CloudArithmetic<Real>> batch_, fresh_batch_;
  LaneTally done_;
};

template <class Real>
void run_kernel(Workers& workers, const CloudLaunch<Real>& job) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::nanoseconds(job.budget_ns);
  workers.launch([&](int worker) {
    with_best_instructions([&] {
      CloudTeam<Real> team(job, worker);
      while (team.take_round() && std::chrono::steady_clock::now() < deadline) {
      }
      team.park();
    });
  });
}

}  // namespace

std::span<const CpuEntry> cloud_entries() {
  static constexpr CpuEntry entries[] = {FS_CLOUD_KERNELS(FS_CPU_ENTRY)};
  return entries;
}

}  // namespace fieldscope
