// Draws a video's frames, in any order.
#pragma once

#include <array>
#include <span>

#include "core/export/steady_settings.h"
#include "core/render/buffer.h"

namespace fieldscope {

// A dive into a fractal is computed only once an octave, as a key image of twice the frame's size. Each frame colours
// the two keys around it afresh, with one fit for both, and blends them. Other videos are computed frame by frame.
class FrameMaker {
 public:
  // `progress` is only a chance to cancel.
  FrameMaker(Backend& backend, const Video& video, Progress progress);

  const Storyboard& storyboard() const { return storyboard_; }
  // In host memory, until the next call.
  std::span<const Rgba> frame(int number);

  int pictures_computed() const { return pictures_computed_; }
  ExportWarnings warnings() const;

 private:
  struct Key {
    explicit Key(Backend& backend) : renderer(backend), pixels(backend) {}

    Renderer renderer;
    Buffer<Rgba> pixels;
    int number = -1;
    View view;
    AutomaticSettings settings;
  };

  void compute(Renderer& renderer, const Scene& scene, Size size, const RenderOptions& options);
  // Computes the key if it is new, and colours it as `frame` is.
  const Key& painted_key(int number, Scene frame, const AutomaticSettings& settings);
  void blend_keys(double depth, const Scene& frame, const AutomaticSettings& settings, Canvas canvas);
  void paint_moment(double frame, const AutomaticSettings& settings, Canvas canvas);

  Backend& backend_;
  Storyboard storyboard_;
  Progress progress_;
  SteadySettings settings_;
  int last_key_;  // 0 if keys are not used.
  Size key_size_;
  std::array<Key, 2> keys_;  // The even one and the odd one.
  Renderer renderer_;
  Buffer<Rgba> canvas_, fetched_;
  Buffer<Light> exposure_;
  int pictures_computed_ = 0;
  ExportWarnings warnings_;
  FlatLayers flat_;
};

}  // namespace fieldscope
