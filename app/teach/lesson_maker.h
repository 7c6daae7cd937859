// The strip in which a lesson is made: its steps as cards, and the words and sliders of one of them.
#pragma once

#include <optional>

#include "app/common/workspace.h"
#include "app/ui/typeset_text.h"
#include "core/files/lesson_file.h"

namespace fieldscope {

class LessonMaker {
 public:
  // 0 unless a draft is open. A lesson that runs takes its place.
  static float height(const Teaching& teaching);
  // Edits the workspace's draft. Returns the step that the window is asked to show.
  std::optional<LessonPlace> draw(Workspace& workspace, ImVec2 corner, ImVec2 size);

 private:
  void draw_first_row(Workspace& workspace);
  void draw_cards(ThumbnailOrders& thumbnails);
  void draw_step_buttons(const Workspace& workspace);
  void draw_words();
  void draw_preview();
  void add_step(const Workspace& workspace);
  void move_step(size_t from, size_t to);
  void delete_step();

  Lesson lesson_;                       // The draft as this frame changes it.
  std::shared_ptr<const Lesson> seen_;  // What that is a copy of.
  size_t step_ = 0;
  bool has_changed_ = false, shows_step_ = false, tries_ = false, scrolls_to_step_ = false, focuses_title_ = false;
  TypesetText preview_;
  std::string checked_caption_;
  std::vector<std::string> problems_;  // With that caption.
};

}  // namespace fieldscope
