// A window test with the gestures that take several events. Places are "X Y".
#pragma once

#include "app/window.h"

namespace fieldscope {

class GestureTest : public WindowTest {
 protected:
  void choose(const std::string& menu, const std::string& item) const {
    click(menu);
    click(item);
  }
  void enter(const std::string& place, const std::string& text) const {
    click(place);
    type(text);
    input_and_rest("key Return");
  }
  void drag(const std::string& from, const std::string& to) const {
    input_and_rest("mousemove " + from);
    input_and_rest("mousedown 1");
    input_and_rest("mousemove " + to);
    input_and_rest("mouseup 1");
  }
};

}  // namespace fieldscope
