// Shares numbered jobs among the host's cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "core/base/platform.h"

namespace fieldscope {

// Each of up to `most_threads` threads, the caller among them, makes a worker, and calls it with numbers below `count`.
template <class MakeWorker>
void share_out(int count, int most_threads, const MakeWorker& make_worker) {
  std::atomic<int> next = 0;
  const auto take_turns = [&] {
    auto worker = make_worker();
    for (int number = next++; number < count; number = next++) worker(number);
  };
  std::vector<std::future<void>> helpers;
  for (int left = std::min(most_threads, usable_cores()); left > 1 && next < count; --left)
    helpers.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace fieldscope
