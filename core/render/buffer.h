// An owned array in a back end's memory.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/render/backend.h"

namespace fieldscope {

// The back end must outlive its buffers.
template <class T>
class Buffer {
 public:
  explicit Buffer(Backend& backend, size_t count = 0, Memory kind = Memory::device) : backend_(&backend), kind_(kind) {
    resize(count);
  }
  Buffer(Buffer&& other) noexcept : backend_(other.backend_), kind_(other.kind_) { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { release(); }

  T* data() const { return data_; }
  size_t size() const { return size_; }

  // The contents are undefined afterwards. Keeps the memory if it fits without much waste.
  void resize(size_t count) {
    if (count > capacity_ || count < capacity_ / 4) {
      release();
      if (count > 0) data_ = static_cast<T*>(backend_->allocate(count * sizeof(T), kind_));
      capacity_ = count;
    }
    size_ = count;
  }

  void fill_bytes(std::uint8_t byte) {
    if (size_ > 0) backend_->fill(data_, byte, size_ * sizeof(T));
  }

  void assign(std::span<const T> values) {
    resize(values.size());
    if (size_ > 0) backend_->upload(data_, values.data(), values.size_bytes());
  }

  // Waits for all queued work.
  std::vector<T> read() const { return read(size_); }
  std::vector<T> read(size_t count) const {
    std::vector<T> values(count);
    if (count > 0) backend_->download(values.data(), data_, count * sizeof(T));
    backend_->finish();
    return values;
  }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(backend_, other.backend_);
    std::swap(kind_, other.kind_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void release() noexcept {
    if (data_ != nullptr) backend_->release(std::exchange(data_, nullptr), capacity_ * sizeof(T), kind_);
    size_ = capacity_ = 0;
  }

  Backend* backend_;
  Memory kind_;
  T* data_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

}  // namespace fieldscope
