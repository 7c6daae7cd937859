// What a video shows, as a plain value.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/render/layer_renderer.h"

namespace fieldscope {

struct Video {
  static constexpr int max_side = 8192, max_fps = 240, max_frames = 1'000'000;
  static constexpr size_t max_pixels = size_t{8192} * 4320;
  static constexpr double min_seconds = Timeline::min_seconds, max_seconds = Timeline::max_seconds;
  static constexpr int max_sub_frames = 256;
  static constexpr double usual_shutter_degrees = 180;

  enum class Kind {
    zoom,      // From home to the one scene.
    sweep,     // From one scene to another at a steady rate.
    flight,    // Through all the scenes, coming to rest at each.
    timeline,  // The one scene's, from its start to its end.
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
  std::optional<Easing> easing;  // Of a sweep's or a flight's legs, in place of their own.
  double shutter_degrees = 0;  // At 360, a frame gathers light from half way back to the last to half way to the next.
  int sub_frames = 8;          // The moments that are averaged while it is open.

  int frame_count() const;
  bool is_blurred() const { return shutter_degrees > 0 && sub_frames > 1; }
};

// Makes `video` play the scene's timeline at its own speed, and in the course that its repetition asks for.
void play_timeline(Video& video, const Scene& scene);

// Throws BadInput if the video is past the limits.
void validate(const Video& video);

// Text that is the same for two videos only if their frames are.
std::string describe(const Video& video);

// Such a text from any release, with its scenes as they are written today. What cannot be read stays as it is.
std::string with_current_scenes(std::string_view description);

// `video`, with the defaults of the release that wrote `description` if that release was making this very video.
Video as_begun(const Video& video, std::string_view description);

}  // namespace fieldscope
