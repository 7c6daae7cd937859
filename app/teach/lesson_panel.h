// What takes the side panel's place during a lesson: the step's words, its controls, and the way to the next.
#pragma once

#include <imgui.h>

#include <optional>

#include "app/common/workspace.h"
#include "app/ui/formula_box.h"
#include "app/ui/typeset_text.h"
#include "core/layers/shared_definitions.h"

namespace fieldscope {

struct LessonStep;

class LessonPanel {
 public:
  // Returns where the user asks to go. A place with no lesson leaves it.
  std::optional<LessonPlace> draw(Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size);
  // In the last frame that it drew.
  bool asks_to_edit() const { return asks_to_edit_; }

 private:
  void draw_words(const LessonStep& step);
  void draw_controls(Workspace& workspace, const Readout& readout);
  void draw_formula(Scene& scene);

  std::optional<FormulaBox> formula_;
  DefinitionsCache definitions_;
  TypesetText title_, caption_;
  bool asks_to_edit_ = false;
};

std::optional<LessonPlace> handle_lesson_keys(const LessonPlace& place);

// Whether a lesson has the use of a key that is down, and that would otherwise pan or zoom.
bool is_lesson_key_down(const LessonPlace& place);

}  // namespace fieldscope
