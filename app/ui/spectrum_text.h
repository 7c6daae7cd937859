// Words for places and values in a spectrum, in the units of its axes.
#pragma once

#include <string>

#include "core/analysis/analysis_status.h"

namespace fieldscope {

// `value` times 10^log10_scale, however large or small.
std::string scaled_text(double value, double log10_scale, int digits = 4);

// log10 of the length of a step of so many bins each way, which must not both be 0.
double log10_length(const SpectrumScale& scale, glm::dvec2 bins);

// "(0.25, 0) cycles per unit", from bins to the right of the zero frequency and above it.
std::string place_text(const SpectrumScale& scale, glm::dvec2 bins);

// Lines on its place, its period and its value.
std::string reading_text(const SpectrumScale& scale, const SpectrumReading& reading, int transforms);

}  // namespace fieldscope
