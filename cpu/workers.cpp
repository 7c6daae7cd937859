#include "cpu/workers.h"

namespace fieldscope {

Workers::Workers(int count) : barrier_(count) {
  for (int worker = 1; worker < count; ++worker) {
    threads_.emplace_back([this, worker] {
      for (barrier_.arrive_and_wait(); body_ != nullptr; barrier_.arrive_and_wait()) {
        (*body_)(worker);
        barrier_.arrive_and_wait();
      }
    });
  }
}

Workers::~Workers() {
  body_ = nullptr;
  barrier_.arrive_and_wait();
}

void Workers::launch(const std::function<void(int)>& body) {
  const double start_ms = clock_.elapsed_ms();
  body_ = &body;
  barrier_.arrive_and_wait();
  body(0);
  barrier_.arrive_and_wait();
  stats.add({start_ms, clock_.elapsed_ms() - start_ms});
}

}  // namespace fieldscope
