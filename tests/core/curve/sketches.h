// Draws curves and flows for tests, in a picture whose pixels are 0.02 across.
#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "core/curve/plane_map.h"
#include "core/layers/kinds.h"
#include "cpu/cpu_backend.h"

namespace fieldscope::curve_test {

constexpr Size sketch_size{500, 400};
constexpr double pixel_side = 0.02;

inline Scene scene_with(const LayerContent& content) {
  return {.layers = {{content}}, .view = {.span = Decimal::parse("8")}, .theme = Theme::light};
}
inline Scene scene_with(const std::string& formula) { return scene_with(line_layer_for(formula, {})); }

struct Sketched {
  Drawing drawing;
  LayerStatus status;
  PlaneMap map;

  template <class Kind>
  std::vector<Kind> all() const {
    std::vector<Kind> found;
    for (const Drawing::Mark& mark : drawing.marks) {
      if (const auto* one = std::get_if<Kind>(&mark)) found.push_back(*one);
    }
    return found;
  }

  std::vector<Drawing::Path> paths(size_t stroke = 0) const { return all<Drawing::Stroke>().at(stroke).paths; }

  // The corners of a stroke's paths and the middles of their chords, as far as they show.
  std::vector<PlanePoint> points(size_t stroke = 0) const {
    std::vector<PlanePoint> found;
    for (const Drawing::Path& path : paths(stroke)) {
      for (size_t at = 0; at < 2 * path.size() - 1; ++at) {
        const PixelPoint place = (path[at / 2] + path[(at + 1) / 2]) / 2.0;
        if (map.holds(place)) found.push_back(map.to_plane(place));
      }
    }
    EXPECT_THAT(found, testing::Not(testing::IsEmpty()));
    return found;
  }

  // How far a stroke strays from where `level` is zero, in pixels of the usual size.
  double stray_from(const std::function<double(double, double)>& level, size_t stroke = 0) const {
    constexpr double nudge = 1e-7;
    double worst = 0;
    for (const PlanePoint point : points(stroke)) {
      const double here = level(point.x, point.y);
      const double slope =
          std::hypot(level(point.x + nudge, point.y) - here, level(point.x, point.y + nudge) - here) / nudge;
      worst = std::max(worst, std::abs(here) / slope / pixel_side);
    }
    return worst;
  }

  std::vector<std::string> labels() const {
    std::vector<std::string> texts;
    for (const Drawing::Label& label : all<Drawing::Label>()) {
      std::string& text = texts.emplace_back();
      for (const Typeset::Run& run : label.text.runs) text += run.text;
      std::erase(text, ' ');
    }
    return texts;
  }
};

inline Sketched sketched(const Scene& scene) {
  const std::unique_ptr<Backend> backend = make_cpu_backend(1);
  const std::unique_ptr<LayerRenderer> renderer = make_layer_renderer(scene.layers[0], *backend);
  renderer->start(scene.layers[0], scene, sketch_size, {});
  while (renderer->advance() != Step::finished) std::this_thread::sleep_for(std::chrono::microseconds(200));
  return {renderer->drawing().value(), renderer->status(),
          PlaneMap(scene.view, sketch_size, scene.figure.logarithmic())};
}
inline Sketched sketched(const std::string& formula) { return sketched(scene_with(formula)); }

}  // namespace fieldscope::curve_test
