#include "core/escape/escape_field.h"

#include <algorithm>
#include <cmath>

#include "core/escape/sliced_pass.h"
#include "core/render/pixel/sample_pattern.h"

namespace fieldscope {
namespace {

// Enough to survey the picture and to recognise it, and few enough to read back and sort in a tenth of a millisecond.
constexpr double coarse_samples = 12'000;
// Below this the earlier picture's pixels do not look like blocks, and blending would only blur them.
constexpr float least_smoothed_enlargement = 1.4F;

// Freeing a buffer waits for the device, so these never shrink.
template <class T>
T* at_least(Buffer<T>& buffer, size_t count) {
  if (buffer.size() < count) buffer.resize(count);
  return buffer.data();
}

}  // namespace

EscapeField::EscapeField(Backend& backend)
    : backend_(&backend),
      centers_(backend),
      extra_(backend),
      coarse_(backend),
      rough_(backend),
      earlier_(backend),
      rough_colours_(backend),
      earlier_colours_(backend) {}

void EscapeField::keep_as_preview(double progress) {
  if (progress < 1) {
    // Resampling blurs, so a good preview is better left as it is than merged with a few new pixels.
    if (is_earlier_sharper() && progress < 0.5) return;
    gather_rough();
    for_each_pixel(*backend_, size_.width, size_.height,
                   FillFromPreview{centers_.data(), size_.width, size_.height, preview()});
  }
  const bool is_rough = progress < (is_interlaced_ ? 1 : 0.5);
  earlier_lattice_ = is_rough ? rough_lattice() : Lattice{1, 0.5F};
  earlier_blur_ = is_rough ? rough_step_ : std::lerp(coarse_step_, 1.0, progress);
  std::swap(centers_, earlier_);
  earlier_view_ = view_;
  earlier_size_ = size_;
}

void EscapeField::reset(const View& view, Size size, bool same_dynamics) {
  view_ = view;
  size_ = size;
  coarse_step_ = static_cast<int>(std::ceil(std::sqrt(double(size.pixels()) / coarse_samples)));
  rough_step_ = coarse_step_;
  is_interlaced_ = false;
  centers_.resize(size.pixels());
  centers_.fill_bytes(0);
  coarse_.resize(static_cast<size_t>(coarse_grid().width) * coarse_grid().height);
  coarse_.fill_bytes(0);
  if (earlier_.size() == 0) return;

  to_earlier_ = pixel_map(view, size, earlier_view_, earlier_size_);
  if (!same_dynamics) earlier_blur_ = infinity<double>();
}

void EscapeField::note_interlacing(std::optional<int> spacing) {
  is_interlaced_ = true;
  rough_step_ = std::min(rough_step_, spacing.value_or(rough_step_));
}

bool EscapeField::is_earlier_sharper() const {
  constexpr double margin = 1.01;  // Of two that are as sharp, this view's own is the truer.
  return earlier_.size() > 0 && margin * earlier_blur_ < rough_step_ * length_of(to_earlier_.linear[0]);
}

SampleImage EscapeField::rough_image() const {
  return {has_gathered_rough() ? rough_.data() : coarse_.data(), divide_up(size_.width, rough_step_),
          divide_up(size_.height, rough_step_)};
}

void EscapeField::gather_rough() {
  if (!has_gathered_rough()) return;
  const SampleGrid coarse = coarse_grid();
  const SampleImage rough = rough_image();
  for_each_pixel(*backend_, rough.width, rough.height,
                 GatherCenters{{centers_.data(), size_.width, size_.height},
                               {coarse.samples, coarse.width, coarse.height},
                               coarse_lattice(),
                               at_least(rough_, size_t(rough.width) * rough.height),
                               rough.width,
                               rough_step_});
}

LatticeColours EscapeField::shade_lattice(Buffer<Rgba>& colours, SampleImage image, Lattice within, float spacing,
                                          const Shading& shading) {
  const Size size{divide_up(image.width, within.step), divide_up(image.height, within.step)};
  const Canvas canvas{at_least(colours, size.pixels()), size.width, size.height};
  for_each_pixel(*backend_, size.width, size.height, ShadeLattice{canvas, image, within, spacing, shading});
  return {canvas, within};
}

SampleGrid EscapeField::coarse_grid() const { return make_sample_grid(coarse_.data(), size_, coarse_step_); }

SampleGrid EscapeField::grid(int sample) const {
  const SampleOffset offset = sample_offset(sample);
  EscapeSample* samples = sample == 0 ? centers_.data() : extra_.data() + size_.pixels() * (sample - 1);
  return make_sample_grid(samples, size_, 1, offset.x, offset.y);
}

Preview EscapeField::preview() const {
  const auto entry = [](double value) { return float(std::clamp(value, -1e30, 1e30)); };
  return {rough_image(),
          {earlier_.data(), earlier_size_.width, earlier_size_.height},
          rough_lattice(),
          entry(1 / length_of(to_earlier_.linear[0])),
          entry(to_earlier_.linear[0].x),
          entry(to_earlier_.linear[1].x),
          entry(to_earlier_.shift.x),
          entry(to_earlier_.linear[0].y),
          entry(to_earlier_.linear[1].y),
          entry(to_earlier_.shift.y),
          is_earlier_sharper()};
}

void EscapeField::paint(Canvas canvas, int finished_samples, const Shading& shading) {
  const bool is_whole = finished_samples > 0;
  if (is_whole) rough_step_ = coarse_step_;  // So that a finished picture does not depend on how fast it came.
  gather_rough();
  PaintEscape paint{canvas, centers_.data(), extra_.data(), std::max(finished_samples - 1, 0), preview(), shading};
  if (!is_whole) {
    const Preview& from = paint.preview;
    paint.rough = shade_lattice(rough_colours_, from.rough, {1, 0.5F}, float(rough_step_), shading);
    paint.rough.lattice = from.rough_lattice;
    if (earlier_.size() > 0 && from.earlier_spacing * float(earlier_lattice_.step) >= least_smoothed_enlargement) {
      paint.earlier = shade_lattice(earlier_colours_, from.earlier, earlier_lattice_, from.earlier_spacing, shading);
    }
    paint.hides_centers = is_interlaced_ && rough_step_ > 2;
  }
  for_each_pixel(*backend_, canvas.width, canvas.height, paint, paint.extra_count + 1);
}

std::vector<double> EscapeField::counts() const {
  std::vector<double> counts(centers_.size());
  std::ranges::transform(centers_.read(), counts.begin(), [](const EscapeSample& sample) {
    return sample.fate == Fate::escaped ? double(sample.count()) : -1;
  });
  return counts;
}

}  // namespace fieldscope
