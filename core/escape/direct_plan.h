// Sets up the orbits of a job that is iterated directly in hardware numbers.
#pragma once

#include "core/escape/escape_job.h"
#include "core/escape/escape_kernels.h"
#include "core/render/buffer.h"

namespace fieldscope {

class DirectPlan {
 public:
  explicit DirectPlan(Backend& backend);

  void start(const EscapeJob& job, const MethodChoice& choice);
  AnyOrbits orbits(u32 limit) const;
  const CompiledOrbits& compiled() const { return compiled_; }

 private:
  template <class Real>
  AnyOrbits typed_orbits(const Buffer<Real>& numbers, const Ending& ending) const;

  Backend* backend_;
  EscapeJob job_;
  MethodChoice choice_{};
  Buffer<Instruction> step_, start_;
  Buffer<float> float_numbers_;
  Buffer<double> double_numbers_;
  CompiledOrbits compiled_;
};

}  // namespace fieldscope
