// Whether typed formulas can be compiled here. This header needs no CUDA Toolkit.
#pragma once

namespace fieldscope {

// Compiles a small formula, which takes no GPU. Throws MissingCapability or DeviceError with the reason.
void check_formula_compiler();

}  // namespace fieldscope
