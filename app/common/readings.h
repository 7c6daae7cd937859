// What is being read off the scene's curves and formulas. None of it is saved with the scene.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/scene/scene.h"

namespace fieldscope {

struct Readings {
  // Of the layers whose formula has no variable.
  std::map<std::optional<LayerId>, std::string> values;
  // For --stats: the traced curve's marks, and the label by the pointer.
  std::string marks, traced;
  bool is_working = false;  // Frames go on meanwhile.
};

}  // namespace fieldscope
