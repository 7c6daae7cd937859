// Looks for a minibrot on a thread of its own.
#pragma once

#include <future>
#include <optional>
#include <thread>

#include "core/scene/scene.h"

namespace fieldscope {

// The visible layer in the Mandelbrot plane, or null.
const FractalLayer* mandelbrot_layer(const Scene& scene);

// Destroying it cancels the search.
class MinibrotSearch {
 public:
  // The scene must have a mandelbrot_layer.
  MinibrotSearch(const Scene& scene, Size size);

  // Whether `scene` still shows the set that is being searched.
  bool is_about(const Scene& scene) const;
  bool is_done() const;
  // Once done. Throws BadInput that says why none was found.
  View take();

 private:
  Scene scene_;
  std::future<std::optional<View>> result_;
  std::jthread thread_;
};

}  // namespace fieldscope
