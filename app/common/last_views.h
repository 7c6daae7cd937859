// Where the user last was in each plane, so that switching away and back loses no place.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/scene/scene.h"

namespace fieldscope {

// The three choices above the list of layers.
enum class Mode { julia, mandelbrot, plot };

Mode mode_of(const Scene& scene);

class LastViews {
 public:
  void remember(const Scene& scene, const View& view);
  // Nothing if the last view in the scene's mode was of other formulas, or of another c.
  std::optional<View> recall(const Scene& scene) const;

 private:
  struct Place {
    std::string subject;
    std::optional<View> view;
  };

  std::array<Place, 3> places_;  // By Mode.
};

}  // namespace fieldscope
