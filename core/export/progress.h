// How a long job reports, and how it is stopped.
#pragma once

#include <functional>
#include <set>
#include <stdexcept>
#include <string>

#include "core/picture/renderer.h"

namespace fieldscope {

struct Progress {
  using Note = std::function<void(const std::string&)>;

  // Any function of the share converts to one.
  template <class Report>
    requires(!std::is_same_v<Report, Progress>)
  Progress(Report on_share, Note on_note = {}) : report(std::move(on_share)), note(std::move(on_note)) {}

  void operator()(double share) const { report(share); }
  // For a part of the job whose own progress does not count. It refers to this.
  Progress held_at(double share) const {
    return {[this, share](double) { report(share); }, note};
  }

  // Is told the share done, several times a second. It abandons the job by throwing, as a rule Cancelled.
  std::function<void(double)> report;
  // If there is one, it is told what slow plan the job waits for, or "".
  Note note;
};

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
