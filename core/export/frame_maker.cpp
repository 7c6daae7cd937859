#include "core/export/frame_maker.h"

#include <algorithm>
#include <cmath>

#include "core/escape/escape_field.h"
#include "core/export/kernels.h"
#include "core/export/margins.h"
#include "core/export/pixel/key_blend.h"
#include "core/layers/kinds.h"
#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

// Key pixels across a frame's pixel, at the key's own depth. An octave deeper they are one to one.
constexpr int key_density = 2;
// A key reaches past its frame by this share on each side, and fades out there.
constexpr double key_margin = 0.03;
// A key costs about as much as this many frames.
constexpr double frames_a_key = 2.5;

// Lines and labels must keep their size, and anything but a fractal is quick to draw anyway.
bool can_be_magnified(const Scene& scene) {
  const auto is_other = [](const Layer& layer) { return layer.visible && !footprint_of(layer, {}).can_be_magnified; };
  return !scene.axes && !scene.grid && !scene.figure.legend && scene.spectrum.transforms == 0 &&
         std::ranges::none_of(scene.layers, is_other);
}

int key_length(int frame_length) {
  return key_density * (frame_length + 2 * static_cast<int>(std::ceil(frame_length * key_margin)));
}

int last_key_of(const Storyboard& storyboard) {
  const std::optional<Dive>& dive = storyboard.dive();
  if (!dive || !dive->keeps_shape() || !can_be_magnified(storyboard.video().scenes[0])) return 0;
  return dive->octaves() * frames_a_key < storyboard.video().frame_count()
             ? static_cast<int>(std::ceil(dive->octaves()))
             : 0;
}

// The frame at the key's scale, and where the key lies in it. Slopes are judged against the frame's height.
Tile as_tile_of(const View& frame, Size frame_size, const View& key, Size key_size) {
  const PixelMap map = pixel_map(frame, frame_size, key, key_size);
  const glm::ivec2 whole(far_corner_of(frame_size) * map.linear[0].x + 0.5), corner(-map.shift);
  return {frame, {whole.x, whole.y}, {corner.x, corner.y, key_size.width, key_size.height}};
}

}  // namespace

FrameMaker::FrameMaker(Backend& backend, const Video& video, Progress progress)
    : backend_(backend),
      storyboard_(video),
      progress_(std::move(progress)),
      settings_(backend, storyboard_, progress_),
      last_key_(last_key_of(storyboard_)),
      key_size_{key_length(video.size.width), key_length(video.size.height)},
      keys_{Key(backend), Key(backend)},
      renderer_(backend),
      canvas_(backend, video.size.pixels()),
      fetched_(backend, video.size.pixels(), Memory::staging),
      exposure_(backend, video.is_blurred() ? video.size.pixels() : 0) {}

ExportWarnings FrameMaker::warnings() const {
  ExportWarnings all = flat_.with(warnings_);
  all.merge(settings_.warnings());
  return all;
}

void FrameMaker::compute(Renderer& renderer, const Scene& scene, Size size, const RenderOptions& options) {
  aim_at_deepest(renderer, storyboard_, size);
  renderer.show(scene, size, options);
  flat_.see(finish(renderer, progress_, warnings_));
  ++pictures_computed_;
}

const FrameMaker::Key& FrameMaker::painted_key(int number, Scene frame, const AutomaticSettings& settings) {
  const Size size = storyboard_.video().size;
  Key& key = keys_.at(number % 2);
  const bool is_new = key.number != number;
  if (is_new) {
    key.number = -1;
    key.view = view_of_part(storyboard_.dive()->view_at(double(number) / last_key_), size,
                            {size.width / 2.0, size.height / 2.0}, double(key_size_.width) / key_density,
                            double(key_size_.height) / key_density);
    key.settings = settings_.at(double(std::min(number + 1, last_key_)) / last_key_);
    const AutomaticSettings own = settings_.at(double(number) / last_key_);
    for (size_t layer = 0; layer < own.size(); ++layer)
      key.settings[layer].iterations = std::max(key.settings[layer].iterations, own[layer].iterations);
  }
  for (size_t layer = 0; layer < settings.size(); ++layer) key.settings[layer].fit = settings[layer].fit;
  const Tile tile = as_tile_of(frame.view, size, key.view, key_size_);
  frame.view = key.view;
  frame = pinned(frame, key.settings);
  RenderOptions options = storyboard_.video().options;
  // A frame's pixel gathers from one to four of the outer key's, and more of the inner's.
  options.samples = EscapeField::affordable_samples(key_size_, divide_up(options.samples, 2));
  options.display_scale *= std::sqrt(float(key_density));
  options.tile = tile;
  is_new ? compute(key.renderer, frame, key_size_, options) : key.renderer.show(frame, key_size_, options);
  key.number = number;
  key.pixels.resize(key_size_.pixels());
  if (key.renderer.needs_paint()) key.renderer.paint({key.pixels.data(), key_size_.width, key_size_.height});
  return key;
}

void FrameMaker::blend_keys(double depth, const Scene& frame, const AutomaticSettings& settings, Canvas canvas) {
  const auto image = [&](int number) {
    const Key& key = painted_key(number, frame, settings);
    const PixelMap map = pixel_map(frame.view, storyboard_.video().size, key.view, key_size_);
    return KeyImage{{key.pixels.data(), key_size_.width, key_size_.height},
                    float(map.linear[0].x),
                    float(map.shift.x),
                    float(map.shift.y)};
  };
  const int outer = std::min(static_cast<int>(depth * last_key_), last_key_ - 1);
  for_each_pixel(backend_, canvas.width, canvas.height,
                 BlendKeys{.canvas = canvas,
                           .outer = image(outer),
                           .inner = image(outer + 1),
                           .inner_share = float(depth * last_key_ - outer),
                           .rim = float(key_margin / (1 + 2 * key_margin))},
                 BlendKeys::cost);
}

void FrameMaker::paint_moment(double frame, const AutomaticSettings& settings, Canvas canvas) {
  progress_(0);
  const Video& video = storyboard_.video();
  Scene scene = storyboard_.scene_of(frame);
  scene.timeline = {};
  if (last_key_ > 0) return blend_keys(storyboard_.place_of(frame), scene, settings, canvas);
  compute(renderer_, with_margins(pinned(scene, settings), video.size, video.options.display_scale), video.size,
          video.options);
  renderer_.paint(canvas);
}

std::span<const Rgba> FrameMaker::frame(int number) {
  const Video& video = storyboard_.video();
  const AutomaticSettings settings = settings_.of_frame(number);
  const Canvas canvas{canvas_.data(), video.size.width, video.size.height};
  const int moments = video.is_blurred() ? video.sub_frames : 1;
  for (int moment = 0; moment < moments; ++moment) {
    paint_moment(number + ((moment + 0.5) / moments - 0.5) * video.shutter_degrees / 360, settings, canvas);
    if (moments > 1)
      for_each_pixel(backend_, canvas.width, canvas.height, Expose{canvas, exposure_.data(), moment, moments},
                     Expose::cost);
  }
  backend_.download(fetched_.data(), canvas_.data(), canvas_.size() * sizeof(Rgba));
  backend_.finish();
  return {fetched_.data(), fetched_.size()};
}

}  // namespace fieldscope
