#include "core/escape/escape_field.h"

#include <algorithm>
#include <cmath>

#include "core/escape/sliced_pass.h"
#include "core/render/pixel/sample_pattern.h"

namespace fieldscope {
namespace {

// Enough to survey the picture and to recognise it, and few enough to read back and sort in a tenth of a millisecond.
constexpr double coarse_samples = 12'000;

}  // namespace

EscapeField::EscapeField(Backend& backend)
    : backend_(&backend), centers_(backend), extra_(backend), coarse_(backend), earlier_(backend) {}

void EscapeField::keep_as_preview(double progress) {
  if (progress < 1) {
    // Resampling blurs, so a good preview is better left as it is than merged with a few new pixels.
    if (earlier_is_sharper_ && progress < 0.5) return;
    for_each_pixel(*backend_, size_.width, size_.height,
                   FillFromPreview{centers_.data(), size_.width, size_.height, preview()});
  }
  earlier_blur_ = progress < 1 ? std::lerp(coarse_step_, 1.0, progress) : 1;
  std::swap(centers_, earlier_);
  earlier_view_ = view_;
  earlier_size_ = size_;
}

void EscapeField::reset(const View& view, Size size, bool same_dynamics) {
  view_ = view;
  size_ = size;
  coarse_step_ = static_cast<int>(std::ceil(std::sqrt(double(size.pixels()) / coarse_samples)));
  centers_.resize(size.pixels());
  centers_.fill_bytes(0);
  coarse_.resize(static_cast<size_t>(coarse_grid().width) * coarse_grid().height);
  coarse_.fill_bytes(0);
  if (earlier_.size() == 0) return;

  to_earlier_ = pixel_map(view, size, earlier_view_, earlier_size_);
  if (!same_dynamics) earlier_blur_ = infinity<double>();
  earlier_is_sharper_ = earlier_blur_ < coarse_step_ * length_of(to_earlier_.linear[0]);
}

SampleGrid EscapeField::coarse_grid() const { return make_sample_grid(coarse_.data(), size_, coarse_step_); }

SampleGrid EscapeField::grid(int sample) const {
  const SampleOffset offset = sample_offset(sample);
  EscapeSample* samples = sample == 0 ? centers_.data() : extra_.data() + size_.pixels() * (sample - 1);
  return make_sample_grid(samples, size_, 1, offset.x, offset.y);
}

Preview EscapeField::preview() const {
  const SampleGrid coarse = coarse_grid();
  const auto entry = [](double value) { return float(std::clamp(value, -1e30, 1e30)); };
  return {{coarse.samples, coarse.width, coarse.height},
          {earlier_.data(), earlier_size_.width, earlier_size_.height},
          coarse_step_,
          entry(1 / length_of(to_earlier_.linear[0])),
          entry(to_earlier_.linear[0].x),
          entry(to_earlier_.linear[1].x),
          entry(to_earlier_.shift.x),
          entry(to_earlier_.linear[0].y),
          entry(to_earlier_.linear[1].y),
          entry(to_earlier_.shift.y),
          earlier_is_sharper_};
}

PaintEscape EscapeField::painter(Canvas canvas, int finished_samples, const Shading& shading) const {
  return {canvas, centers_.data(), extra_.data(), std::max(finished_samples - 1, 0), preview(), shading};
}

std::vector<double> EscapeField::counts() const {
  std::vector<double> counts(centers_.size());
  std::ranges::transform(centers_.read(), counts.begin(), [](const EscapeSample& sample) {
    return sample.fate == Fate::escaped ? double(sample.count) : -1;
  });
  return counts;
}

}  // namespace fieldscope
