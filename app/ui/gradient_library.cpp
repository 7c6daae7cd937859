#include "app/ui/gradient_library.h"

#include "core/files/open_file.h"
#include "core/files/scene_file.h"
#include "core/render/palette.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// Ours are scenes, which keep every stop exactly, and show the gradient when they are opened.
std::vector<NamedGradient> gradients_in(const std::filesystem::path& file) {
  const Opened opened = open_file(file, {1, 1});
  if (!opened.scene) return opened.gradients;
  const FractalLayer* fractal = drawn_fractal(*opened.scene);
  if (fractal == nullptr || fractal->colouring.gradient.empty())
    throw BadInput("'" + file.string() + "' has no gradient");
  return {{"", fractal->colouring.gradient}};
}

}  // namespace

std::vector<Light> swatch_of(const FractalColouring& colouring) { return sample_colouring(colouring, 64); }

void GradientLibrary::refresh() {
  entries_.clear();
  problem_.clear();
  for (const std::filesystem::path& file : files_.list()) {
    try {
      const std::vector<NamedGradient> gradients = gradients_in(file);
      const bool is_alone = gradients.size() == 1;
      for (const auto& [name, stops] : gradients) {
        entries_.push_back(
            {is_alone ? file.stem().string() : name, file, stops, swatch_of({.gradient = stops}), is_alone});
      }
    } catch (const BadInput& error) {
      problem_ = error.what();
    }
  }
}

void GradientLibrary::change(const std::function<void()>& action) {
  try {
    action();
    refresh();
  } catch (const std::runtime_error& error) {
    problem_ = error.what();
  }
}

void GradientLibrary::add(const std::string& name, const std::vector<GradientStop>& stops) {
  FractalLayer fractal;
  fractal.colouring.gradient = stops;
  change([&] { files_.add(name, scene_to_toml({.layers = {{fractal}}})); });
}

void GradientLibrary::remove(const Entry& entry) {
  change([&] { files_.remove(entry.file); });
}

void GradientLibrary::restore() {
  change([&] { files_.restore(); });
}

}  // namespace fieldscope
