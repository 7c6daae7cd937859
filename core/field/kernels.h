// The kernels that compute and colour a field.
#pragma once

#include "core/field/pixel/evaluate.h"
#include "core/field/pixel/paint.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_FIELD_KERNELS(X)                                   \
  X(field_floats, FieldLaunch<RealField<float>>)              \
  X(field_doubles, FieldLaunch<RealField<double>>)            \
  X(field_complex_floats, FieldLaunch<ComplexField<float>>)   \
  X(field_complex_doubles, FieldLaunch<ComplexField<double>>) \
  X(field_paint, PixelBand<PaintField>)
FS_FIELD_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
