// The line under the picture: what is wrong or under way, and where the pointer is.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/look.h"
#include "core/field/field_formula.h"

namespace fieldscope {

// The magnification from the home view, as in "2.5e30×".
std::string zoom_text(const Scene& scene);

class StatusLine {
 public:
  void draw(const Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size);

 private:
  // Of the field under the pointer, or empty if there is none.
  std::string value_text(const Workspace& workspace);

  std::string field_text_;
  std::shared_ptr<const Image> field_image_;
  std::optional<FieldFormula> field_;
};

}  // namespace fieldscope
