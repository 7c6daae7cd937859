#include "core/escape/deep/fixed_transform.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/vector_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/escape/deep/fixed_transform.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fieldscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, 8>;
using Reals = hn::Vec<Tag>;
using Root = Complex<double>;

constexpr std::ptrdiff_t lanes = hn::MaxLanes(Tag());
constexpr std::ptrdiff_t stride = 2 * lanes;  // A vector of real parts is followed by the imaginary ones.
constexpr std::ptrdiff_t lane_levels = std::countr_zero(size_t{lanes});

struct Values {
  Reals re, im;
};

HWY_INLINE Values load(const double* at) { return {hn::Load(Tag(), at), hn::Load(Tag(), at + lanes)}; }
HWY_INLINE void store(const Values& a, double* at) {
  hn::Store(a.re, Tag(), at);
  hn::Store(a.im, Tag(), at + lanes);
}
HWY_INLINE Values spread(Root w) { return {hn::Set(Tag(), w.re), hn::Set(Tag(), w.im)}; }
HWY_INLINE Values plus(const Values& a, const Values& b) { return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)}; }
HWY_INLINE Values minus(const Values& a, const Values& b) { return {hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)}; }
HWY_INLINE Values plus_i_times(const Values& a, const Values& b) { return {hn::Sub(a.re, b.im), hn::Add(a.im, b.re)}; }
HWY_INLINE Values minus_i_times(const Values& a, const Values& b) { return {hn::Add(a.re, b.im), hn::Sub(a.im, b.re)}; }
HWY_INLINE Values plus_scaled(const Values& a, double scale, const Values& b) {
  return {hn::MulAdd(hn::Set(Tag(), scale), b.re, a.re), hn::MulAdd(hn::Set(Tag(), scale), b.im, a.im)};
}
HWY_INLINE Values times(const Values& a, const Values& b) {
  return {hn::NegMulAdd(a.im, b.im, hn::Mul(a.re, b.re)), hn::MulAdd(a.im, b.re, hn::Mul(a.re, b.im))};
}

// a + b x becomes its values at x = w and at x = -w.
HWY_INLINE void halve(Values& a, Values& b, const Values& w) {
  const Reals two = hn::Set(Tag(), 2);
  const Values sum{hn::NegMulAdd(w.im, b.im, hn::MulAdd(w.re, b.re, a.re)),
                   hn::MulAdd(w.im, b.re, hn::MulAdd(w.re, b.im, a.im))};
  b = {hn::MulSub(two, a.re, sum.re), hn::MulSub(two, a.im, sum.im)};
  a = sum;
}

// Undoes that, but for a factor of 2.
HWY_INLINE void unite(Values& a, Values& b, const Values& w) {
  const Values gap = minus(a, b);
  a = plus(a, b);
  b = {hn::MulAdd(gap.im, w.im, hn::Mul(gap.re, w.re)), hn::NegMulAdd(gap.re, w.im, hn::Mul(gap.im, w.re))};
}

// Exchanges the lanes of `a` whose number has this bit with those of `b` that lack it.
template <int bit, class Vector>
HWY_INLINE void exchange(Vector& a, Vector& b) {
  const hn::DFromV<Vector> tag;
  const Vector old = a;
  if constexpr (bit == lanes / 2) {
    a = hn::ConcatLowerLower(tag, b, old);
    b = hn::ConcatUpperUpper(tag, b, old);
  } else if constexpr (bit == 1) {
    a = hn::InterleaveEven(tag, old, b);
    b = hn::InterleaveOdd(tag, old, b);
  } else {
    a = hn::InterleaveEvenBlocks(tag, old, b);
    b = hn::InterleaveOddBlocks(tag, old, b);
  }
}

template <int bit>
HWY_INLINE void halve_lanes(Values& a, Values& b, const double* roots) {
  if constexpr (bit > 0) {
    exchange<bit>(a.re, b.re);
    exchange<bit>(a.im, b.im);
    halve(a, b, load(roots));
    halve_lanes<bit / 2>(a, b, roots + stride);
  }
}

template <int bit>
HWY_INLINE void unite_lanes(Values& a, Values& b, const double* roots) {
  if constexpr (bit > 0) {
    unite_lanes<bit / 2>(a, b, roots + stride);
    unite(a, b, load(roots));
    exchange<bit>(a.re, b.re);
    exchange<bit>(a.im, b.im);
  }
}

