// Brings a launch's small results to the host without waiting for them.
#pragma once

#include <deque>
#include <optional>

#include "core/render/buffer.h"

namespace fieldscope {

template <class T>
class Mailbox {
 public:
  explicit Mailbox(Backend& backend) : backend_(&backend), slots_(backend, slot_count, Memory::staging) {}

  // Queues a copy of *device as it will be after the work queued so far.
  void post(const T* device) {
    if (posted_.size() == slot_count) posted_.pop_front();
    T* slot = slots_.data() + next_slot_++ % slot_count;
    backend_->download(slot, device, sizeof(T));
    posted_.push_back({backend_->ticket(), slot});
  }

  // The newest copy that has arrived since the last call.
  std::optional<T> take() {
    std::optional<T> newest;
    for (; !posted_.empty() && backend_->is_done(posted_.front().ticket); posted_.pop_front()) {
      newest = *posted_.front().slot;
    }
    return newest;
  }

  // Forgets the copies under way, when the work they describe is cancelled.
  void clear() { posted_.clear(); }
  size_t under_way() const { return posted_.size(); }

 private:
  static constexpr size_t slot_count = 8;  // Well above the slices in flight.

  struct Posted {
    Ticket ticket;
    const T* slot;
  };

  Backend* backend_;
  Buffer<T> slots_;
  std::deque<Posted> posted_;
  size_t next_slot_ = 0;
};

}  // namespace fieldscope
