// Keeps the answer to a changing request up to date, on another thread.
#pragma once

#include "core/base/background.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"

namespace fieldscope {

template <class Request, class Answer>
class LatestAnswer {
 public:
  // In each frame. work(request, stop_token) runs on another thread. A new request lets a young job finish, or a drag
  // would never get an answer; meanwhile the last answer stands.
  template <class Work>
  void follow(const Request& request, Work work) {
    take_answer();
    if (request == asked_) return;
    if (job_.is_running() && since_asked_.elapsed_ms() < patience_ms) {
      is_outdated_ = true;
      return;
    }
    asked_ = request;
    since_asked_ = {};
    is_outdated_ = false;
    job_.start([request, work](const std::stop_token& stop) { return work(request, stop); });
  }

  void forget() {
    job_.cancel();
    asked_.reset();
    answer_ = {};
    is_outdated_ = false;
  }

  const Answer& answer() const { return answer_; }
  bool is_working() const { return job_.is_running() || is_outdated_; }

 private:
  static constexpr double patience_ms = 200;

  void take_answer() {
    is_outdated_ = false;
    try {
      if (std::optional<Answer> answer = job_.take()) answer_ = std::move(*answer);
    } catch (const BadInput&) {
      answer_ = {};  // The formula cannot be drawn either, and its row says why.
    }
    // An answer that has been stale for so long would be taken for a fresh one.
    if (job_.is_running() && since_asked_.elapsed_ms() >= patience_ms) answer_ = {};
  }

  Background<Answer> job_;
  std::optional<Request> asked_;
  Stopwatch since_asked_;
  bool is_outdated_ = false;
  Answer answer_{};
};

}  // namespace fieldscope
