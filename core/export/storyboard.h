// The scene at each moment of a video.
#pragma once

#include "core/export/video.h"

namespace fieldscope {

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
class Storyboard {
 public:
  explicit Storyboard(Video video);

  const Video& video() const { return video_; }
  const std::optional<Dive>& dive() const { return dive_; }
  // The most keys that any value passes through.
  size_t key_count() const;
  // Whether a flight fades its colours, or turns by more than half a turn in one leg.
  bool fades_or_spins() const;

  // A frame's number has a fraction while the shutter is open.
  double place_of(double frame) const;
  Scene scene_at(double place) const;
  // With its colours cycled.
  Scene scene_of(double frame) const;

 private:
  // On the way back, the frame on the way there that is the same.
  double outward_frame(double frame) const;
  Scene zoomed_scene(double place) const;
  Scene scene_between(double place) const;

  Video video_;
  std::optional<Dive> dive_;
  std::vector<Timeline> legs_;  // Of a sweep or a flight, whose scenes are a second apart.
};

}  // namespace fieldscope
