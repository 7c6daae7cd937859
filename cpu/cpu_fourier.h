// Two-dimensional Fourier transforms of any size on the CPU, from Eigen's one-dimensional ones.
#pragma once

#include "core/render/device_objects.h"
#include "cpu/workers.h"

namespace fieldscope {

std::unique_ptr<FourierPlan> make_cpu_fourier(Workers& workers, FourierShape shape);

}  // namespace fieldscope
