#include "core/analysis/analysis.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/render/palette.h"
#include "core/scene/image.h"
#include "core/scene/placement.h"

namespace fieldscope {
namespace {

// The automatic scale ends at the typical magnitude, so that noise stays dark. Floats hold no more than six decades.
constexpr double fewest_decades = 2, most_decades = 6;

}  // namespace

void validate_analysis(const Scene& scene, Size picture) {
  const Spectrum& spectrum = scene.spectrum;
  const auto require = [](double value, double low, double high, const char* name) {
    if (!(value >= low && value <= high)) throw BadInput(std::string(name) + " is past its limits");
  };
  require(spectrum.transforms, 0, Spectrum::max_transforms, "the number of transforms");
  require(spectrum.zoom, 1, Spectrum::max_zoom, "the spectrum's zoom");
  require(spectrum.decades.value_or(1), Spectrum::min_decades, Spectrum::max_decades, "the spectrum's depth");
  require(scene.profile.smoothing, 0, Profile::max_smoothing, "the profile's smoothing");
  const Image* image = image_on_top(scene);
  const size_t values = (image != nullptr ? image->size : layer_size(scene, picture)).pixels();
  if (spectrum.transforms > 0 && values > Spectrum::max_values) {
    throw BadInput("a spectrum may be taken of at most " + std::to_string(Spectrum::max_values) +
                   " pixels, and this has " + std::to_string(values));
  }
  find_palette(spectrum.palette);
}

Analysis::Analysis(Backend& backend)
    : backend_(&backend), transform_(backend), pane_(backend), layers_(backend), samples_(backend) {}

void Analysis::show(const Scene& scene, Size picture, const RenderOptions& options) {
  const SpectrumRecipe recipe{scene.spectrum.transforms, scene.spectrum.taper, !options.interactive};
  if (recipe != recipe_) {
    note_new_values();
    summary_.reset();
    warning_.clear();
  }
  if (scene.profile != profile_ || scene.spectrum != spectrum_) has_profile_of_values_ = false;
  recipe_ = recipe;
  spectrum_ = scene.spectrum;
  profile_ = scene.profile;
  is_interactive_ = options.interactive;

  const Size size = layer_size(scene, picture);
  const bool is_of_image = image_on_top(scene) != nullptr;
  const PixelAxes axes = pixel_axes(scene.view, size);
  const auto log10_length = [&](glm::dvec2 step) {
    return is_of_image ? 0 : std::log10(length_of(step)) + axes.exponent * std::log10(2.0);
  };
  layout_ = {.picture = picture,
             .left = has_pane() && !spectrum_.alone ? size.width : 0,
             .transforms = spectrum_.transforms,
             .zoom = spectrum_.zoom,
             .is_of_image = is_of_image,
             .intensity = spectrum_.intensity,
             .fills = spectrum_.fills,
             .log10_sample_width = log10_length(axes.right),
             .log10_sample_height = log10_length(axes.up),
             .palette = spectrum_.palette,
             .theme = theme_colours(scene),
             .display_scale = options.display_scale};
  layers_.resize(size_t(layout_.left) * picture.height);
  values_to_picture_ = is_of_image ? inverse(picture_to_image(scene.view, size)) : PixelMap{.shift = {0.5, 0.5}};
}

void Analysis::update(LayerRenderer* top) {
  if (top != std::exchange(source_, top)) note_new_values();
  if (top == nullptr) summary_.reset();
  if (top == nullptr || !profile_.shown) report_.reset();
  const bool needs_spectrum = has_pane() && !has_spectrum_of_values_;
  const bool needs_profile = profile_.shown && !has_profile_of_values_;
  // Until a layer is sharp its values have holes, and the last results are the better guess.
  if (top == nullptr || !(needs_spectrum || needs_profile) || !top->status().sharp) return;
  try {
    const ValueGrid values = top->value_grid();
    if (needs_spectrum) update_spectrum(values);
    if (needs_profile && (summary_ || !has_pane())) {
      const ValueGrid& grid = has_pane() ? transform_.magnitudes() : values;
      report_ = std::make_shared<ProfileReport>(measure_profile(*backend_, samples_, grid, profile_, spectrum_));
    }
  } catch (const MissingCapability& error) {
    if (!is_interactive_) throw;
    summary_.reset();
    report_.reset();
    warning_ = std::string("This layer cannot be analysed: ") + error.what();
  }
  has_spectrum_of_values_ = has_profile_of_values_ = true;
}

void Analysis::update_spectrum(const ValueGrid& values) {
  transform_.compute(values, recipe_);
  summary_ = transform_.summary();
  const u64 missing = transform_.missing();
  warning_ = missing == 0 ? ""
                          : "The spectrum takes " + std::to_string(missing) + " undefined value" +
                                (missing == 1 ? "" : "s") + " as 0.";
}

SpectrumLayout Analysis::layout() const {
  SpectrumLayout layout = layout_;
  if (!summary_) return layout;
  layout.bins = {transform_.magnitudes().width, transform_.magnitudes().height};
  const double typical = summary_->typical_decades * (spectrum_.intensity ? 2 : 1);
  layout.decades = spectrum_.decades.value_or(std::clamp(typical, fewest_decades, most_decades));
  return layout;
}

void Analysis::paint(Canvas canvas, Canvas layers) {
  pane_.paint(canvas, layers, layout(), summary_ ? &transform_.magnitudes() : nullptr, summary_ ? summary_->peak : 0);
}

// Where a pixel covers several bins it shows the largest, and so does this.
void Analysis::probe(std::optional<PixelPoint> place) {
  probed_.reset();
  const std::optional<Box> bins = place && summary_ && summary_->peak > 0 ? bins_at(layout(), *place) : std::nullopt;
  if (!bins) return;
  const std::vector<double> values = transform_.read(*bins);
  const auto largest = static_cast<int>(std::ranges::max_element(values) - values.begin());
  const ValueGrid& grid = transform_.magnitudes();
  const double over_peak = values[largest] / grid.scale / summary_->peak;
  probed_ = {{bins->x + largest % bins->width - grid.width / 2, grid.height / 2 - bins->y - largest / bins->width},
             spectrum_.intensity ? over_peak * over_peak : over_peak};
}

AnalysisStatus Analysis::status() const {
  if (!summary_) return {.profile = has_pane() ? nullptr : report_, .to_picture = values_to_picture_};
  const SpectrumLayout shown = layout();
  SpectrumScale scale = scale_of(shown);
  scale.peak = std::pow(summary_->peak * transform_.magnitudes().scale, spectrum_.intensity ? 2 : 1);
  return {shown.bins, shown.decades, report_, bins_to_picture(shown), area_of(shown), scale, probed_};
}

}  // namespace fieldscope
