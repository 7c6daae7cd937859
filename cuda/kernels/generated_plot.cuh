// The plot kernel round a relation that is generated code.
#pragma once

#include "core/plot/pixel/generated_relation.h"
#include "cuda/kernels/plot.cuh"

namespace fieldscope {

template <class Real, auto& evaluate>
struct GeneratedRelation {
  static constexpr bool prunes = false;
  struct Slots {};

  __device__ GeneratedRelation(const PlotProgram<Real>& program, u32 /*lane*/, Slots& /*slots*/)
      : uniforms{program.uniforms, program.tables} {}

  template <class Clock>
  __device__ __forceinline__ Enclosure<Real> operator()(const Enclosure<Real>& x, const Enclosure<Real>& y,
                                                        EvaluationState& state, Pruning& /*pruning*/, bool& is_paused,
                                                        Clock& /*is_late*/) const {
    const RelationResult<Real> result = evaluate(x, y, uniforms, state);
    state = result.state;
    is_paused = false;
    return result.truth;
  }

  UniformTable<Real> uniforms;
};

template <class Real, class Relation>
struct GeneratedPlotLaunch : PlotLaunch<Real> {};

template <class Real, class Relation>
__device__ __forceinline__ void run_kernel(const GeneratedPlotLaunch<Real, Relation>& launch) {
  run_plot_thread<Relation>(launch.pass);
}

}  // namespace fieldscope
