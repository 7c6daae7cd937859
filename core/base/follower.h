// Runs jobs in order on a second thread, behind the one that hands them out.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace fieldscope {

// The thread starts with the first job. The destructor drops the jobs that have not begun.
class Follower {
 public:
  // Waits if the thread is far behind. Rethrows what an earlier job threw.
  template <class Job>
  void post(Job job) {
    constexpr size_t most_outstanding = 256;
    if (outstanding_.size() == most_outstanding) wait_for_one();
    std::packaged_task<void()> task(std::move(job));
    outstanding_.push_back(task.get_future());
    {
      const std::scoped_lock lock(mutex_);
      waiting_.push_back(std::move(task));
    }
    posted_.notify_one();
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { follow(stop); });
  }

  // Until every job has ended. Rethrows too.
  void wait() {
    while (!outstanding_.empty()) wait_for_one();
  }

 private:
  void wait_for_one() {
    std::future<void> oldest = std::move(outstanding_.front());
    outstanding_.pop_front();
    oldest.get();
  }

  void follow(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
      std::packaged_task<void()> task = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      task();
      lock.lock();
    }
  }

  std::deque<std::future<void>> outstanding_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::packaged_task<void()>> waiting_;
  std::jthread thread_;
};

}  // namespace fieldscope
