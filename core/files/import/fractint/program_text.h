// Writes a formula's dataflow in our own language, with the names that its author chose.
#pragma once

#include "core/files/import/fractint/dataflow.h"
#include "core/scene/scene.h"

namespace fieldscope::fractint {

// Sets the start, the map, and the bailout or stop test. In the Mandelbrot plane the pixel is c. In the Julia plane p1
// is, and z must start at the pixel.
void write_program(const Dataflow& flow, FractalLayer& layer);

}  // namespace fieldscope::fractint
