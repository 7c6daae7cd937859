// What a video shows, as a plain value, and the scene at each moment of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/render/layer_renderer.h"

namespace fieldscope {

struct Video {
  static constexpr int max_side = 8192, max_fps = 240, max_frames = 1'000'000;
  static constexpr size_t max_pixels = size_t{8192} * 4320;
  static constexpr double min_seconds = 0.01, max_seconds = 36'000;

  enum class Kind {
    zoom,    // From home to the one scene.
    sweep,   // From one scene to another at a steady rate.
    flight,  // Through all the scenes, coming to rest at each.
  };

  enum class Course {
    once,            // The last frame is the end.
    round,           // The end is the start again, so it is left to the first frame of the next time through.
    there_and_back,  // Each end is one frame, so the count is even.
  };

  Kind kind = Kind::zoom;
  std::vector<Scene> scenes;
  double seconds = 10;
  int fps = 60;
  Size size{1920, 1080};
  RenderOptions options;
  std::optional<Size> window;  // If the video comes from one: the shape that automatic colours are fitted to.
  Course course = Course::once;
  bool holds_brightness = true;  // See SteadySettings. Off only to finish a video that was begun without it.

  int frame_count() const;
};

// Throws BadInput if the video is past the limits.
void validate(const Video& video);

// Text that is the same for two videos only if their frames are.
std::string describe(const Video& video);

// Such a text from any release, with its scenes as they are written today. What cannot be read stays as it is.
std::string with_current_scenes(std::string_view description);

// `video`, with the defaults of the release that wrote `description` if that release was making this very video.
Video as_begun(const Video& video, std::string_view description);

// A zoom straight into one point, along which each view lies within all the earlier ones.
class Dive {
 public:
  // Nothing if the scene's view is too near home for that.
  static std::optional<Dive> into(const Scene& scene, Size size);

  double octaves() const { return octaves_; }
  // Whether the views differ only in place and size.
  bool keeps_shape() const { return start_.transform == target_.transform; }
  // `depth` is the share of the octaves, from 0 to 1.
  View view_at(double depth) const;

 private:
  View start_, target_;
  Size size_;
  double octaves_ = 0;
  PixelPoint first_offset_;  // Of the target from the middle of the first frame.
};

// A video's places run from 0 to 1. They are spaced by how far the picture changes, whereas frames ease in and out.
class Timeline {
 public:
  explicit Timeline(Video video);

  const Video& video() const { return video_; }
  const std::optional<Dive>& dive() const { return dive_; }

  double place_of(int frame) const;
  Scene scene_at(double place) const;
  // With its colours cycled.
  Scene scene_of(int frame) const;

 private:
  // On the way back, the frame on the way there that is the same.
  int outward_frame(int frame) const;

  Video video_;
  std::optional<Dive> dive_;
};

}  // namespace fieldscope
