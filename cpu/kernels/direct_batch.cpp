#include "cpu/kernels/direct_batch.h"

#include "cpu/workers.h"

namespace fieldscope {

template <class Real, class Map>
struct DirectBatch<Real, Map>::Memory {
  using Row = LaneValues<Complex<Real>>;
  static constexpr int block_steps = 8;

  Row slots[InterpretedMap::most_slots];
  Row points[block_steps + 1];  // The z that a block starts from, and then its steps.
  Row stops[block_steps]{};
  Real largest[batch_lanes];  // Of a block's squared lengths, or NaN.
  Batch<ComplexArithmetic<Real>> batch;

  LaneValues<Complex<float>> term_slots[InterpretedTerms::most_slots]{};
  Batch<ComplexArithmetic<float>> term_batch;
  StepTerms terms[batch_lanes]{};

  explicit Memory(const Orbits& orbits)
      : batch({}, orbits.tape.uniforms, slots), term_batch({}, orbits.watching.notes.tape.uniforms, term_slots) {}

  void run(const Orbits& orbits, Part part, int lanes, Row* out = nullptr) {
    batch.run({orbits.tape.instructions + orbits.tape[part].begin, orbits.tape.instructions + orbits.tape[part].end},
              lanes, out);
  }

  void take_block(const Orbits& orbits, int steps, int lanes) {
    const TapePart& step = orbits.tape[Part::step];
    const bool ends_in_result =
        !Map::is_program && step.end > step.begin && orbits.tape.instructions[step.end - 1].out == step.results[0];
    for (int taken = 0; taken < steps; ++taken) {
      batch.redirect(z_slot, &points[taken]);
      run(orbits, Part::step, lanes, ends_in_result ? &points[taken + 1] : nullptr);
      if (!ends_in_result) points[taken + 1] = batch.operand(step.results[0]);
      if (orbits.has(MapFeature::stops)) stops[taken] = batch.operand(step.results[1]);
    }
  }

  // Takes step `at` of the block for orbits whose colouring has tallies, so that their tape too is run for all at once.
  FS_INLINE void move_with_terms(const Orbits& orbits, std::span<Work> works, EscapeSample* samples, int at) {
    const auto lanes = static_cast<int>(works.size());
    for (int lane = 0; lane < lanes; ++lane) {
      const OrbitNotes::Inputs inputs = works[lane].state.observer.term_inputs(orbits.watching, points[at + 1][lane]);
      for (int slot = 0; slot <= term_turn_slot; ++slot) term_slots[slot].set(lane, inputs.slots[slot]);
    }
    const TapeView<Complex<float>>& tape = orbits.watching.notes.tape;
    const TapePart& step = tape[Part::step];
    term_batch.run({tape.instructions + step.begin, tape.instructions + step.end}, lanes);
    for (int result = 0; result < step.result_count; ++result) {
      const auto& row = term_batch.operand(step.results[result]);
      for (int lane = 0; lane < lanes; ++lane) terms[lane].results[result] = row[lane];
    }
    for (int lane = 0; lane < lanes; ++lane) {
      if (samples[lane].fate == Fate::pending)
        samples[lane] = orbits.move_to(works[lane].state, points[at + 1][lane], stops[at][lane], &terms[lane]);
    }
  }

