// Work on another thread that can be abandoned at once.
#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <stop_token>
#include <vector>

namespace fieldscope {

// Runs one job at a time. A replaced job is told to stop and winds down unwatched; only the destructor waits.
template <class Result>
class Background {
 public:
  ~Background() { cancel(); }

  // `job` takes a std::stop_token.
  template <class Job>
  void start(Job job) {
    cancel();
    stop_ = {};
    running_ = std::async(std::launch::async, std::move(job), stop_.get_token());
  }

  void cancel() {
    stop_.request_stop();
    std::erase_if(winding_down_, is_ready);
    if (running_.valid()) winding_down_.push_back(std::move(running_));
  }

  bool is_running() const { return running_.valid(); }

  void wait_for(std::chrono::milliseconds longest) const { running_.wait_for(longest); }

  // The result, once. Rethrows what the job threw.
  std::optional<Result> take() {
    if (!running_.valid() || !is_ready(running_)) return std::nullopt;
    return running_.get();
  }

 private:
  static bool is_ready(const std::future<Result>& job) {
    return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  std::stop_source stop_;
  std::future<Result> running_;
  std::vector<std::future<Result>> winding_down_;
};

}  // namespace fieldscope
