// What the benchmark suites share: their settings, and timing by medians after a warm-up.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/picture/renderer.h"

namespace fieldscope {

struct BenchSettings {
  RenderOptions options;
  std::optional<Size> size;         // Each suite has a default.
  std::optional<std::string> file;  // The contents of the FILE argument.
  std::filesystem::path folder;     // That argument, for a suite that takes a folder.
};

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The median of what `run` returns over up to `repeats` calls; fewer once they have taken a second or so.
// The first call is a warm-up, and counts only if it alone takes that long.
inline double median_ms(const std::function<double()>& run, int repeats = 15) {
  constexpr double enough_ms = 1000;
  double total = run();
  if (total > enough_ms) return total;
  std::vector<double> times;
  do {
    total += times.emplace_back(run());
  } while (std::ssize(times) < repeats && total < enough_ms);
  return median(times);
}

// The median time that the launches queued by `run` take on the device.
inline double median_launch_ms(Backend& backend, const std::function<void()>& run) {
  return median_ms([&] {
    backend.reset_launch_stats();
    run();
    backend.finish();
    return backend.launch_stats().total_ms;
  });
}

}  // namespace fieldscope
