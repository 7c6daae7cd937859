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
  std::string note;
  const auto report = [&](double share) {
    if (was_interrupted()) throw Cancelled();
    if (since_update.elapsed_ms() < update_ms || !stderr_is_terminal()) return;
    since_update = {};
    if (!bar)
      bar.emplace(option::BarWidth(20), option::ShowPercentage(true), option::ShowElapsedTime(true),
                  option::Stream(std::cerr));
    bar->set_option(option::PostfixText(note));
    bar->set_progress(static_cast<size_t>(99 * share));
  };
  try {
    job({report, [&](const std::string& text) { note = text; }});
  } catch (...) {
    if (bar) std::cerr << '\n';
    if (was_interrupted()) throw Cancelled();  // Ctrl+C reaches ffmpeg too, which may fail first.
    throw;
  }
  if (!bar) return;
  bar->set_option(option::PostfixText(""));
  bar->set_progress(100);
}

void print_warnings(const ExportWarnings& warnings) {
  for (const std::string& warning : warnings) std::cerr << "fieldscope: warning: " << warning << '\n';
}

}  // namespace fieldscope
