// Follows a few orbits far past the automatic limit, where that leaves most of a picture undecided.
#pragma once

#include <optional>
#include <string>

#include "core/escape/escape_job.h"
#include "core/escape/survey.h"
#include "core/render/buffer.h"

namespace fieldscope {

class LimitProbe {
 public:
  enum class Verdict { open, limit_holds, limit_is_low };

  explicit LimitProbe(Backend& backend);

  // For a new picture. If it `continues` the last, whose limit was `last_limit`, what was learnt there may still hold.
  void reset(bool continues, u64 last_limit);
  // Of the survey that leaves the limit as it is.
  void note(const Survey& survey, u64 limit);
  bool is_wanted() const { return is_wanted_; }
  // Where a probe was needed, orbits are so slow that the automatic limit should not wait for all of them.
  u64 ceiling() const { return ceiling_; }

  // `open_bits` is the precision of a reference that would have to grow with the limit, or 0. False if the limit is
  // already as high as a probe would go.
  bool begin(const EscapeJob& job, long open_bits);

  // While the verdict is open: run this pass up to this limit, fetch it, and once that ticket is done, judge.
  const SampleGrid& grid() const { return grid_; }
  u64 limit() const { return limit_; }
  u64 highest_limit() const { return highest_; }  // The first limit that is this high is the last.
  Ticket fetch();
  Verdict judge();

  std::span<const EscapeSample> samples() const { return {fetched_.data(), fetched_.size()}; }
  // A sentence on what the automatic limit had to do or leaves open, or nothing.
  std::string remark() const;

 private:
  Backend* backend_;
  Buffer<EscapeSample> on_device_, fetched_;
  SampleGrid grid_{};
  u64 picture_limit_ = 0, limit_ = 0, highest_ = 0, raised_from_ = 0;
  u64 ceiling_ = FractalLayer::max_iterations;
  double undecided_share_ = 0;
  bool shows_something_ = false, is_wanted_ = false, gave_up_ = false;
};

}  // namespace fieldscope
