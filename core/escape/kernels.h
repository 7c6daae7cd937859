// The kernels that iterate maps and colour the results.
#pragma once

#include <variant>

#include "core/escape/pixel/paint.h"
#include "core/escape/pixel/perturbed_quadratic.h"
#include "core/escape/pixel/perturbed_typed.h"
#include "core/escape/pixel/quadratic_orbits.h"
#include "core/escape/pixel/slice.h"
#include "core/escape/pixel/typed_orbits.h"
#include "core/render/kernels.h"

namespace fieldscope {

using AnyOrbits =
    std::variant<QuadraticOrbits<float>, QuadraticOrbits<FloatPair>, QuadraticOrbits<double>, TypedOrbits<float>,
                 TypedOrbits<double>, TypedOrbits<float, QuadraticMap>, TypedOrbits<double, QuadraticMap>,
                 PerturbedQuadratic<float>, PerturbedQuadratic<double>, PerturbedQuadratic<float, true>,
                 PerturbedQuadratic<double, true>, PerturbedTyped<float>, PerturbedTyped<double>>;

using CompiledOrbits = Kernel;

#define FS_ESCAPE_KERNELS(X)                               \
  X(escape_a, SliceJob<QuadraticOrbits<float>>)            \
  X(escape_b, SliceJob<QuadraticOrbits<FloatPair>>)        \
  X(escape_c, SliceJob<QuadraticOrbits<double>>)           \
  X(escape_d, SliceJob<TypedOrbits<float>>)                \
  X(escape_e, SliceJob<TypedOrbits<double>>)               \
  X(escape_f, SliceJob<TypedOrbits<float, QuadraticMap>>)  \
  X(escape_g, SliceJob<TypedOrbits<double, QuadraticMap>>) \
  X(escape_h, SliceJob<PerturbedQuadratic<float>>)         \
  X(escape_i, SliceJob<PerturbedQuadratic<double>>)        \
  X(escape_j, SliceJob<PerturbedQuadratic<float, true>>)   \
  X(escape_k, SliceJob<PerturbedQuadratic<double, true>>)  \
  X(escape_l, SliceJob<PerturbedTyped<float>>)             \
  X(escape_m, SliceJob<PerturbedTyped<double>>)            \
  X(escape_paint, PixelBand<PaintEscape>)                  \
  X(escape_keep_preview, PixelBand<FillFromPreview>)
FS_ESCAPE_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
