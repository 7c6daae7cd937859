// Fourier transforms of a device's memory by way of the CPU, for a machine without cuFFT.
#pragma once

#include "core/render/backend.h"
#include "core/render/device_objects.h"

namespace fieldscope {

std::unique_ptr<FourierPlan> make_host_fourier(Backend& device, FourierShape shape);

}  // namespace fieldscope