// Lists the roots in the order in which halve_lanes meets them. `a` and `b` hold the places of their own lanes.
template <int bit>
void add_lane_roots(TransformPlan& plan, std::ptrdiff_t node, Reals a, Reals b) {
  if constexpr (bit > 0) {
    exchange<bit>(a, b);
    HWY_ALIGN double places[lanes];
    hn::Store(a, Tag(), places);
    for (const auto part : {&Root::re, &Root::im}) {
      for (const double place : places)
        plan.lane_roots.push_back(plan.roots[node * lanes / bit + int(place) / (2 * bit)].*part);
    }
    add_lane_roots<bit / 2>(plan, node, a, b);
  }
}

void plan_lanes(TransformPlan& plan) {
  const std::ptrdiff_t pairs = std::ptrdiff_t{plan.blocks} * plan.block / stride;
  plan.lane_roots.reserve(pairs * lane_levels * stride);
  for (std::ptrdiff_t node = pairs; node < 2 * pairs; ++node)
    add_lane_roots<lanes / 2>(plan, node, hn::Iota(Tag(), 0), hn::Iota(Tag(), lanes));
}

// Remainders that lie end to end, each of `size` doubles, and are the nodes from `node` on.
struct Remainders {
  std::ptrdiff_t node, count, size;

  Remainders parts(std::ptrdiff_t ways) const { return {node * ways, count * ways, size / ways}; }
};

template <bool is_forward>
void pass_in_two(const TransformPlan& plan, Remainders span, double* data) {
  for (std::ptrdiff_t node = span.node; node < span.node + span.count; ++node, data += span.size) {
    const Values w = spread(plan.roots[node]);
    for (double* at = data; at < data + span.size / 2; at += stride) {
      Values a = load(at), b = load(at + span.size / 2);
      is_forward ? halve(a, b, w) : unite(a, b, w);
      store(a, at);
      store(b, at + span.size / 2);
    }
  }
}

template <bool is_forward>
void pass_in_four(const TransformPlan& plan, Remainders span, double* data) {
  const std::ptrdiff_t quarter = span.size / 4;
  const Root* roots = plan.roots.data();
  for (std::ptrdiff_t node = span.node; node < span.node + span.count; ++node, data += span.size) {
    const Values w = spread(roots[node]), low = spread(roots[2 * node]), high = spread(roots[2 * node + 1]);
    for (double* at = data; at < data + quarter; at += stride) {
      Values a = load(at), b = load(at + quarter), c = load(at + 2 * quarter), d = load(at + 3 * quarter);
      if (is_forward) halve(a, c, w), halve(b, d, w), halve(a, b, low), halve(c, d, high);
      if (!is_forward) unite(a, b, low), unite(c, d, high), unite(a, c, w), unite(b, d, w);
      store(a, at);
      store(b, at + quarter);
      store(c, at + 2 * quarter);
      store(d, at + 3 * quarter);
    }
  }
}

// Of remainders that are two vectors long. Two go at once, since each is one long chain of dependent instructions.
template <bool is_square>
void multiply_pairs(const TransformPlan& plan, Remainders span, double* own, const double* other) {
  constexpr std::ptrdiff_t roots_a_pair = lane_levels * stride;
  const double* lane_roots =
      plan.lane_roots.data() + (span.node - std::ptrdiff_t{plan.blocks} * plan.block / stride) * roots_a_pair;
  const Root* roots = plan.roots.data() + span.node;
  for (std::ptrdiff_t pair = 0; pair < span.count; pair += 2) {
    const double *first = lane_roots + pair * roots_a_pair, *second = first + roots_a_pair;
    const auto values_of = [&](const double* at, Values(&v)[4]) HWY_ATTR __attribute__((always_inline)) {
      v[0] = load(at), v[1] = load(at + stride), v[2] = load(at + 2 * stride), v[3] = load(at + 3 * stride);
      halve(v[0], v[1], spread(roots[pair]));
      halve(v[2], v[3], spread(roots[pair + 1]));
      halve_lanes<lanes / 2>(v[0], v[1], first);
      halve_lanes<lanes / 2>(v[2], v[3], second);
    };
    double* at = own + 2 * pair * stride;
    Values v[4], others[4];
    values_of(at, v);
    if (!is_square) values_of(other + 2 * pair * stride, others);
    const Values(&by)[4] = is_square ? v : others;
    v[0] = times(v[0], by[0]), v[1] = times(v[1], by[1]), v[2] = times(v[2], by[2]), v[3] = times(v[3], by[3]);
    unite_lanes<lanes / 2>(v[0], v[1], first);
    unite_lanes<lanes / 2>(v[2], v[3], second);
    unite(v[0], v[1], spread(roots[pair]));
    unite(v[2], v[3], spread(roots[pair + 1]));
    store(v[0], at), store(v[1], at + stride), store(v[2], at + 2 * stride), store(v[3], at + 3 * stride);
  }
}

