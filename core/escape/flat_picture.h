// Why a fractal's picture has only one colour.
#pragma once

#include <span>
#include <string>

#include "core/escape/escape_job.h"

namespace fieldscope {

// A sentence on the likely cause, or nothing if the coarse pass's `samples` differ. `job` is for `layer`.
std::string explain_flat_picture(std::span<const EscapeSample> samples, const EscapeJob& job, const FractalLayer& layer,
                                 u64 limit);

}  // namespace fieldscope
