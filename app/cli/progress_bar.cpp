#include "app/cli/progress_bar.h"

#include <indicators/progress_bar.hpp>
#include <iostream>
#include <optional>

#include "core/base/platform.h"
#include "core/base/stopwatch.h"

namespace fieldscope {

void with_progress_bar(const std::function<void(const Progress&)>& job) {
  namespace option = indicators::option;
  constexpr double update_ms = 100;
  std::optional<indicators::ProgressBar> bar;
  Stopwatch since_update;
  catch_interrupts();
  try {
    job([&](double share) {
      if (was_interrupted()) throw Cancelled();
      if (since_update.elapsed_ms() < update_ms || !stderr_is_terminal()) return;
      since_update = {};
      if (!bar)
        bar.emplace(option::BarWidth(30), option::ShowPercentage(true), option::ShowElapsedTime(true),
                    option::Stream(std::cerr));
      bar->set_progress(static_cast<size_t>(99 * share));
    });
  } catch (...) {
    if (bar) std::cerr << '\n';
    if (was_interrupted()) throw Cancelled();  // Ctrl+C reaches ffmpeg too, which may fail first.
    throw;
  }
  if (bar) bar->set_progress(100);
}

void print_warnings(const ExportWarnings& warnings) {
  for (const std::string& warning : warnings) std::cerr << "fieldscope: warning: " << warning << '\n';
}

}  // namespace fieldscope
