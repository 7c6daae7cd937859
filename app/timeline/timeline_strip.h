// The strip along the foot of the window that shows, edits and plays the scene's timeline.
#pragma once

#include "app/timeline/filmstrip.h"
#include "app/timeline/timeline_editor.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

class TimelineStrip {
 public:
  // Until the user says, it shows while the scene has tracks.
  bool is_wanted(const Scene& scene) const { return is_wanted_.value_or(!scene.timeline.tracks.empty()); }
  void want(bool is_wanted) { is_wanted_ = is_wanted; }
  float height(const Scene& scene) const;

  void draw(Workspace& workspace, ImVec2 corner, ImVec2 size);
  // In any frame in which it is not drawn.
  void hide(Workspace& workspace) { filmstrip_.clear(workspace.teaching.thumbnails); }
  // Unless a text box or a menu has them.
  void handle_keys(Workspace& workspace);
  void set_key(Workspace& workspace, bool appends);

  // Every frame, after all else that edits the scene. Returns whether playing has just begun.
  bool update(Workspace& workspace, double seconds);
  // Another scene has taken this one's place.
  void forget(Workspace& workspace);

 private:
  // Where times lie across the strip.
  struct Scale {
    float left = 0, width = 1;
    double seconds = 1;

    float x_of(double time) const { return left + width * float(time / seconds); }
    // Tidy, and finer with Shift held.
    double time_at(float x) const;
  };

  void draw_transport(Workspace& workspace);
  void draw_buttons(Workspace& workspace);
  void draw_ruler(Workspace& workspace);
  void draw_lanes(Workspace& workspace, float height);
  // Returns whether the track is to be removed.
  bool draw_lane_head(Workspace& workspace, size_t index, bool is_idle, bool has_changed);
  void draw_lane(Workspace& workspace, size_t index);
  void draw_selected_key(Workspace& workspace);
  void draw_playhead(const Timeline& timeline, float top, float bottom) const;
  // To the pointer, or to a key beside it.
  void scrub(Workspace& workspace);

  std::optional<bool> is_wanted_;
  TimelineEditor editor_;
  Filmstrip filmstrip_;
  ExactBoxes boxes_;
  Scale scale_;
  size_t selected_ = 0;            // A track. Its key under the playhead is the one that is edited.
  std::optional<double> dragged_;  // The time of the key that is held.
  size_t lanes_drawn_ = 0;
};

}  // namespace fieldscope
