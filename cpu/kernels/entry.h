// Makes a kernel's CPU twin from a row of a kernels.h.
#pragma once

#include <span>

#include "core/render/pixel/band.h"
#include "cpu/workers.h"

namespace fieldscope {

struct CpuEntry {
  const char* name;
  void (*run)(Workers& workers, const void* job);
};

#define FS_CPU_ENTRY(name, ...) \
  {#name, [](Workers& workers, const void* job) { run_kernel(workers, *static_cast<const __VA_ARGS__*>(job)); }},

template <class Body>
void run_kernel(Workers& workers, const PixelBand<Body>& band) {
  workers.for_each_pixel(band.width, band.first_row, band.end_row, band.body);
}

std::span<const CpuEntry> picture_entries();
std::span<const CpuEntry> field_entries();
std::span<const CpuEntry> plot_entries();
std::span<const CpuEntry> escape_entries();
std::span<const CpuEntry> curve_entries();
std::span<const CpuEntry> cloud_entries();

}  // namespace fieldscope
