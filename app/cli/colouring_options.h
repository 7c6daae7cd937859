// The options that say how a fractal is coloured, beyond its palette.
#pragma once

#include <functional>
#include <vector>

#include "app/cli/command.h"
#include "core/scene/scene.h"

namespace fieldscope {

class ColouringOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  // For the commands that write pictures, which then ask `locks`.
  Option lock_option();
  bool locks() const { return locks_; }

  // Throws BadInput if any was given and the scene has no fractal.
  void apply(Scene& scene) const;

 private:
  template <class Value>
  void set(Value FractalColouring::* member, Value value) {
    changes_.emplace_back(
        [member, value = std::move(value)](FractalColouring& colouring) { colouring.*member = value; });
  }

  std::vector<std::function<void(FractalColouring&)>> changes_;
  bool locks_ = false, sets_cycle_ = false, sets_formula_ = false;
};

}  // namespace fieldscope
