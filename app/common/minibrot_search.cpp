#include "app/common/minibrot_search.h"

#include "core/escape/map_graph.h"
#include "core/escape/minibrot.h"
#include "core/scene/layers.h"

namespace fieldscope {

const FractalLayer* mandelbrot_layer(const Scene& scene) {
  const FractalLayer* fractal = drawn_fractal(scene);
  return fractal != nullptr && fractal->plane == Plane::mandelbrot ? fractal : nullptr;
}

MinibrotSearch::MinibrotSearch(const Scene& scene, Size size) : scene_(scene) {
  std::packaged_task<std::optional<View>(std::stop_token)> search([scene, size](const std::stop_token& stop) {
    return find_minibrot(*mandelbrot_layer(scene), scene, size, stop);
  });
  result_ = search.get_future();
  thread_ = std::jthread(std::move(search));
}

bool MinibrotSearch::is_about(const Scene& scene) const {
  const FractalLayer* now = mandelbrot_layer(scene);
  const FractalLayer* then = mandelbrot_layer(scene_);
  return now != nullptr && MapText(*now) == MapText(*then) && scene.parameters == scene_.parameters;
}

bool MinibrotSearch::is_done() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

View MinibrotSearch::take() { return result_.get().value(); }

}  // namespace fieldscope
