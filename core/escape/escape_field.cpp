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

void EscapeField::Store::resize(size_t count, int note_columns) {
  samples.resize(count);
  notes.resize(count * note_columns);
  columns = note_columns;
}

SampleImage EscapeField::Store::image(Size size, size_t first) const {
  return {samples.data() + first, size.width, size.height, columns > 0 ? notes.data() + first * columns : nullptr,
          columns};
}

SampleGrid EscapeField::Store::grid(SampleGrid shape, size_t first) const {
  shape.samples = samples.data() + first;
  shape.notes = columns > 0 ? notes.data() + first * columns : nullptr;
  shape.note_columns = columns;
  return shape;
}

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
    for_each_pixel(*backend_, size_.width, size_.height, FillFromPreview{centers_.copies(size_.width), preview()});
  }
  const bool is_rough = progress < (is_interlaced_ ? 1 : 0.5);
  earlier_lattice_ = is_rough ? rough_lattice() : Lattice{1, 0.5F};
  earlier_blur_ = is_rough ? rough_step_ : std::lerp(coarse_step_, 1.0, progress);
  std::swap(centers_, earlier_);
  earlier_view_ = view_;
  earlier_size_ = size_;
  earlier_version_ = version_;
}

void EscapeField::reset(const View& view, Size size, bool same_dynamics, int note_columns, bool same_notes) {
  ++version_;
  note_columns_ = note_columns;
  if (!same_notes) earlier_.columns = 0;
  view_ = view;
  size_ = size;
  coarse_step_ = static_cast<int>(std::ceil(std::sqrt(double(size.pixels()) / coarse_samples)));
  rough_step_ = coarse_step_;
  is_interlaced_ = false;
  centers_.resize(size.pixels(), note_columns);
  centers_.samples.fill_bytes(0);
  coarse_.resize(size_t(divide_up(size.width, coarse_step_)) * divide_up(size.height, coarse_step_), note_columns);
  coarse_.samples.fill_bytes(0);
  if (earlier_.samples.size() == 0) return;

  to_earlier_ = pixel_map(view, size, earlier_view_, earlier_size_);
  if (!same_dynamics) earlier_blur_ = infinity<double>();
}

void EscapeField::note_interlacing(std::optional<int> spacing) {
  is_interlaced_ = true;
  rough_step_ = std::min(rough_step_, spacing.value_or(rough_step_));
}

bool EscapeField::is_earlier_sharper() const {
  constexpr double margin = 1.01;  // Of two that are as sharp, this view's own is the truer.
  return earlier_.samples.size() > 0 && margin * earlier_blur_ < rough_step_ * length_of(to_earlier_.linear[0]);
}

SampleImage EscapeField::rough_image() const {
  return (has_gathered_rough() ? rough_ : coarse_)
      .image({divide_up(size_.width, rough_step_), divide_up(size_.height, rough_step_)});
}

void EscapeField::gather_rough() {
  if (!has_gathered_rough()) return;
  const SampleGrid coarse = coarse_grid();
  const SampleImage rough = rough_image();
  const size_t count = size_t(rough.width) * rough.height;
  if (rough_.samples.size() < count || rough_.columns != note_columns_) rough_.resize(count, note_columns_);
  for_each_pixel(*backend_, rough.width, rough.height,
                 GatherCenters{centers_.image(size_), coarse_.image({coarse.width, coarse.height}), coarse_lattice(),
                               rough_.copies(rough.width), rough_step_});
}

LatticeColours EscapeField::shade_lattice(Buffer<Rgba>& colours, SampleImage image, Lattice within, float spacing,
                                          const Shading& shading) {
  const Size size{divide_up(image.width, within.step), divide_up(image.height, within.step)};
  const Canvas canvas{at_least(colours, size.pixels()), size.width, size.height};
  for_each_pixel(*backend_, size.width, size.height, ShadeLattice{canvas, image, within, spacing, shading});
  return {canvas, within};
}

SampleGrid EscapeField::coarse_grid() const { return coarse_.grid(make_sample_grid(nullptr, size_, coarse_step_)); }

SampleGrid EscapeField::grid(int sample) const {
  const SampleOffset offset = sample_offset(sample);
  const SampleGrid shape = make_sample_grid(nullptr, size_, 1, offset.x, offset.y);
  return sample == 0 ? centers_.grid(shape) : extra_.grid(shape, size_.pixels() * (sample - 1));
}

Preview EscapeField::preview() const {
  const auto entry = [](double value) { return float(std::clamp(value, -1e30, 1e30)); };
  return {rough_image(),
          earlier_.image(earlier_size_),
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

void EscapeField::place(PaintEscape& paint, int finished_samples, FormulaColours& formulas) const {
  const int sample_count = 1 + int(extra_.samples.size() / size_.pixels());
  for (int sample = std::max(finished_samples - 1, 0); sample >= 0; --sample) {
    const SampleImage image = sample == 0 ? centers_.image(size_) : extra_.image(size_, size_.pixels() * (sample - 1));
    paint.places = formulas.places_of({FieldImage::samples, sample, sample_count, image, &view_, size_, grid(sample), 1,
                                       sample < finished_samples ? version_ : 0});
  }
  if (finished_samples > 0) return;
  Preview& from = paint.preview;
  const float to_corner = has_gathered_rough() ? float(1 - rough_step_) / 2 : 0;
  from.rough.places =
      formulas.places_of({FieldImage::rough, 0, 1, from.rough, &view_, size_,
                          make_sample_grid(nullptr, size_, rough_step_, to_corner, to_corner), float(rough_step_), 0});
  if (earlier_.samples.size() == 0) return;
  from.earlier.places =
      formulas.places_of({FieldImage::earlier, 0, 1, from.earlier, &earlier_view_, earlier_size_,
                          make_sample_grid(nullptr, earlier_size_), from.earlier_spacing, earlier_version_});
}

void EscapeField::paint(Canvas canvas, int finished_samples, const Shading& shading, FormulaColours* formulas) {
  const bool is_whole = finished_samples > 0;
  if (is_whole) rough_step_ = coarse_step_;  // So that a finished picture does not depend on how fast it came.
  gather_rough();
  PaintEscape paint{
      canvas, centers_.samples.data(), nullptr, extra_.samples.data(), std::max(finished_samples - 1, 0), preview(),
      shading};
  if (formulas != nullptr) place(paint, finished_samples, *formulas);
  if (!is_whole) {
    const Preview& from = paint.preview;
    paint.rough = shade_lattice(rough_colours_, from.rough, {1, 0.5F}, float(rough_step_), shading);
    paint.rough.lattice = from.rough_lattice;
    if (earlier_.samples.size() > 0 &&
        from.earlier_spacing * float(earlier_lattice_.step) >= least_smoothed_enlargement) {
      paint.earlier = shade_lattice(earlier_colours_, from.earlier, earlier_lattice_, from.earlier_spacing, shading);
    }
    paint.hides_centers = is_interlaced_ && rough_step_ > 2;
  }
  for_each_pixel(*backend_, canvas.width, canvas.height, paint, paint.extra_count + 1);
}

std::vector<double> EscapeField::counts() const {
  std::vector<double> counts(centers_.samples.size());
  std::ranges::transform(centers_.samples.read(), counts.begin(), [](const EscapeSample& sample) {
    return sample.fate == Fate::escaped ? double(sample.count()) : -1;
  });
  return counts;
}

}  // namespace fieldscope
