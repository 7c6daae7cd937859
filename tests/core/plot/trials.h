// Runs a formula's enclosure over given operands, with a back end's own rounding and maths library.
#pragma once

#include <vector>

#include "core/formula/formula.h"
#include "core/plot/pixel/enclosure.h"
#include "core/render/backend.h"

namespace fieldscope {

// Declares something for the host, and keeps its text for NVRTC.
#define FS_ALSO_AS_TEXT(name, ...) \
  __VA_ARGS__                      \
  constexpr const char* name = #__VA_ARGS__;

FS_ALSO_AS_TEXT(
    trial_source, template <class Real> struct Trial {
      Enclosure<Real> x, y, result;
      Sides sides;
    };)

template <class Real>
std::vector<Trial<Real>> run_trials(Backend& backend, Formula formula, const std::vector<Trial<Real>>& trials);

}  // namespace fieldscope
