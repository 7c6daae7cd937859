// The mode for a projector: no panels, and everything larger.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

class Presentation {
 public:
  // Before the other keys, and unless a text box or a menu has them.
  void handle_keys(Workspace& workspace, const Readout& readout);
  // Over everything else: the pointer, and at first the way out.
  void draw(const Workspace& workspace);

 private:
  bool took_the_screen_ = false;
  bool shows_hint_ = false, was_presenting_ = false;
};

}  // namespace fieldscope
