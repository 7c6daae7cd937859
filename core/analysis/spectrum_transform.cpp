#include "core/analysis/spectrum_transform.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

// The periodic forms, for each column and then each row.
template <class Real>
std::vector<Real> taper_weights(Taper taper, Size size) {
  std::vector<Real> weights;
  for (const int count : {size.width, size.height}) {
    for (int index = 0; index < count; ++index) {
      const double angle = count == 1 ? half_turn : 2 * half_turn * index / count;
      const double hann = 0.5 - 0.5 * std::cos(angle);
      weights.push_back(Real(taper == Taper::hann ? hann : hann - 0.08 + 0.08 * std::cos(2 * angle)));
    }
  }
  return weights;
}

template <class T>
T* sized(Buffer<std::byte>& buffer, size_t count) {
  buffer.resize(count * sizeof(T));
  return reinterpret_cast<T*>(buffer.data());
}

}  // namespace

SpectrumTransform::SpectrumTransform(Backend& backend)
    : backend_(&backend), magnitudes_(backend), waves_(backend), taper_(backend), tally_(backend, 1) {}

void SpectrumTransform::compute(const ValueGrid& values, SpectrumRecipe recipe) {
  recipe.is_double ? compute_in<double>(values, recipe) : compute_in<float>(values, recipe);
}

template <class Real>
void SpectrumTransform::compute_in(const ValueGrid& values, SpectrumRecipe recipe) {
  FourierShape shape{{values.width, values.height}, values.is_complex(), recipe.is_double};
  auto* magnitudes = sized<Real>(magnitudes_, shape.size.pixels());
  auto* waves = sized<Wave<Real>>(waves_, size_t(shape.wave_columns()) * values.height);
  const ValueForm form = recipe.is_double ? ValueForm::doubles : ValueForm::floats;
  grid_ = {.form = form, .width = values.width, .height = values.height, .data = magnitudes, .scale = values.scale};
  missing_ = 0;

  const bool is_ready = form == ValueForm::floats && values.form == form && !shape.is_complex &&
                        values.missing == nullptr && values.offset == 0 && recipe.taper == Taper::none;
  Real* gathered = shape.is_complex ? &waves->re : magnitudes;
  if (!is_ready) grid_.scale = gather(values, recipe.taper, gathered);

  // Centring the first magnitudes only turns the phases of the second transform.
  const void* input = is_ready ? values.data : gathered;
  for (int done = 0; done < recipe.transforms; ++done, input = magnitudes, shape.is_complex = false) {
    plan_for(shape).transform(input, waves);
    run(CentreMagnitudes<Real>{waves, shape.wave_columns(), values.width, values.height, magnitudes});
  }
}

template <class Real>
double SpectrumTransform::gather(const ValueGrid& values, Taper taper, Real* out) {
  run(SurveyValues{values});
  const Tally survey = tally_.read().front();
  missing_ = survey.missing;
  const int exponent = survey.peak() > 0 ? std::max(std::ilogb(survey.peak()), -1000) : 0;
  const Real* weights = nullptr;
  if (taper != Taper::none) {
    const std::vector<Real> table = taper_weights<Real>(taper, {values.width, values.height});
    taper_.assign(std::as_bytes(std::span(table)));
    weights = reinterpret_cast<const Real*>(taper_.data());
  }
  run_analysis(*backend_, GatherValues<Real>{values, std::ldexp(1.0, -exponent), weights, out});
  return std::ldexp(1.0, exponent);
}

template <class Body>
void SpectrumTransform::run(const Body& body) {
  tally_.fill_bytes(0);
  run_tally(*backend_, body, tally_.data());
}

FourierPlan& SpectrumTransform::plan_for(FourierShape shape) {
  Plan& kept = shape.is_complex ? complex_plan_ : real_plan_;
  if (kept.shape != shape) {
    kept = {};  // Frees its work area first.
    kept = {shape, backend_->make_fourier_plan(shape)};
  }
  return *kept.plan;
}

SpectrumSummary SpectrumTransform::summary() const {
  constexpr double exponent_bias = 127, mean_log2_mantissa = 0.5;
  const Tally tally = tally_.read().front();
  const double mean_log2 = double(tally.exponents) / grid_.width / grid_.height - exponent_bias + mean_log2_mantissa;
  return {tally.peak(), tally.peak() > 0 ? (std::log2(tally.peak()) - mean_log2) * std::log10(2.0) : 0};
}

std::vector<double> SpectrumTransform::read(const Box& bins) const {
  const size_t bytes = grid_.form == ValueForm::floats ? sizeof(float) : sizeof(double);
  const auto from_first = [&](int column, int row) { return size_t(row) * grid_.width + column; };
  std::vector<std::byte> stored(from_first(bins.width, bins.height - 1) * bytes);
  backend_->download(stored.data(), magnitudes_.data() + from_first(bins.x, bins.y) * bytes, stored.size());
  backend_->finish();
  std::vector<double> values;
  values.reserve(size_t(bins.width) * bins.height);
  for (int row = 0; row < bins.height; ++row) {
    for (int column = 0; column < bins.width; ++column)
      values.push_back(grid_.scale * stored_value<double>(grid_, stored.data(), from_first(column, row)));
  }
  return values;
}

}  // namespace fieldscope
