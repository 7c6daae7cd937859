#include "cpu/kernels/quadratic_simd.h"

#include <algorithm>
#include <array>

#include "core/base/vector_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels/quadratic_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fieldscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Real>
struct Batch {
  alignas(64) std::array<Real, batch_orbits> re{}, im{}, c_re{}, c_im{}, steps{};
};

template <class Tag>
struct Lanes {
  using Real = hn::TFromD<Tag>;

  hn::Vec<Tag> re, im, c_re, c_im, steps;

  HWY_INLINE Lanes(const Batch<Real>& batch, size_t at)
      : re(hn::Load(Tag(), &batch.re[at])),
        im(hn::Load(Tag(), &batch.im[at])),
        c_re(hn::Load(Tag(), &batch.c_re[at])),
        c_im(hn::Load(Tag(), &batch.c_im[at])),
        steps(hn::Zero(Tag())) {}

  HWY_INLINE hn::Mask<Tag> is_inside(hn::Vec<Tag> radius_squared) const {
    return hn::Le(hn::MulAdd(re, re, hn::Mul(im, im)), radius_squared);
  }

  // The same roundings as QuadraticOrbits.
  HWY_INLINE void step_unchecked() {
    const auto next_re = hn::MulAdd(re, re, hn::NegMulAdd(im, im, c_re));
    im = hn::MulAdd(hn::Add(re, re), im, c_im);
    re = next_re;
  }

  // A lane that is outside keeps its point.
  HWY_INLINE hn::Mask<Tag> step(hn::Vec<Tag> radius_squared) {
    const auto inside = is_inside(radius_squared);
    const auto old_re = re, old_im = im;
    step_unchecked();
    re = hn::IfThenElse(inside, re, old_re);
    im = hn::IfThenElse(inside, im, old_im);
    steps = hn::Add(steps, hn::IfThenElseZero(inside, hn::Set(Tag(), 1)));
    return inside;
  }

  HWY_INLINE void store(Batch<Real>& batch, size_t at) const {
    hn::Store(re, Tag(), &batch.re[at]);
    hn::Store(im, Tag(), &batch.im[at]);
    hn::Store(steps, Tag(), &batch.steps[at]);
  }
};

// A whole round of four vectors with one test at its end. Changes nothing and returns false if any orbit has escaped.
template <class Tag, class Real>
HWY_INLINE bool all_stay_inside(Batch<Real>& batch, size_t at, hn::Vec<Tag> radius_squared) {
  constexpr size_t width = hn::MaxLanes(Tag());
  Lanes<Tag> a(batch, at), b(batch, at + width), c(batch, at + 2 * width), d(batch, at + 3 * width);
  for (int step = 0; step < QuadraticOrbits<Real>::round_steps; ++step) {
    a.step_unchecked();
    b.step_unchecked();
    c.step_unchecked();
    d.step_unchecked();
  }
  const auto inside = hn::And(hn::And(a.is_inside(radius_squared), b.is_inside(radius_squared)),
                              hn::And(c.is_inside(radius_squared), d.is_inside(radius_squared)));
  if (!hn::AllTrue(Tag(), inside)) return false;
  a.steps = b.steps = c.steps = d.steps = hn::Set(Tag(), QuadraticOrbits<Real>::round_steps);
  a.store(batch, at);
  b.store(batch, at + width);
  c.store(batch, at + 2 * width);
  d.store(batch, at + 3 * width);
  return true;
}

template <class Real>
void advance_lanes(const QuadraticOrbits<Real>& orbits, typename QuadraticOrbits<Real>::State* const* states,
                   int count) {
  using Tag = hn::FixedTag<Real, HWY_MIN(HWY_LANES(Real), 8)>;
  constexpr size_t width = hn::MaxLanes(Tag());
  Batch<Real> batch;
  for (int at = 0; at < batch_orbits; ++at) {
    const auto& orbit = *states[at < count ? at : 0];
    batch.re[at] = orbit.z.re;
    batch.im[at] = orbit.z.im;
    batch.c_re[at] = orbit.c.re;
    batch.c_im[at] = orbit.c.im;
  }
  const auto radius_squared = hn::Set(Tag(), Real(orbits.ending.radius_squared));
  // Four vectors at once, because one step must wait for the one before.
  for (size_t at = 0; at < size_t(count); at += 4 * width) {
    // A batch has its oldest orbits first, and old ones seldom end soon.
    const u32 least_age = states[std::min(at + 4 * width, size_t(count)) - 1]->n;
    if (least_age >= QuadraticOrbits<Real>::long_round_steps && all_stay_inside<Tag>(batch, at, radius_squared))
      continue;
    Lanes<Tag> a(batch, at), b(batch, at + width), c(batch, at + 2 * width), d(batch, at + 3 * width);
    for (int step = 0; step < QuadraticOrbits<Real>::round_steps; ++step) {
      const auto inside = hn::Or(hn::Or(a.step(radius_squared), b.step(radius_squared)),
                                 hn::Or(c.step(radius_squared), d.step(radius_squared)));
      if (hn::AllFalse(Tag(), inside)) break;
    }
    a.store(batch, at);
    b.store(batch, at + width);
    c.store(batch, at + 2 * width);
    d.store(batch, at + 3 * width);
  }
  for (int at = 0; at < count; ++at) {
    states[at]->z = {batch.re[at], batch.im[at]};
    states[at]->n += int(batch.steps[at]);
  }
}

void advance_floats(const QuadraticOrbits<float>& orbits, QuadraticOrbits<float>::State* const* states, int count) {
  advance_lanes(orbits, states, count);
}

void advance_doubles(const QuadraticOrbits<double>& orbits, QuadraticOrbits<double>::State* const* states, int count) {
  advance_lanes(orbits, states, count);
}

}  // namespace fieldscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldscope {

HWY_EXPORT(advance_floats);   // NOLINT(readability-identifier-naming)
HWY_EXPORT(advance_doubles);  // NOLINT(readability-identifier-naming)

void advance_batch(const QuadraticOrbits<float>& orbits, QuadraticOrbits<float>::State* const* states, int count) {
  HWY_DYNAMIC_DISPATCH(advance_floats)(orbits, states, count);
}

void advance_batch(const QuadraticOrbits<double>& orbits, QuadraticOrbits<double>::State* const* states, int count) {
  HWY_DYNAMIC_DISPATCH(advance_doubles)(orbits, states, count);
}

}  // namespace fieldscope
#endif
