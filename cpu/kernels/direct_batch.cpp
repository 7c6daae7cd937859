#include "cpu/kernels/direct_batch.h"

#include "cpu/workers.h"

namespace fieldscope {

template <class Real>
struct DirectBatch<Real>::Memory {
  using Row = LaneValues<Complex<Real>>;
  static constexpr int block_steps = 8;

  Row slots[InterpretedMap::most_slots];
  Row points[block_steps + 2];  // The z before a block, the z that it starts from, and then its steps.
  Real largest[batch_lanes];    // Of a block's squared lengths, or NaN.
  Batch<ComplexArithmetic<Real>> batch;

  explicit Memory(const Orbits& orbits) : batch({}, orbits.tape.uniforms, slots) {}

  void run(const Orbits& orbits, Part part, int lanes, Row* out = nullptr) {
    batch.run({orbits.tape.instructions + orbits.tape[part].begin, orbits.tape.instructions + orbits.tape[part].end},
              lanes, out);
  }

  void take_block(const Orbits& orbits, int steps, int lanes) {
    const TapePart& step = orbits.tape[Part::step];
    const bool ends_in_result = step.end > step.begin && orbits.tape.instructions[step.end - 1].out == step.results[0];
    for (int taken = 0; taken < steps; ++taken) {
      batch.redirect(previous_slot, &points[taken]);
      batch.redirect(z_slot, &points[taken + 1]);
      run(orbits, Part::step, lanes, ends_in_result ? &points[taken + 2] : nullptr);
      if (!ends_in_result) points[taken + 2] = batch.operand(step.results[0]);
    }
  }

  FS_INLINE void measure_block(int lanes) {
    for (int lane = 0; lane < divide_up(lanes, 8) * 8; ++lane) {
      Real most = 0;
      for (int taken = 2; taken < block_steps + 2; ++taken) {
        const Real size = squared_length(points[taken][lane]);
        most = most > size ? most : size;  // A NaN lasts to the end, and wins there.
      }
      largest[lane] = most;
    }
  }
};

template <class Real>
DirectBatch<Real>::DirectBatch(const Orbits& orbits) : orbits_(orbits), memory_(std::make_unique<Memory>(orbits)) {}

template <class Real>
DirectBatch<Real>::~DirectBatch() = default;

template <class Real>
int DirectBatch<Real>::capacity() const {
  constexpr int cost_of_a_step = 1 << 14;
  return std::clamp(cost_of_a_step / orbits_.cost, 4, batch_lanes);
}

template <class Real>
void DirectBatch<Real>::advance(std::span<Work> batch, EscapeSample* samples) {
  with_best_instructions([&] {
    Memory& memory = *memory_;
    auto& points = memory.points;
    const auto lanes = static_cast<int>(batch.size());
    const bool is_cheap = orbits_.has(MapFeature::cheap);
    // Lanes whose orbits have ended still pay for each call of a library function.
    const int block =
        is_cheap ? Memory::block_steps : std::clamp<int>(orbits_.round_steps / 16, 1, Memory::block_steps);
    const int steps = is_cheap ? static_cast<int>(orbits_.round_steps) : block;
    int going = 0;
    for (int lane = 0; lane < lanes; ++lane) {
      const auto& orbit = batch[lane].state;
      memory.slots[c_slot].set(lane, orbit.c);
      points[0].set(lane, orbit.before);
      points[1].set(lane, orbit.z);
      const bool is_outside = orbit.n == 0 && orbits_.ending.is_outside(orbit.z);
      samples[lane] =
          is_outside ? orbits_.ending.escaped_at_once(complex_cast<float>(orbit.z)) : sample_of(Fate::pending);
      going += is_outside ? 0 : 1;
    }
    memory.run(orbits_, Part::invariants, lanes);

    const Real limit =
        sizeof(Real) == sizeof(float) ? orbits_.ending.radius_squared_as_float : Real(orbits_.ending.radius_squared);
    int taken = 0;
    for (; taken < steps && going > 0; taken += block) {
      memory.take_block(orbits_, block, lanes);
      if (is_cheap) memory.measure_block(lanes);
      for (int lane = 0; lane < lanes; ++lane) {
        if ((is_cheap && memory.largest[lane] <= limit) || samples[lane].fate != Fate::pending) continue;
        auto& orbit = batch[lane].state;
        if (is_cheap) {
          orbit.n += taken;
          orbit.z = points[1][lane];
        }
        for (int at = 0; at < block && samples[lane].fate == Fate::pending; ++at)
          samples[lane] = orbits_.move_to(orbit, points[at + 2][lane]);
        if (samples[lane].fate == Fate::pending) continue;
        --going;
        // From 0 it seldom needs looking at again.
        for (auto* row : {&memory.slots[c_slot], &points[block], &points[block + 1]}) row->set(lane, {});
      }
      points[0] = points[block];
      points[1] = points[block + 1];
    }

    for (int lane = 0; lane < lanes; ++lane) {
      auto& orbit = batch[lane].state;
      if (samples[lane].fate == Fate::pending) {
        if (is_cheap) {
          orbit.n += taken;
          orbit.before = points[0][lane];
          orbit.z = points[1][lane];
        }
        if (orbit.n % orbits_.round_steps == 0) samples[lane] = orbits_.end_round(orbit);
      }
      samples[lane] = orbits_.annotated(orbit, samples[lane]);
    }
  });
}

template class DirectBatch<float>;
template class DirectBatch<double>;

}  // namespace fieldscope
