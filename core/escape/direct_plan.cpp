#include "core/escape/direct_plan.h"

#include <bit>

#include "core/escape/map_source.h"

namespace fieldscope {

DirectPlan::DirectPlan(Backend& backend) : backend_(&backend), floats_(backend), doubles_(backend) {}

void DirectPlan::start(const EscapeJob& job, const MethodChoice& choice) {
  const IteratedMap& map = *job.map;
  const bool floats = choice.method == Method::floats;
  const u32 features = with_pace(map.features | job.watching.features(), map.tape);
  if (job.has_built_in_code()) {
    generated_ = {};
  } else {
    const bool is_same_code = job.map == job_.map && choice.method == choice_.method && features == features_ &&
                              job.term_source() == job_.term_source();
    if (!is_same_code) {
      const MapSource source = direct_source(map, floats, features, job.term_source());
      generated_ = {backend_->compile(source.text), source.blocks_per_multiprocessor};
    }
    if (!is_same_code || job.parameters != job_.parameters) {
      const std::vector<Complex<double>> uniforms = map.evaluate(map.tape.uniforms, job.parameters);
      repeats_ = static_cast<int>(map.repeats(job.parameters));
      floats ? floats_.load(map.tape, uniforms) : doubles_.load(map.tape, uniforms);
    }
  }
  job_ = job;
  choice_ = choice;
  features_ = features;
}

template <class Real>
SliceLauncher DirectPlan::general_launcher(const DeviceTape<Real>& loaded, const Ending& ending) const {
  constexpr u32 longest_round = 64, longest_tallied_round = 16, cost_of_a_round = 512;
  const DirectView<Real> view = direct_view<Real>(job_);
  if (job_.has_built_in_code())
    return make_launcher(
        DirectOrbits<Real, WatchedQuadratic>{view, ending, job_.watching, {}, features_, longest_round});
  const ProgramTape& tape = job_.map->tape;
  const std::span<const Instruction> step = tape.instructions_of(Part::step);
  const int cost =
      std::max(cost_of(step, true), 1) * (std::ranges::any_of(step, is_loop, &Instruction::op) ? repeats_ : 1) +
      (job_.terms ? job_.terms->code.cost / 4 : 0);
  u32 round_steps = std::bit_floor(std::clamp(cost_of_a_round / cost, 1U, longest_round));
  // Lanes wait for the longest orbit of their round, which costs more when each step has tallies.
  if (job_.watching.notes.runs_tape) round_steps = std::min(round_steps, longest_tallied_round);
  // An orbit meets the limit only between rounds, and a colouring of the inside must see no point beyond it.
  if (job_.terms && job_.terms->needs.whole_interior && ending.direct_limit > 0)
    round_steps = std::min(round_steps, 1U << std::countr_zero(ending.direct_limit));
  const auto general = [&]<class Orbits>() {
    const auto others = static_cast<int>(job_.map->others.size());
    return make_launcher(Orbits{view, ending, job_.watching, loaded.view(), features_, round_steps, cost, others},
                         generated_);
  };
  return (features_ & MapFeature::program) != 0 ? general.template operator()<DirectProgram<Real>>()
                                                : general.template operator()<DirectOrbits<Real>>();
}

SliceLauncher DirectPlan::launcher(const Ending& ending) const {
  if (!choice_.is_tuned)
    return choice_.method == Method::floats ? general_launcher(floats_, ending) : general_launcher(doubles_, ending);
  if (choice_.method == Method::floats) return make_launcher(QuadraticOrbits<float>{direct_view<float>(job_), ending});
  if (choice_.method == Method::doubles)
    return make_launcher(QuadraticOrbits<double>{direct_view<double>(job_), ending});
  return make_launcher(QuadraticOrbits<FloatPair>{direct_view<FloatPair>(job_), ending});
}

}  // namespace fieldscope
