#include "core/escape/direct_plan.h"

#include <algorithm>
#include <bit>

#include "core/escape/orbit_source.h"

namespace fieldscope {
namespace {

template <class Real>
void upload_numbers(Buffer<Real>& buffer, const std::vector<Decimal>& numbers) {
  std::vector<Real> values(numbers.size());
  std::ranges::transform(numbers, values.begin(), [](const Decimal& number) { return Real(number.to_double()); });
  buffer.assign(values);
}

}  // namespace

DirectPlan::DirectPlan(Backend& backend)
    : backend_(&backend), step_(backend), start_(backend), float_numbers_(backend), double_numbers_(backend) {}

void DirectPlan::start(const EscapeJob& job, const MethodChoice& choice) {
  const bool floats = choice.method == Method::floats;
  const bool is_same_code =
      job.map == job_.map && choice.method == choice_.method && job.study.is_on() == job_.study.is_on();
  if (job.map->is_quadratic) {
    compiled_ = {};
  } else {
    if (!is_same_code) {
      step_.assign(job.map->step.instructions);
      start_.assign(job.map->start.instructions);
      compiled_ = backend_->compile(direct_orbits_source(*job.map, floats, job.study.is_on()));
    }
    floats ? upload_numbers(float_numbers_, job.numbers) : upload_numbers(double_numbers_, job.numbers);
  }
  job_ = job;
  choice_ = choice;
}

template <class Real>
AnyOrbits DirectPlan::typed_orbits(const Buffer<Real>& numbers, const Ending& ending) const {
  const IteratedMap& map = *job_.map;
  const MapTapes tapes{{step_.data(), static_cast<int>(step_.size())},
                       {start_.data(), static_cast<int>(start_.size())},
                       map.step.results[0],
                       map.start.results[0],
                       map.may_converge};
  constexpr size_t operations_a_round = 384;
  if (map.is_quadratic)
    return TypedOrbits<Real, QuadraticMap>{direct_view<Real>(job_), ending, job_.study, {}, nullptr, 64};
  const auto round_steps = static_cast<u32>(std::bit_floor(std::max<size_t>(1, operations_a_round / step_.size())));
  return TypedOrbits<Real>{direct_view<Real>(job_), ending, job_.study, tapes, numbers.data(), round_steps};
}

AnyOrbits DirectPlan::orbits(u32 limit) const {
  const Ending ending = job_.ending(limit);
  if (!choice_.is_tuned) {
    return choice_.method == Method::floats ? typed_orbits(float_numbers_, ending)
                                            : typed_orbits(double_numbers_, ending);
  }
  if (choice_.method == Method::floats) return QuadraticOrbits<float>{direct_view<float>(job_), ending};
  if (choice_.method == Method::doubles) return QuadraticOrbits<double>{direct_view<double>(job_), ending};
  return QuadraticOrbits<FloatPair>{direct_view<FloatPair>(job_), ending};
}

}  // namespace fieldscope
