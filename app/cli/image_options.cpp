#include "app/cli/image_options.h"

#include <algorithm>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "core/analysis/profile.h"
#include "core/base/error.h"
#include "core/image/read_image.h"

namespace fieldscope {
namespace {

// `names` are in the order of the enumeration.
template <class Choice>
Choice read_one_of(std::string_view text, std::initializer_list<std::string_view> names) {
  return static_cast<Choice>(std::ranges::find(names, read_choice(text, names)) - names.begin());
}

ProfileLine read_line(std::string_view text) {
  const auto shares = read_list(text, "X0,Y0,X1,Y1");
  const auto share = [&](int index) { return read_number(shares[index].text(), 0, 1); };
  return {share(0), share(1), share(2), share(3)};
}

}  // namespace

OptionGroup ImageOptions::group() {
  using Text = const std::string&;
  return {"Images, spectra and profiles",
          {{"--image", "FILE", "A PNG, JPEG, TIFF or 2-D .npy, to show or to sample with image(col, row)",
            [this](Text text) { file_ = text; }},
           {"--interpolate", "nearest|linear|cubic", "Between the image's pixels (default cubic)",
            [this](Text text) { interpolation_ = read_one_of<Interpolation>(text, {"nearest", "linear", "cubic"}); }},
           {"--spectrum", "0|1|2", "How many times to take the magnitude of the top layer's Fourier transform",
            [this](Text text) { transforms_ = static_cast<int>(evaluate_count(text, 0, Spectrum::max_transforms)); }},
           {"--taper", "none|hann|blackman", "The spectrum's window function (default none)",
            [this](Text text) { taper_ = read_one_of<Taper>(text, {"none", "hann", "blackman"}); }},
           {"--spectrum-zoom", "FACTOR", "Magnifies the middle of the spectrum (default 1)",
            [this](Text text) { zoom_ = evaluate_number(text, 1, Spectrum::max_zoom); }},
           {"--decades", "N", "How far below its peak the spectrum's colours reach (default automatic)",
            [this](Text text) { decades_ = evaluate_number(text, Spectrum::min_decades, Spectrum::max_decades); }},
           {"--spectrum-alone,!--spectrum-beside", "", "Give the spectrum the whole picture, or the right half",
            [this](Text text) { alone_ = text == "on"; }},
           {"--spectrum-fill,!--spectrum-fit", "", "Cover the spectrum's pane, as the window does, or fit inside it",
            [this](Text text) { fills_ = text == "on"; }},
           {"--intensity,!--magnitude", "", "Show and profile the square of the spectrum's magnitude, or that itself",
            [this](Text text) { intensity_ = text == "on"; }},
           {"--profile-line", "X0,Y0,X1,Y1", "Its ends, from 0 to 1 across and down (default the central row)",
            [this](Text text) { line_ = read_line(text); }},
           {"--smooth", "SAMPLES", "The standard deviation of the profile's smoothing (default 0)",
            [this](Text text) { smoothing_ = evaluate_number(text, 0, Profile::max_smoothing); }}}};
}

void ImageOptions::apply(Scene& scene) const {
  Spectrum& spectrum = scene.spectrum;
  if (spectrum.transforms == 0 && transforms_ > 0 && new_spectrum_fills_) spectrum.fills = true;
  spectrum.transforms = transforms_.value_or(spectrum.transforms);
  if (spectrum.transforms == 0 && (taper_ || zoom_ || decades_ || alone_)) {
    throw BadInput("--taper, --spectrum-zoom, --decades and --spectrum-alone need --spectrum 1 or 2");
  }
  if (spectrum.transforms == 0 && (fills_ || intensity_)) {
    throw BadInput("--spectrum-fill and --intensity need --spectrum 1 or 2");
  }
  spectrum.fills = fills_.value_or(spectrum.fills);
  spectrum.intensity = intensity_.value_or(spectrum.intensity);
  spectrum.taper = taper_.value_or(spectrum.taper);
  spectrum.zoom = zoom_.value_or(spectrum.zoom);
  spectrum.alone = alone_.value_or(spectrum.alone);
  if (decades_) spectrum.decades = decades_;

  scene.profile.shown = scene.profile.shown || line_ || smoothing_;
  scene.profile.smoothing = smoothing_.value_or(scene.profile.smoothing);
  if (line_) scene.profile.line = line_;
  apply_image(scene);
}

void ImageOptions::apply_image(Scene& scene) const {
  if (interpolation_ && !file_ && !scene.image.pixels) throw BadInput("--interpolate needs an --image");
  scene.image.interpolation = interpolation_.value_or(scene.image.interpolation);
  if (!file_) return;
  scene.image.pixels = read_image(*file_);
  scene.image.file = std::filesystem::absolute(*file_).lexically_normal().string();
  if (auto* fractal = find_layer<FractalLayer>(scene)) {
    if (fractal->colouring.shade == Shade::trap) fractal->colouring.trap.shape = TrapShape::image;
  } else if (find_layer<FieldLayer>(scene) == nullptr && find_layer<ImageLayer>(scene) == nullptr) {
    scene.layers.insert(scene.layers.begin(), {ImageLayer()});
  }
}

void write_profile(const OutputFile& file, const RenderStatus& status) {
  if (!status.analysis.profile) throw BadInput("the scene has no visible layer to take a profile of");
  file.write({profile_csv(*status.analysis.profile)});
}

void add_profile_stats(Stats& stats, const RenderStatus& status) {
  const auto& profile = status.analysis.profile;
  if (!profile) return;
  stats.emplace_back("profile_samples", std::uint64_t{profile->values.size()});
  stats.emplace_back("profile_peaks", std::uint64_t{profile->peaks.size()});
  if (profile->spacing) stats.emplace_back("profile_spacing", *profile->spacing);
  if (const auto period = profile->period()) stats.emplace_back("profile_period", *period);
  if (!profile->highest) return;
  const PixelPoint place = profile->place(*profile->highest);
  stats.insert(stats.end(), {{"profile_highest", profile->smoothed[*profile->highest]},
                             {"profile_highest_col", place.x},
                             {"profile_highest_row", place.y}});
}

}  // namespace fieldscope
