// What lets one header compile on the host, under nvcc and under NVRTC, which has no standard library.
#pragma once

#if defined(__CUDACC__)
#define FS_INLINE __host__ __device__ __forceinline__
#define FS_OUTLINE __host__ __device__ inline __noinline__
#else
#define FS_INLINE [[gnu::always_inline]] inline
#define FS_OUTLINE [[gnu::noinline]] inline
#endif

#if defined(__CUDA_ARCH__)
#define FS_UNROLL _Pragma("unroll")
#define FS_NO_UNROLL _Pragma("unroll 1")
#else
#define FS_UNROLL
#define FS_NO_UNROLL
#endif

#if !defined(__CUDACC_RTC__)
// Unlike <cmath>, this puts the float overloads in the global namespace, where CUDA has them.
#include <math.h>
#include <string.h>
#endif

namespace fieldscope {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;
using i64 = long long;

constexpr double half_turn = 3.14159265358979323846;  // Pi.
constexpr double ln2 = 0.69314718055994530942;

template <class To, class From>
FS_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class T>
FS_INLINE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
FS_INLINE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
FS_INLINE constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

template <class T>
FS_INLINE constexpr T divide_up(T count, T group) {
  return (count + group - 1) / group;
}

// The GPU lanes that reach a place together; on the CPU, one. It affects speed and never results.
class Lanes {
 public:
#if defined(__CUDA_ARCH__)
  FS_INLINE bool all(bool condition) const { return __all_sync(mask_, condition); }
  // Waits for every one of them, so that they run what follows together.
  FS_INLINE void rejoin() const { __syncwarp(mask_); }

 private:
  u32 mask_ = __activemask();
#else
  FS_INLINE bool all(bool condition) const { return condition; }
  FS_INLINE void rejoin() const {}
#endif
};

template <class Real>
FS_INLINE Real infinity() {
  return Real(bit_cast<float>(0x7f800000U));
}

template <class Real>
FS_INLINE Real not_a_number() {
  return Real(bit_cast<float>(0x7fc00000U));
}

}  // namespace fieldscope
