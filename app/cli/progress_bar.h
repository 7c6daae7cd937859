// What a long command shows in the terminal.
#pragma once

#include "core/export/progress.h"

namespace fieldscope {

// Runs `job` with a bar on a terminal. Ctrl+C makes the job's Progress throw Cancelled, so no draft is left behind.
void with_progress_bar(const std::function<void(const Progress&)>& job);

void print_warnings(const ExportWarnings& warnings);

}  // namespace fieldscope