// Multiplies `own` by `other`, which may be the same, and spoils `other`.
void multiply_remainders(const TransformPlan& plan, Remainders span, double* own, double* other) {
  constexpr std::ptrdiff_t doubles_in_cache = 2048;
  if (span.size == 2 * stride)
    return (own == other ? multiply_pairs<true> : multiply_pairs<false>)(plan, span, own, other);
  if (span.count > 1 && span.count * span.size > doubles_in_cache && span.size >= doubles_in_cache / 4) {
    for (std::ptrdiff_t at = 0; at < span.count; ++at)
      multiply_remainders(plan, {span.node + at, 1, span.size}, own + at * span.size, other + at * span.size);
    return;
  }
  const bool is_odd = std::countr_zero(size_t(span.size / (2 * stride))) % 2 == 1;
  const auto forward = is_odd ? pass_in_two<true> : pass_in_four<true>;
  forward(plan, span, own);
  if (other != own) forward(plan, span, other);
  multiply_remainders(plan, span.parts(is_odd ? 2 : 4), own, other);
  (is_odd ? pass_in_two<false> : pass_in_four<false>)(plan, span, own);
}

// The digits fill at most half of the blocks. Roots j and -j share their products.
template <int blocks>
void reduce(const TransformPlan& plan, ConstDigitParts from, int digits, double* data) {
  constexpr int filled = (blocks + 1) / 2;
  const std::ptrdiff_t block = plan.block;
  Root roots[blocks];
  std::ranges::copy(plan.top_roots, roots);
  const Values zero{hn::Zero(Tag()), hn::Zero(Tag())};
  for (std::ptrdiff_t place = 0; place < block; place += lanes, data += stride) {
    Values pieces[filled], sum = zero;
    HWY_UNROLL(4)
    for (int piece = 0; piece < filled; ++piece) {
      const std::ptrdiff_t at = piece * block + place;
      pieces[piece] = at < digits ? Values{hn::LoadU(Tag(), from.re + at), hn::LoadU(Tag(), from.im + at)} : zero;
      sum = plus(sum, pieces[piece]);
    }
    store(sum, data);
    HWY_UNROLL(4)
    for (int j = 1; j <= blocks / 2; ++j) {
      Values even = pieces[0], odd = zero;
      HWY_UNROLL(4)
      for (int piece = 1; piece < filled; ++piece) {
        even = plus_scaled(even, roots[j * piece % blocks].re, pieces[piece]);
        odd = plus_scaled(odd, roots[j * piece % blocks].im, pieces[piece]);
      }
      store(plus_i_times(even, odd), data + 2 * block * j);
      if (2 * j != blocks) store(minus_i_times(even, odd), data + 2 * block * (blocks - j));
    }
  }
}

// Gives the furthest that a sum was from a whole number.
template <int blocks>
double recover(const TransformPlan& plan, const double* data, int digits, DigitParts sums) {
  const std::ptrdiff_t block = plan.block;
  Root roots[blocks];
  std::ranges::copy(plan.top_roots, roots);
  const Values zero{hn::Zero(Tag()), hn::Zero(Tag())};
  const Reals scale = hn::Set(Tag(), 1.0 / double(blocks * block));
  Reals worst = zero.re;
  for (std::ptrdiff_t place = 0; place < block; place += lanes, data += stride) {
    Values evens[blocks / 2 + 1], odds[blocks / 2 + 1];
    HWY_UNROLL(4)
    for (int j = 0; j <= blocks / 2; ++j) {
      const Values own = load(data + 2 * block * j), opposite = load(data + 2 * block * ((blocks - j) % blocks));
      evens[j] = 2 * j % blocks == 0 ? own : plus(own, opposite);
      odds[j] = minus(own, opposite);
    }
    HWY_UNROLL(4)
    for (int piece = 0; piece < (blocks + 1) / 2; ++piece) {
      const std::ptrdiff_t at = piece * block + place;
      if (at >= digits) continue;
      Values even = evens[0], odd = zero;
      HWY_UNROLL(4)
      for (int j = 1; j <= blocks / 2; ++j) {
        even = plus_scaled(even, roots[j * piece % blocks].re, evens[j]);
        if (piece > 0 && 2 * j != blocks) odd = plus_scaled(odd, roots[j * piece % blocks].im, odds[j]);
      }
      const Values sum = piece > 0 ? minus_i_times(even, odd) : even;
      const Values near{hn::Mul(sum.re, scale), hn::Mul(sum.im, scale)}, whole{hn::Round(near.re), hn::Round(near.im)};
      worst = hn::Max(worst, hn::Max(hn::AbsDiff(near.re, whole.re), hn::AbsDiff(near.im, whole.im)));
      hn::StoreU(whole.re, Tag(), sums.re + at);
      hn::StoreU(whole.im, Tag(), sums.im + at);
    }
  }
  return hn::ReduceMax(Tag(), worst);
}

