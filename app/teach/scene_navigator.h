// Takes the window from scene to scene: by undo, by the gallery, and through a lesson.
#pragma once

#include <optional>

#include "app/common/workspace.h"
#include "app/teach/history.h"
#include "app/teach/lesson_maker.h"
#include "app/teach/lesson_panel.h"

namespace fieldscope {

// All that undo brings back.
struct Snapshot {
  Scene scene;
  Aids aids;
  LessonPlace place;
  std::shared_ptr<const Lesson> draft;
  std::shared_ptr<const Scene> last_keyed;

  bool operator==(const Snapshot&) const = default;
};

class SceneNavigator {
 public:
  // Takes up the lesson and the mode that the window was started with. The workspace has the step's scene already.
  static void start(Workspace& workspace);

  bool can_undo() const { return history_.can_undo(); }
  bool can_redo() const { return history_.can_redo(); }
  void undo(const Workspace& workspace);
  void redo(const Workspace& workspace);
  void open_gallery();
  void open_keys();
  // Opens the lesson that runs for editing, or else the draft as it was left.
  void make_lesson(Workspace& workspace);

  // In the side panel's place.
  void draw_lesson(Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size);
  // Along the foot of the window, while LessonMaker gives it a height.
  void draw_maker(Workspace& workspace, ImVec2 corner, ImVec2 size);
  // In the side panel, while a lesson waits behind it or has been interrupted. Returns whether it was pressed.
  bool draw_way_back(const Workspace& workspace);
  // Unless a text box or a menu has them.
  void handle_keys(Workspace& workspace);

  // Every frame, outside any window. Returns where the user has asked to go.
  std::optional<Snapshot> update(Workspace& workspace);
  // Call it once the workspace has the snapshot's scene. Sets the rest, and flies in from the scene that was `left`.
  static void arrive(Workspace& workspace, const Snapshot& snapshot, const Scene& left);
  // After the frame's last change to the workspace.
  void watch(const Workspace& workspace);

 private:
  void go_to(const LessonPlace& place, const Workspace& workspace);

  History<Snapshot> history_;
  LessonPanel lesson_panel_;
  LessonMaker maker_;
  std::optional<Snapshot> next_;
  const char* sheet_to_open_ = nullptr;
};

}  // namespace fieldscope
