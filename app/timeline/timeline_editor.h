// Plays the scene's timeline, and makes keys from what the scene shows.
#pragma once

#include "app/common/workspace.h"
#include "core/files/tracks.h"

namespace fieldscope {

class TimelineEditor {
 public:
  // Every frame, after all else that edits the scene. Returns whether playing has just begun.
  bool update(Workspace& workspace, double seconds);
  // Another scene has taken this one's place.
  void forget() { *this = {}; }

  // These three act at the next update.
  void seek(double time) { sought_ = time; }
  void play(Workspace& workspace);
  void pause(Workspace& workspace);

  // The rest throw BadInput.
  // Gives every track a key, and a track to whatever has been changed since the last time.
  void key_scene(Workspace& workspace, double time);
  // The same, a while after the last key.
  void append_scene(Workspace& workspace);
  // With no route, the keys become the points that they stood for. Else one turn of it takes the place of plain keys.
  void follow_route(Scene& scene, size_t index, const std::string& route);

 private:
  void show(Workspace& workspace, double time);

  std::optional<double> sought_;
  bool has_started_ = false;
  double elapsed_ = 0;                          // While playing: since the start, with any way back.
  std::vector<std::optional<KeyValue>> shown_;  // Of each track, as playing left it.
};

// These act at the playhead, and throw BadInput.
void key_track(Scene& scene, size_t index);
void add_track(Scene& scene, const Trackable& trackable);

// What each track's part of the scene holds now.
std::vector<std::optional<KeyValue>> tracked_values(Scene scene);

}  // namespace fieldscope
