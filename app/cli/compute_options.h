// The options that say how to compute, shared by every command that draws.
#pragma once

#include <optional>

#include "app/cli/command.h"
#include "app/common/backend_choice.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

struct ComputeOptions {
  BackendChoice backend = BackendChoice::automatic;
  RenderOptions render;
  std::optional<Size> size;

  // --size, --samples, --backend, --fp64 and --launch-budget. They read into this object, which must outlive them.
  OptionGroup group(const std::string& size_help);
  // --scale, for the commands that have no screen to take it from.
  Option scale_option();
};

}  // namespace fieldscope
