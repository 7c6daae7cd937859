// The options that say what a slope field or a flow shows.
#pragma once

#include <functional>
#include <vector>

#include "app/cli/command.h"
#include "core/scene/scene.h"

namespace fieldscope {

class FlowOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  // Throws BadInput if any was given and the scene has no flow.
  void apply(Scene& scene) const;

 private:
  std::vector<std::function<void(FlowLayer&)>> changes_;
};

}  // namespace fieldscope
