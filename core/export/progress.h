// How a long job reports, and how it is stopped.
#pragma once

#include <functional>
#include <set>
#include <stdexcept>
#include <string>

#include "core/picture/renderer.h"

namespace fieldscope {

// Is told the share done, several times a second. It abandons the job by throwing, as a rule Cancelled.
using Progress = std::function<void(double share)>;

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("stopped before the end") {}
};

using ExportWarnings = std::set<std::string>;

// What the image lacks, which only a layer of its own would tell.
void add_image_warning(const Scene& scene, ExportWarnings& warnings);

// Of several tiles or frames, says that a layer is flat only if it is so in all, for the same reason.
class FlatLayers {
 public:
  void see(const RenderStatus& status);
  ExportWarnings with(ExportWarnings warnings) const;

 private:
  std::optional<std::vector<std::string>> reasons_;
};

// Finishes the picture that `renderer` shows, and adds its layers' warnings.
RenderStatus finish(Renderer& renderer, const Progress& progress, ExportWarnings& warnings);

}  // namespace fieldscope
