#include "core/export/progress.h"

#include "core/base/platform.h"
#include "core/base/stopwatch.h"
#include "core/scene/image.h"

namespace fieldscope {

void add_image_warning(const Scene& scene, ExportWarnings& warnings) {
  if (scene.image.pixels && !scene.image.pixels->warning.empty()) warnings.insert(scene.image.pixels->warning);
}

void FlatLayers::see(const RenderStatus& status) {
  const bool is_first = !reasons_;
  if (is_first) reasons_.emplace(status.layers.size());
  reasons_->resize(status.layers.size());
  for (size_t at = 0; at < status.layers.size(); ++at) {
    const std::string& reason = status.layers[at].flat_reason;
    (*reasons_)[at] = is_first || (*reasons_)[at] == reason ? reason : "";
  }
}

ExportWarnings FlatLayers::with(ExportWarnings warnings) const {
  if (reasons_) warnings.insert(reasons_->begin(), reasons_->end());
  warnings.erase("");
  return warnings;
}

namespace {

// An activity that has proved slow gives its time left, after a comma.
std::string slow_activity(const RenderStatus& status) {
  for (const LayerStatus& layer : status.layers) {
    if (layer.activity.find(',') != std::string::npos) return layer.activity;
  }
  return "";
}

}  // namespace

RenderStatus finish(Renderer& renderer, const Progress& progress, ExportWarnings& warnings) {
  constexpr double report_ms = 50;
  progress(0);
  for (Stopwatch since_report; !renderer.is_finished();) {
    renderer.work(report_ms);
    if (since_report.elapsed_ms() >= report_ms) {
      const RenderStatus status = renderer.status();
      if (progress.note) progress.note(slow_activity(status));
      progress(status.progress);
      since_report = {};
    } else if (!renderer.is_finished()) {
      // A plan is being made, and that needs the core more.
      nap();
    }
  }
  if (progress.note) progress.note("");
  RenderStatus status = renderer.status();
  for (const LayerStatus& layer : status.layers) {
    if (!layer.warning.empty()) warnings.insert(layer.warning);
  }
  return status;
}

}  // namespace fieldscope
