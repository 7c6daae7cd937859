// Cards over the picture's corner that say how opening or saving went, and make offers.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fieldscope {

struct Notice {
  struct Action {
    std::string label;
    std::function<void()> run;
  };

  std::string title;
  std::vector<std::string> lines;
  bool is_error = false;
  // A notice with none leaves at the next click elsewhere; one with some waits to be closed or replaced.
  std::vector<Action> actions;
  std::function<void()> on_close;  // If set, later notices do not replace it.
};

class Notices {
 public:
  void show(Notice notice);
  // Those that a later notice would replace.
  void clear();
  void draw();

 private:
  std::vector<Notice> notices_;
};

}  // namespace fieldscope
