// The CPU's counterpart of a kernel launch: one function on every core, timed.
#pragma once

#include <algorithm>
#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

#include "core/base/best_instructions.h"
#include "core/base/stopwatch.h"
#include "core/render/backend.h"

namespace fieldscope {

class Workers {
 public:
  explicit Workers(int count);
  ~Workers();

  int count() const { return static_cast<int>(threads_.size()) + 1; }

  // Calls body(worker) once for each worker, the calling thread being worker 0, and waits. `body` must not throw.
  void launch(const std::function<void(int)>& body);

  // Calls body(x, y) for every pixel of these rows.
  template <class Body>
  void for_each_pixel(int width, int first_row, int end_row, const Body& body) {
    const int rows_at_once = std::max(1, 8192 / width);
    std::atomic<int> next_row = first_row;
    launch([&](int) {
      with_best_instructions([&] {
        const Body local = body;  // The compiler can keep a copy's fields in registers across stores to pixels.
        for (int first = 0; (first = next_row.fetch_add(rows_at_once)) < end_row;) {
          for (int y = first; y < std::min(end_row, first + rows_at_once); ++y) {
            for (int x = 0; x < width; ++x) local(x, y);
          }
        }
      });
    });
  }

  LaunchStats stats;

 private:
  Stopwatch clock_;
  std::barrier<> barrier_;
  const std::function<void(int)>* body_ = nullptr;  // Null tells the threads to end.
  std::vector<std::jthread> threads_;
};

}  // namespace fieldscope
