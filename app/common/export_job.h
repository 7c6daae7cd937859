// A poster or video that is made while the window goes on, on a thread and a back end of its own.
#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "core/export/progress.h"

namespace fieldscope {

class ExportJob {
 public:
  using Work = std::function<ExportWarnings(Backend&, const Progress&)>;

  // Uses the same device as the window's back end. Call it on the window's thread.
  ExportJob(const BackendInfo& window_backend, Work work);

  double progress() const { return progress_; }
  // What slow plan it waits for, and for how long; or "".
  std::string note() const;
  void cancel() { thread_.request_stop(); }
  bool is_done() const;
  // Once it is done. Rethrows what the work threw, such as Cancelled.
  ExportWarnings take() { return result_.get(); }

 private:
  std::atomic<double> progress_ = 0;
  mutable std::mutex note_mutex_;
  std::string note_;
  std::future<ExportWarnings> result_;
  std::jthread thread_;
};

}  // namespace fieldscope
