// A relation as generated code: one function, which the kernel in cuda/kernels/generated_plot.cuh calls.
#pragma once

#include "core/plot/pixel/arithmetic.h"

namespace fieldscope {

template <class Real>
struct RelationResult {
  Enclosure<Real> truth;
  EvaluationState state;
};

template <class Real>
struct UniformTable {
  const Enclosure<Real>* values;
  const FunctionTable* tables;

  template <int number>
  FS_INLINE Enclosure<Real> uniform() const {
    return values[number];
  }
};

#define FS_RELATION_SIGNATURE(Real)                                                                                 \
  __device__ RelationResult<Real> generated_relation(Enclosure<Real> x, Enclosure<Real> y, UniformTable<Real> tape, \
                                                     EvaluationState state)

// The last argument is the tape's straight_line_source.
#define FS_DEFINE_RELATION(Real, slot_count, ...)                   \
  FS_RELATION_SIGNATURE(Real) {                                     \
    const EnclosureArithmetic<Real> arithmetic{state, tape.tables}; \
    Enclosure<Real> slots[slot_count] = {x, y};                     \
    __VA_ARGS__                                                     \
    return {slots[0], state};                                       \
  }

}  // namespace fieldscope
