// Plays a window manager's part, for the window that had the keyboard when this was made.
#pragma once

#include <memory>

#include "core/scene/view.h"

namespace fieldscope {

class WindowManager {
 public:
  WindowManager();
  ~WindowManager();

  unsigned long window() const;
  Size size() const;

  // How desktops tell that a program hangs: it answers each ping when it next looks at its events.
  void ping() const;
  bool take_answer() const;

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace fieldscope