double multiply_by_plan(const TransformPlan& plan, ConstDigitParts a, ConstDigitParts b, int digits, DigitParts sums,
                        double* work) {
  constexpr std::array reducers{reduce<4>, reduce<5>, reduce<6>, reduce<7>};
  constexpr std::array recoverers{recover<4>, recover<5>, recover<6>, recover<7>};
  const Remainders all{plan.blocks, plan.blocks, std::ptrdiff_t{2} * plan.block};
  double* other = a.re == b.re ? work : work + all.count * all.size;
  reducers[plan.blocks - 4](plan, a, digits, work);
  if (other != work) reducers[plan.blocks - 4](plan, b, digits, other);
  multiply_remainders(plan, all, work, other);
  return recoverers[plan.blocks - 4](plan, work, digits, sums);
}

}  // namespace
}  // namespace fieldscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldscope {
namespace {

// NOLINTBEGIN(readability-identifier-naming)
HWY_EXPORT(plan_lanes);
HWY_EXPORT(multiply_by_plan);
// NOLINTEND(readability-identifier-naming)

// From the first eighth of the circle, where the angle's own rounding is least.
std::vector<Complex<double>> roots_of_unity(int count) {
  std::vector<Complex<double>> roots(count);
  for (int at = 0; at <= count / 8; ++at) {
    const double angle = 2 * std::numbers::pi * at / count;
    roots[at] = {std::cos(angle), std::sin(angle)};
    roots[count / 4 - at] = {roots[at].im, roots[at].re};
  }
  for (int at = count / 4; at < count; ++at) roots[at] = {-roots[at - count / 4].im, roots[at - count / 4].re};
  return roots;
}

TransformPlan make_plan(int blocks, int block) {
  const int length = blocks * block;
  const std::vector<Complex<double>> circle = roots_of_unity(length);
  TransformPlan plan{blocks, block, {}, std::vector<Complex<double>>(length), {}};
  std::vector<int> angles(length);  // Of each node's w, in steps round the circle.
  for (int node = blocks; node < length; ++node) {
    angles[node] = node < 2 * blocks ? (node - blocks) * block : (angles[node / 2] + node % 2 * length) / 2;
    if (node < 2 * blocks) plan.top_roots.push_back(circle[angles[node]]);
    plan.roots[node] = circle[angles[node] / 2];
  }
  HWY_DYNAMIC_DISPATCH(plan_lanes)(plan);
  return plan;
}

}  // namespace

bool DigitTransform::multiply(ConstDigitParts a, ConstDigitParts b, int digits, DigitParts sums) {
  if (std::exchange(planned_digits_, digits) != digits) {
    constexpr int shortest_block = 32;  // Two pairs of the widest vectors.
    int block = shortest_block;
    while (7 * block < 2 * digits) block *= 2;
    const int blocks = std::max(4, divide_up(2 * digits, block));
    const auto [found, is_new] = plans_.try_emplace(blocks * block);
    if (is_new) found->second = make_plan(blocks, block);
    plan_ = &found->second;
    work_.resize(std::max(work_.size(), size_t{4} * blocks * block));
  }
  // Errors are spread over all the sums, so for one to pass a half unseen, hundreds would have to miss this window.
  constexpr double trusted_error = 0.1875;
  return HWY_DYNAMIC_DISPATCH(multiply_by_plan)(*plan_, a, b, digits, sums, work_.data()) < trusted_error;
}

}  // namespace fieldscope
#endif
