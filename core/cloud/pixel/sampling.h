// Where orbit number n begins. It depends on n alone, so no order of work changes a count.
#pragma once

#include "core/math/complex.h"

namespace fieldscope {

// The output function of the SplitMix64 generator.
FS_INLINE u64 scrambled(u64 bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
  return bits ^ bits >> 31;
}

FS_INLINE u64 random_bits(u64 counter) { return scrambled((counter + 1) * 0x9e3779b97f4a7c15ULL); }

// The upper half of a 128-bit product.
FS_INLINE u64 upper_product(u64 a, u64 b) {
  const u64 low = u64(u32(a)) * u32(b), middle = (a >> 32) * u32(b) + (low >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) + ((u32(a) * (b >> 32) + u32(middle)) >> 32);
}

// Each part is from -1 to 1.
template <class Real>
FS_INLINE Complex<Real> in_square(u64 bits) {
  return Complex<Real>{Real(int(u32(bits) | 1U)), Real(int(u32(bits >> 32) | 1U))} * Real(0x1p-31);
}

constexpr int disc_radius = 2;

template <class Real>
FS_INLINE Complex<Real> in_disc(u64 bits) {
  for (;; bits = random_bits(bits)) {
    const Complex<Real> point = in_square<Real>(bits);
    if (squared_length(point) < 1) return point * Real(disc_radius);
  }
}

// A square of the plane of c. Its numbers are exact.
struct alignas(16) SampleBox {
  float x, y, half_side;
  u32 weight;  // Of each visit by an orbit that starts in it.

  template <class Real>
  FS_INLINE Complex<Real> point(u64 bits) const {
    const Complex<Real> offset = in_square<Real>(bits);
    return {fma(offset.re, Real(half_side), Real(x)), fma(offset.im, Real(half_side), Real(y))};
  }
};

// A lottery among boxes. Those of a class lie together, and each of them holds 2^shift of the tickets.
struct BoxLottery {
  struct Class {
    u64 first_ticket;
    u32 first_box, shift;
  };

  const SampleBox* boxes;  // Null if c is uniform.
  const Class* classes;    // The likeliest first, and then one that only marks the end.
  u64 tickets;

  FS_INLINE u32 draw(u64 bits) const {
    const u64 ticket = upper_product(bits, tickets);
    const Class* own = classes;
    while (ticket >= own[1].first_ticket) ++own;
    return own->first_box + u32((ticket - own->first_ticket) >> own->shift);
  }
};

// A diagram cuts its range of c into equal strata, and takes them in an order that soon covers all of it.
template <class Real>
struct Strata {
  Real left, width;  // Of the first.
  u32 count, stride;
  Real seen_from, seen_to;  // A tile has no use for any other c.

  FS_INLINE Real point(u64 number, u64 bits) const {
    const auto stratum = u32(number % count * stride % count);
    return fma(Real(stratum) + Real(u32(bits) | 1U) * Real(0x1p-32), width, left);
  }
};

}  // namespace fieldscope