  FS_INLINE void measure_block(int lanes) {
    for (int lane = 0; lane < divide_up(lanes, 8) * 8; ++lane) {
      Real most = 0;
      for (int taken = 1; taken <= block_steps; ++taken) {
        const Real size = squared_length(points[taken][lane]);
        most = most > size ? most : size;  // A NaN lasts to the end, and wins there.
      }
      largest[lane] = most;
    }
  }
};

template <class Real, class Map>
DirectBatch<Real, Map>::DirectBatch(const Orbits& orbits)
    : orbits_(orbits), memory_(std::make_unique<Memory>(orbits)) {}

template <class Real, class Map>
DirectBatch<Real, Map>::~DirectBatch() = default;

template <class Real, class Map>
int DirectBatch<Real, Map>::capacity() const {
  constexpr int cost_of_a_step = 1 << 14;
  return std::clamp(cost_of_a_step / orbits_.cost, 4, batch_lanes);
}

template <class Real, class Map>
void DirectBatch<Real, Map>::advance(std::span<Work> batch, EscapeSample* samples) {
  with_best_instructions([&] {
    Memory& memory = *memory_;
    auto& points = memory.points;
    const auto lanes = static_cast<int>(batch.size());
    const bool is_cheap = orbits_.has(MapFeature::cheap);
    const bool has_terms = orbits_.watching.notes.runs_tape;  // It is then not cheap, and takes one block.
    // Lanes whose orbits have ended still pay for each call of a library function.
    const int block = is_cheap ? Memory::block_steps
                               : std::clamp<int>(orbits_.round_steps / (has_terms ? 4 : 16), 1, Memory::block_steps);
    const int steps = is_cheap ? static_cast<int>(orbits_.round_steps) : block;
    int going = 0;
    for (int lane = 0; lane < lanes; ++lane) {
      const auto& orbit = batch[lane].state;
      memory.slots[c_slot].set(lane, orbit.c);
      points[0].set(lane, orbit.z);
      if constexpr (Map::is_program) {
        for (int k = 0; k < orbits_.other_count; ++k)
          memory.slots[Orbits::others_slot + k].set(lane, orbit.program.others[k]);
      }
      samples[lane] = orbits_.begin_round(orbit);
      going += samples[lane].fate == Fate::pending ? 1 : 0;
    }
    memory.run(orbits_, Part::invariants, lanes);

    const Real limit =
        sizeof(Real) == sizeof(float) ? orbits_.ending.radius_squared_as_float : Real(orbits_.ending.radius_squared);
    int taken = 0;
    for (; taken < steps && going > 0; taken += block) {
      memory.take_block(orbits_, block, lanes);
      if (is_cheap) memory.measure_block(lanes);
      for (int at = 0; at < block && has_terms; ++at) memory.move_with_terms(orbits_, batch, samples, at);
      for (int lane = 0; lane < lanes && !has_terms; ++lane) {
        if ((is_cheap && memory.largest[lane] <= limit) || samples[lane].fate != Fate::pending) continue;
        auto& orbit = batch[lane].state;
        if (is_cheap) {
          orbit.n += taken;
          orbit.z = points[0][lane];
        }
        for (int at = 0; at < block && samples[lane].fate == Fate::pending; ++at)
          samples[lane] = orbits_.move_to(orbit, points[at + 1][lane], memory.stops[at][lane]);
        if (samples[lane].fate == Fate::pending) continue;
        --going;
        // From 0 it seldom needs looking at again.
        for (auto* row : {&memory.slots[c_slot], &points[block]}) row->set(lane, {});
      }
      points[0] = points[block];
    }

    for (int lane = 0; lane < lanes; ++lane) {
      auto& orbit = batch[lane].state;
      if (samples[lane].fate == Fate::pending) {
        if (is_cheap) {
          orbit.n += taken;
          orbit.z = points[0][lane];
        }
        if constexpr (Map::is_program) {
          for (int k = 0; k < orbits_.other_count; ++k)
            orbit.program.others[k] = memory.slots[Orbits::others_slot + k][lane];
        }
        if (orbit.n % orbits_.round_steps == 0) samples[lane] = orbits_.end_round(orbit);
      }
      samples[lane] = orbits_.annotated(orbit, samples[lane]);
    }
  });
}

template class DirectBatch<float, InterpretedMap>;
template class DirectBatch<double, InterpretedMap>;
template class DirectBatch<float, InterpretedProgram>;
template class DirectBatch<double, InterpretedProgram>;

}  // namespace fieldscope
