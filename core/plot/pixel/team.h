// The lanes that search one pixel together: a whole GPU warp, or a lane by itself.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

// Every member makes each call.
class PlotTeam {
 public:
  static constexpr u32 warp_size = 32;

  FS_INLINE PlotTeam(bool is_warp, u32 lane) : is_warp_(is_warp), member_(is_warp ? lane % warp_size : 0) {}

  FS_INLINE u32 member() const { return member_; }
  FS_INLINE bool leads() const { return member_ == 0; }

  // A bit for each member.
  FS_INLINE u32 vote(bool condition) const {
#if defined(__CUDA_ARCH__)
    if (is_warp_) return __ballot_sync(~0U, condition);
#endif
    return condition;
  }

  // What one has written, the others may then read.
  FS_INLINE void share_writes() const {
#if defined(__CUDA_ARCH__)
    if (is_warp_) __syncwarp();
#endif
  }

  template <class T>
  FS_INLINE T value_of([[maybe_unused]] u32 member, T value) const {
#if defined(__CUDA_ARCH__)
    if (!is_warp_) return value;
    u32 words[sizeof(T) / sizeof(u32)];
    memcpy(words, &value, sizeof value);
    FS_UNROLL
    for (u32& word : words) word = __shfl_sync(~0U, word, member);
    memcpy(&value, words, sizeof value);
#endif
    return value;
  }

 private:
  [[maybe_unused]] bool is_warp_;
  u32 member_;
};

}  // namespace fieldscope
