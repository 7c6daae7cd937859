// What the pointer does to the spectrum and to the profile's line, and the fit of an image to the picture.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/look.h"

namespace fieldscope {

class AnalysisInput {
 public:
  // `corner` and `size` are the whole picture's, spectrum included.
  void handle(Workspace& workspace, const AnalysisStatus& status, ImVec2 corner, ImVec2 size);

 private:
  // An image that fits goes on fitting while the picture changes shape, until the view is moved.
  void keep_image_fitted(Workspace& workspace);

  std::optional<View> fitted_;
};

}  // namespace fieldscope
