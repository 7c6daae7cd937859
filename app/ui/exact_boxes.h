// Boxes in which a value is shown and typed as exact text, of any length.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "app/ui/look.h"

namespace fieldscope {

class ExactBoxes {
 public:
  using Accept = std::function<void(const std::string&)>;

  // On Enter or on leaving the box, `accept` is given the text. If it throws BadInput, the box keeps the text and shows
  // the cause. `hint` is shown while `value` is empty.
  void draw(const char* id, const std::string& value, float width, const Accept& accept, const std::string& hint = {});

  // Two boxes that fill the row. While `is_automatic`, they only hint at `range`. Returns the range if one is typed.
  std::optional<FieldLayer::Range> draw_range(FieldLayer::Range range, bool is_automatic = false);

 private:
  struct Mistake {
    std::string typed, cause;
    std::string value;  // The mistake is forgotten when this changes by other means.
    bool is_fresh = true;
  };

  std::map<ImGuiID, Mistake> mistakes_;
};

// What gets a warning on the command line is refused in a box, where it is easily typed again.
void refuse_if_doubtful(const std::optional<std::string>& doubt);

// Outlines the last text box: in red if it holds a mistake, or else while it has the keyboard.
void outline_box(bool has_mistake);

}  // namespace fieldscope
