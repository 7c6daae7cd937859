// Looks for a minibrot, a Misiurewicz point or a view's skew, on a thread of its own.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/base/background.h"
#include "core/escape/find/landmark.h"

namespace fieldscope {

// The visible layer in the Mandelbrot plane, or null.
const FractalLayer* mandelbrot_layer(const Scene& scene);

enum class Sought { minibrot, misiurewicz, skew };

// Whether two scenes draw one set, however they colour it and wherever they look.
bool show_same_set(const Scene& a, const Scene& b);

// Destroying it cancels the search.
class LandmarkSearch {
 public:
  using Result = std::variant<Landmark, Skew>;

  // Throws BadInput if the scene draws no fractal.
  LandmarkSearch(Sought sought, const Scene& scene, Size size, PixelPoint place);

  // As it was when the search began.
  const Scene& scene() const { return scene_; }
  // What it is doing, as a phrase.
  std::string activity() const;
  // Once, when it is done. Throws BadInput that says why nothing was found.
  std::optional<Result> take() { return job_.take().value_or(std::nullopt); }

 private:
  Sought sought_;
  Scene scene_;
  SearchProgress progress_;
  Background<std::optional<Result>> job_;  // Last, since it writes the progress.
};

// The last search's result, and how far the window goes toward a minibrot.
struct Finding {
  std::optional<Landmark> landmark;
  Scene from;        // Where that search began.
  double share = 1;  // As in view_toward.
};

}  // namespace fieldscope
