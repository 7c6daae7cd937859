// Messages over the picture that say how opening or saving went, and make offers.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/common/workspace.h"
#include "core/base/stopwatch.h"

namespace fieldscope {

struct Notice {
  struct Action {
    std::string label;
    std::function<void()> run;
  };

  std::string title;
  std::vector<std::string> lines;
  bool is_error = false;
  // A notice with none leaves at the next click elsewhere; one with some waits for longer.
  std::vector<Action> actions;
  std::function<void()> on_close;  // If set, neither time nor a later notice ends it.
};

class Notices {
 public:
  void show(Notice notice);
  // Those that a later notice would replace.
  void clear();
  // In a column at the top of the workspace's picture. Each leaves once there has been time to read it.
  void draw(Workspace& workspace);

 private:
  struct Shown {
    Notice notice;
    Stopwatch age;
    bool is_new = true;
  };

  std::vector<Shown> notices_;
};

}  // namespace fieldscope
