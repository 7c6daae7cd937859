#include "core/export/looping.h"

#include <cstdlib>

#include "core/export/automatic_settings.h"
#include "core/export/storyboard.h"

namespace fieldscope {
namespace {

double difference_between(const std::vector<Rgba>& one, const std::vector<Rgba>& other) {
  double sum = 0;
  for (size_t at = 0; at < one.size(); ++at)
    sum += std::abs(one[at].r - other[at].r) + std::abs(one[at].g - other[at].g) + std::abs(one[at].b - other[at].b);
  return sum;
}

}  // namespace

bool ends_as_it_begins(Backend& backend, const Video& video, const Progress& progress) {
  if (video.kind == Video::Kind::zoom) return false;
  if (video.kind == Video::Kind::flight) return video.scenes.front() == video.scenes.back();
  const Storyboard storyboard(video);
  Renderer renderer(backend);
  const auto small_picture_of = [&](int frame) {
    Scene scene = storyboard.scene_at(storyboard.place_of(frame));
    scene.axes = false;  // Their labels would cover so small a picture.
    renderer.show(scene, survey_size_for(video.size), video.options);
    ExportWarnings unheeded;  // The real frames give their own.
    finish(renderer, progress.held_at(0), unheeded);
    return renderer.picture();
  };
  // Rounding, or a label that shows the swept value, may differ; but by far less than one frame's motion.
  const std::vector<Rgba> first = small_picture_of(0);
  return 2 * difference_between(first, small_picture_of(video.frame_count() - 1)) <=
         difference_between(first, small_picture_of(1));
}

}  // namespace fieldscope
