// Keeps a job supplied with references: computed off the calling thread, and reused while the view moves near them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/background.h"
#include "core/base/stopwatch.h"
#include "core/escape/deep/reference_tables.h"
#include "core/escape/escape_job.h"

namespace fieldscope {

class PerturbedPlan {
 public:
  explicit PerturbedPlan(Backend& backend, std::optional<ReferenceCache> cache = {})
      : backend_(&backend), cache_(std::move(cache)) {}

  void start(const EscapeJob& job);
  void cancel();

  // For the orbits along reference `number`, or empty while it is being computed. Number 0 serves the whole view.
  // An automatic limit will not rise past `last_limit`.
  SliceLauncher launcher(size_t number, const Ending& ending, GlitchReports reports,
                         u64 last_limit = FractalLayer::max_iterations);
  // Adds the next reference, for glitched pixels, at a point in pixels from the picture's centre.
  void add_reference(float u, float v);
  // Gives up reference 0 for one at such a point.
  void replace_reference(float u, float v);
  size_t reference_count() const { return references_.size(); }

  // Of reference 0, once it is ready.
  std::optional<ReferenceFacts> facts() const;
  std::optional<float> progress() const;  // Of the reference being computed, if any.
  // Such as ", about 2 min left", once that one has proved slow. Else "".
  std::string time_left() const;
  double prepare_ms() const { return prepare_ms_; }

 private:
  struct Entry {
    ReferenceRequest request;
    double u, v;  // Where its point is in the current view.
    std::unique_ptr<ReferenceTables> tables;
  };

  ReferenceRequest request_at(PixelPoint place, double headroom_octaves) const;
  void request_code(bool floats, bool has_tail, u32 features);
  void locate(Entry& entry) const;
  bool serves_view(const Entry& entry) const;
  void begin_computing(size_t number, u64 limit, u64 last_limit);
  bool is_ready(size_t number, u64 limit, u64 last_limit);

  Backend* backend_;
  std::optional<ReferenceCache> cache_;
  EscapeJob job_;
  std::vector<Entry> references_;
  OrbitKernel generated_;
  std::tuple<std::shared_ptr<const IteratedMap>, bool, bool, u32, std::string>
      generated_for_;  // The map, and request_code's arguments.
  double prepare_ms_ = 0;
  std::shared_ptr<std::atomic<float>> progress_;
  Stopwatch since_started_;
  size_t computed_ = 0;  // The reference that the worker is on.
  Background<std::unique_ptr<ReferenceTables>> worker_;
};

}  // namespace fieldscope
