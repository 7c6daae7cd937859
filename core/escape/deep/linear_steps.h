// Makes the jumps along a reference's stored rows.
#pragma once

#include "core/escape/deep/step_expander.h"

namespace fieldscope {

template <class Factors>
class JumpMaker {
 public:
  // The reference may still be growing. A shallow one gets no jumps, and only its orbits' ends are linked.
  JumpMaker(const Reference& reference, const ReferenceRequest& request, float tolerance);
  JumpMaker(const JumpMaker&) = delete;

  // Gets ahead with the first orbit's steps from before index `end`. The orbit goes on past that.
  FS_WITH_FMA void add_steps(const Wide<double>* rows, int end, const std::stop_token& stop);
  // The result is the same however far that got.
  HostJumps<Factors> finish(const Reference& reference, const std::stop_token& stop);

 private:
  const PerturbedMap* map_;
  bool has_jumps_;
  int next_ = 0;
  StepExpander expander_;
  HostJumps<Factors> jumps_;
  JumpBuilder<Factors, int, HostJumps<Factors>&> builder_;
};

// Whether a reference comes so near a critical point other than 0 that floats would keep too few digits there.
bool passes_near_other_critical_point(const Reference& reference, const Dynamics& dynamics);

}  // namespace fieldscope
