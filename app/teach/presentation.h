// The mode for a projector: no panels, and everything larger.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

// The interface's scale while presenting in a window of this size, in the pointer's units.
float presentation_scale(float usual_scale, Size window);

class Presentation {
 public:
  // Before the keys of the view, and unless a text box or a menu has them.
  void handle_keys(Workspace& workspace, const Readout& readout);
  // Over everything else: the pointer, and at first the way out.
  void draw(const Workspace& workspace);

 private:
  bool took_the_screen_ = false;
  bool shows_hint_ = false, was_presenting_ = false;
};

}  // namespace fieldscope
