// The options that say how layers combine.
#pragma once

#include <vector>

#include "app/cli/command.h"
#include "core/scene/scene.h"

namespace fieldscope {

class BlendOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  // Throws BadInput if they do not suit the scene's layers.
  void apply(Scene& scene) const;

 private:
  std::vector<double> opacities_;
  std::vector<BlendMode> modes_;
  std::vector<size_t> masks_;  // Counted from 1.
};

}  // namespace fieldscope
