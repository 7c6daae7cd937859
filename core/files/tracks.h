// Ties a timeline's tracks to the parts of a scene that they move.
#pragma once

#include <functional>

#include "core/files/scene_numbers.h"

namespace fieldscope {

// Something in a scene that a track can move: a number, or one of the wholes that Track::path names.
struct Trackable {
  std::optional<LayerId> layer;
  std::string path;  // As a track's.
  Limits limits;
  bool is_usual = false;  // It has a slider, or is one of those wholes.
  bool is_part = false;   // Of one of those wholes.
  bool is_complex = false;
  bool is_rounded = false;                       // To a hardware number.
  std::function<std::optional<KeyValue>()> get;  // Nothing while it is automatic.
  std::function<void(const KeyValue&)> set;      // Throws BadInput past the limits.

  bool is_moved_by(const Track& track) const { return layer == track.layer && path == track.path; }
};

// They point into the scene, as SceneNumbers do. Its layers must have ids.
std::vector<Trackable> trackables_of(Scene& scene);
// Null if the track's layer or parameter has gone. Such a track lies idle.
const Trackable* trackable_for(const Track& track, const std::vector<Trackable>& trackables);

// With the layer's place in the list, as files and messages give it: "layer.2.line_width".
std::string whole_path(const Scene& scene, std::optional<LayerId> layer, const std::string& path);

// Gives a new layer those of another's tracks that it can use.
void copy_tracks(Scene& scene, LayerId from, LayerId to);
// Before a layer is removed. The first fractal that is linked to it takes over its map, and the tracks that move that.
void hand_over_orbits(Scene& scene, const Layer& leaving);

// The scene with the values that `timeline` gives at `time`, each kept within its limits. Throws BadInput where a
// track's curve is undefined.
Scene with_tracks_applied(Scene scene, const Timeline& timeline, double time);
// The same with its own timeline, whose playhead moves there. Parameters keep to their sliders' steps.
Scene scene_at_time(const Scene& scene, double time);

// Throws BadInput for what no one key shows, such as a range whose ends have crossed.
void check_whole_scene(Scene scene);

// With the offset that each fractal's colours have cycled to after that long.
Scene with_colours_cycled(Scene scene, double seconds);

}  // namespace fieldscope
