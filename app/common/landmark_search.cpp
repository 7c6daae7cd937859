#include "app/common/landmark_search.h"

#include <format>

#include "core/base/error.h"
#include "core/escape/map_graph.h"
#include "core/scene/layers.h"

namespace fieldscope {

const FractalLayer* mandelbrot_layer(const Scene& scene) {
  const FractalLayer* fractal = drawn_fractal(scene);
  return fractal != nullptr && fractal->plane == Plane::mandelbrot ? fractal : nullptr;
}

bool show_same_set(const Scene& a, const Scene& b) {
  const FractalLayer *first = drawn_fractal(a), *second = drawn_fractal(b);
  return first != nullptr && second != nullptr && MapText(*first) == MapText(*second) && a.parameters == b.parameters &&
         (first->plane == Plane::mandelbrot || first->c == second->c);
}

LandmarkSearch::LandmarkSearch(Sought sought, const Scene& scene, Size size, PixelPoint place)
    : sought_(sought), scene_(scene) {
  const FractalLayer* fractal = drawn_fractal(scene);
  if (fractal == nullptr) throw BadInput("there is no fractal to search; draw one, such as the Mandelbrot set");
  job_.start([sought, request = SearchRequest{*fractal, scene.parameters, scene.view, size, place, {}, &progress_}](
                 const std::stop_token& stop) mutable -> std::optional<Result> {
    request.stop = stop;
    if (sought == Sought::skew) return find_skew(request);
    return sought == Sought::minibrot ? find_minibrot(request) : find_misiurewicz_point(request);
  });
}

std::string LandmarkSearch::activity() const {
  if (sought_ == Sought::skew) return "Measuring the skew";
  const char* name = sought_ == Sought::minibrot ? "minibrot" : "Misiurewicz point";
  const u64 period = progress_.period;
  const int step = progress_.newton_step;
  return step == 0 ? std::format("Looking for a {}: step {} of the orbit", name, period)
                   : std::format("Closing in on a {} of period {}: Newton step {}", name, period, step);
}

}  // namespace fieldscope
