// The kernels that iterate maps and colour the results.
#pragma once

#include "core/escape/pixel/direct_orbits.h"
#include "core/escape/pixel/formula_places.h"
#include "core/escape/pixel/long_orbits.h"
#include "core/escape/pixel/paint.h"
#include "core/escape/pixel/quadratic_orbits.h"
#include "core/escape/pixel/rebased_orbits.h"
#include "core/escape/pixel/slice.h"
#include "core/escape/pixel/tracked_orbits.h"
#include "core/render/kernels.h"

namespace fieldscope {

using PlainQuadratic = QuadraticMap<MapFeature::cheap>;
using WatchedQuadratic = QuadraticMap<MapFeature::watched | MapFeature::textured | MapFeature::periodic, 2>;
using PairedQuadratic = QuadraticMap<MapFeature::cheap, 3>;
using ShallowQuadratic = QuadraticMap<MapFeature::cheap | MapFeature::shallow>;

template <class Real>
using DirectProgram = DirectOrbits<Real, InterpretedProgram>;
template <class Real>
using TrackedProgram = TrackedOrbits<Real, InterpretedProgram>;

#define FS_ESCAPE_KERNELS(X)                                                             \
  X(escape_tuned_floats, SliceJob<QuadraticOrbits<float>>)                               \
  X(escape_tuned_pairs, SliceJob<QuadraticOrbits<FloatPair>>)                            \
  X(escape_tuned_doubles, SliceJob<QuadraticOrbits<double>>)                             \
  X(escape_quadratic_floats, SliceJob<DirectOrbits<float, WatchedQuadratic>>)            \
  X(escape_quadratic_doubles, SliceJob<DirectOrbits<double, WatchedQuadratic>>)          \
  X(escape_direct_floats, SliceJob<DirectOrbits<float>>)                                 \
  X(escape_direct_doubles, SliceJob<DirectOrbits<double>>)                               \
  X(escape_program_floats, SliceJob<DirectProgram<float>>)                               \
  X(escape_program_doubles, SliceJob<DirectProgram<double>>)                             \
  X(escape_shallow_quadratic, SliceJob<RebasedOrbits<float, ShallowQuadratic>>)          \
  X(escape_deep_quadratic_floats, SliceJob<RebasedOrbits<float, PlainQuadratic>>)        \
  X(escape_deep_quadratic_pairs, SliceJob<RebasedOrbits<FloatPair, PairedQuadratic>>)    \
  X(escape_deep_quadratic_doubles, SliceJob<RebasedOrbits<double, PlainQuadratic>>)      \
  X(escape_watched_quadratic_floats, SliceJob<RebasedOrbits<float, WatchedQuadratic>>)   \
  X(escape_watched_quadratic_doubles, SliceJob<RebasedOrbits<double, WatchedQuadratic>>) \
  X(escape_rebased_floats, SliceJob<RebasedOrbits<float>>)                               \
  X(escape_rebased_doubles, SliceJob<RebasedOrbits<double>>)                             \
  X(escape_long_quadratic, SliceJob<LongOrbits<WatchedQuadratic>>)                       \
  X(escape_long_typed, SliceJob<LongOrbits<>>)                                           \
  X(escape_tracked_floats, SliceJob<TrackedOrbits<float>>)                               \
  X(escape_tracked_doubles, SliceJob<TrackedOrbits<double>>)                             \
  X(escape_tracked_program_floats, SliceJob<TrackedProgram<float>>)                      \
  X(escape_tracked_program_doubles, SliceJob<TrackedProgram<double>>)                    \
  X(escape_place_floats, PixelBand<PlaceOnPalette<float>>)                               \
  X(escape_place_doubles, PixelBand<PlaceOnPalette<double>>)                             \
  X(escape_paint, PixelBand<PaintEscape>)                                                \
  X(escape_gather_centers, PixelBand<GatherCenters>)                                     \
  X(escape_shade_lattice, PixelBand<ShadeLattice>)                                       \
  X(escape_keep_preview, PixelBand<FillFromPreview>)
FS_ESCAPE_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
