#include "core/curve/parametric.h"

#include <algorithm>

#include "core/curve/pixel/particles.h"

namespace fieldscope {
namespace {

constexpr int deepest_split = 64;
// One piece of endless detail, as sin(1/t) has, must not starve those that follow.
constexpr int most_samples_a_piece = 100'000, least_samples_a_piece = 200;

// From -1 to 1. Even samples of a periodic curve could all fall in one place.
double unevenness(int number) { return scrambled(u32(number)) * 0x1p-31 - 1; }

}  // namespace

CurveSampler::Sample CurveSampler::sample_between(const Sample& a, const Sample& b) {
  const double t = a.t + (b.t - a.t) * (0.5 + 0.08 * unevenness(++samples_));
  return {t, (*curve_)(t)};
}

void CurveSampler::follow(const Sample& a, const Sample& middle, const Sample& b, int depth, PathClipper& pen) {
  const Sample early = sample_between(a, middle), late = sample_between(middle, b);
  const std::array places{a.place, early.place, middle.place, late.place, b.place};
  const auto defined = std::ranges::count_if(places, is_finite);
  if (defined == 0) return pen.lift();
  const bool is_last =
      depth == deepest_split || !(a.t < early.t && early.t < middle.t && middle.t < late.t && late.t < b.t);
  if (defined == std::ssize(places)) {
    // A sample is compared with where even motion would put it, which also shows up a jump along the chord.
    double stray = 0, extent = 0;
    for (const Sample& inner : {early, middle, late}) {
      const double share = b.t > a.t ? (inner.t - a.t) / (b.t - a.t) : 0;
      stray = std::max(stray, length_of(inner.place - (a.place + (b.place - a.place) * share)));
      extent = std::max(extent, length_of(inner.place - a.place));
    }
    if (pen.misses(places, 2 * stray)) return pen.lift();
    if (stray < chord_tolerance || (is_last && extent + length_of(b.place - a.place) < 1)) {
      if (!pen.is_at(a.place)) pen.line_to(a.place);
      return pen.line_to(b.place);
    }
  }
  if (is_last || stop_.stop_requested()) return pen.lift();
  if (samples_ >= end_of_allowance_) {
    has_run_out_ = true;
    return pen.lift();
  }
  follow(a, early, middle, depth + 1, pen);
  follow(middle, late, b, depth + 1, pen);
}

void CurveSampler::draw(const Curve& curve, double from, double to, Paths& paths, int pieces) {
  if (!(from < to) || !std::isfinite(to - from)) return;
  curve_ = &curve;
  PathClipper pen(size_, paths);
  Sample last{from, curve(from)};
  for (int piece = 1; piece <= pieces && !stop_.stop_requested(); ++piece) {
    if (samples_ >= max_samples) {
      has_run_out_ = true;
      return;
    }
    const int spare = max_samples - samples_ - least_samples_a_piece * (pieces - piece);
    end_of_allowance_ = samples_ + std::clamp(spare, least_samples_a_piece, most_samples_a_piece);
    const double t = piece == pieces ? to : from + (to - from) * ((piece + 0.3 * unevenness(-piece)) / pieces);
    const Sample next{t, curve(t)};
    follow(last, sample_between(last, next), next, 0, pen);
    last = next;
  }
}

}  // namespace fieldscope
