// The kernel that runs a field's tape: the interpreter, or the tape's own code once that is ready.
#pragma once

#include <optional>

#include "core/field/kernels.h"
#include "core/formula/program.h"

namespace fieldscope {

struct FieldNumbers {
  bool is_complex = false, is_double = true;

  bool operator==(const FieldNumbers&) const = default;
};

// Nothing if the tape is too long, or integrates: compiled code cannot pause within it, and would take seconds to make.
std::optional<std::string> field_source(const ProgramTape& tape, FieldNumbers numbers);

class FieldCode {
 public:
  struct Teams {
    u32 count, lanes;
    size_t slot_bytes;  // For one team.
  };

  FieldCode(Backend& backend, const ProgramTape& tape, FieldNumbers numbers);

  // Chooses the fastest kernel that is ready, for all launches until the next call. Gives how many teams run at once.
  Teams begin_job(double repeats);
  bool has_faster_kernel() const { return !chosen_.code && may_be_compiled_ && compiled_.is_ready(); }
  void launch(const FieldJob& job) const;

 private:
  Backend* backend_;
  Kernel interpreter_, compiled_, chosen_;
  size_t bytes_a_lane_;
  int cost_;
  bool may_be_compiled_ = false;
};

}  // namespace fieldscope
