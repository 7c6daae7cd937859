#include "app/ui/image_panel.h"

#include <array>
#include <filesystem>

#include "app/common/scene_formulas.h"
#include "app/ui/key_rows.h"
#include "app/ui/palette_chooser.h"
#include "app/ui/widgets.h"
#include "core/image/read_image.h"

namespace fieldscope {
namespace {

// `labels` are in the order of the values.
template <class Choice, size_t Count>
void choice_row(const char* label, const char* help, const std::array<const char*, Count>& labels, Choice& value) {
  ImGui::PushID(label);
  row(label, help);
  std::array<const char*, Count> helps{};
  helps.fill(help);
  if (const auto chosen = segments(labels, static_cast<int>(value), helps)) value = static_cast<Choice>(*chosen);
  ImGui::PopID();
}

void draw_source(SceneImage& image) {
  constexpr std::array kinds{"grey", "colour", "complex"};
  if (is_missing(image)) {
    return note(
        std::filesystem::path(image.file).filename().string() + " is missing. Drop it on the window, or press Ctrl+O.",
        look().warning);
  }
  const auto [width, height] = image.pixels->size;
  note(std::filesystem::path(image.file).filename().string() + ", " + std::to_string(width) + " × " +
           std::to_string(height) + ", " + kinds.at(static_cast<size_t>(image.pixels->kind)),
       look().dim);
  choice_row("Sampling", "Between the image's pixels", std::array{"Nearest", "Linear", "Cubic"}, image.interpolation);
}

void draw_spectrum_settings(Spectrum& spectrum, double decades_in_use, ExactBoxes& boxes) {
  choice_row("Show", "Intensity is the magnitude's square, which is what a screen receives",
             std::array{"Magnitude", "Intensity"}, spectrum.intensity);
  choice_row("Window", "Fades the edges, which would otherwise draw a cross through the spectrum",
             std::array{"None", "Hann", "Blackman"}, spectrum.taper);
  key_row("Zoom", "Magnifies the middle; so does the wheel over the spectrum", spectrum, spectrum.zoom, boxes);
  row("Decades", "How far below the peak the colours reach");
  const double decades = spectrum.decades.value_or(std::max(decades_in_use, Spectrum::min_decades));
  if (const auto value =
          key_slider("decades", decades, limits_of(spectrum, &spectrum.decades), width_before(toggle_width("Auto"))))
    spectrum.decades = value;
  ImGui::SameLine();
  if (toggle("Auto", !spectrum.decades, 0)) {
    spectrum.decades = spectrum.decades ? std::nullopt : std::optional(decades);
  }
  tooltip("Choose the decades to suit the spectrum");
  row("Palette");
  choose_palette(spectrum.palette);
  choice_row("Place", "Whether the spectrum shares the picture with the layers", std::array{"Beside", "Alone"},
             spectrum.alone);
  choice_row("Size", "To fill its pane, the spectrum leaves out the highest frequencies one way",
             std::array{"Fit", "Fill"}, spectrum.fills);
}

}  // namespace

void draw_image_settings(ImageLayer& layer, SceneImage& image, const LayerStatus& status, ExactBoxes& boxes) {
  if (!image.pixels) return note("Drop a PNG, JPEG, TIFF or .npy file on the window.", look().dim);
  draw_source(image);
  if (is_missing(image)) return;
  if (image.pixels->kind == ImageKind::grey) {
    row("Palette");
    choose_palette(layer.palette);
  }
  if (status.range) draw_range_row(layer.range, status, boxes);
}

void draw_analysis_panel(Scene& scene, const AnalysisStatus& status, ExactBoxes& boxes) {
  ImGui::PushID("analysis");
  if (scene.image.pixels && find_layer<ImageLayer>(scene) == nullptr) {
    heading("IMAGE");
    draw_source(scene.image);
    const std::string& warning = scene.image.pixels->warning;  // A layer of its own would say it.
    if (!warning.empty() && !is_missing(scene.image)) note(warning, look().warning);
  }
  const bool is_first_spectrum = scene.spectrum == Spectrum();
  choice_row("Spectrum", "The top layer's Fourier transform. Twice shows the periods of what repeats.",
             std::array{"Off", "Once", "Twice"}, scene.spectrum.transforms);
  if (scene.spectrum.transforms > 0 && is_first_spectrum) scene.spectrum.fills = true;
  if (scene.spectrum.transforms > 0) draw_spectrum_settings(scene.spectrum, status.decades, boxes);

  Profile& profile = scene.profile;
  row("Profile", "Plots the values under a line, and finds their peaks");
  const float width = shared_width(2);
  if (toggle("Show", profile.shown, width)) profile.shown = !profile.shown;
  tooltip("A plot under the picture; drag the line's ends or its middle");
  ImGui::SameLine();
  ImGui::BeginDisabled(!profile.shown || !profile.line);
  if (ImGui::Button("Central row", {width, 0})) profile.line.reset();
  tooltip("Put the line back across the middle");
  ImGui::EndDisabled();
  if (profile.shown) {
    key_row("Smoothing", "A Gaussian's standard deviation, in samples", profile, profile.smoothing, boxes);
  }
  ImGui::PopID();
}

}  // namespace fieldscope
