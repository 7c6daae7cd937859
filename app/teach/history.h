// Undo and redo. It watches a state from frame to frame, so no control has to report its changes.
#pragma once

#include <deque>
#include <optional>
#include <utility>

namespace fieldscope {

template <class State>
class History {
 public:
  static constexpr size_t max_steps = 500;

  // Call it at the end of every frame. What changes during one gesture becomes one step when the gesture ends. While
  // the state changes by itself, only the end of a gesture makes a step.
  void watch(const State& now, bool is_in_gesture, bool is_playing) {
    if (is_in_gesture || !is_playing) has_only_played_ = false;
    const bool was_in_gesture = std::exchange(was_in_gesture_, is_in_gesture);
    if (states_.empty() || (!is_in_gesture && (was_in_gesture || !is_playing))) record(now);
  }

  bool can_undo() const { return current_ > 0; }
  bool can_redo() const { return current_ + 1 < states_.size(); }
  // These give the state to go to, if there is one.
  std::optional<State> undo(const State& now) {
    leave(now);
    return current_ > 0 ? std::optional(states_[--current_]) : std::nullopt;
  }
  std::optional<State> redo(const State& now) {
    leave(now);
    return current_ + 1 < states_.size() ? std::optional(states_[++current_]) : std::nullopt;
  }

 private:
  void record(const State& now) {
    if (!states_.empty()) {
      if (states_[current_] == now) return;
      states_.resize(current_ + 1);
    }
    states_.push_back(now);
    if (states_.size() > max_steps + 1) states_.pop_front();
    current_ = states_.size() - 1;
  }

  // A restored state may go on playing. If that counted as a step, the next undo would only come back to it.
  void leave(const State& now) {
    if (!std::exchange(has_only_played_, true)) record(now);
    was_in_gesture_ = false;
  }

  std::deque<State> states_;
  size_t current_ = 0;
  bool was_in_gesture_ = false;
  bool has_only_played_ = false;  // Since the last undo or redo.
};

}  // namespace fieldscope
