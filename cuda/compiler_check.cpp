#include "cuda/compiler_check.h"

#include "core/field/field_code.h"
#include "core/field/field_formula.h"
#include "cuda/driver_version.h"
#include "cuda/nvrtc.h"

namespace fieldscope {

void check_formula_compiler() {
  compile_with_nvrtc(field_source(FieldFormula("x y").tape(), {}).value(), oldest_compute_capability);
}

}  // namespace fieldscope
