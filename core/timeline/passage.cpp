#include "core/timeline/passage.h"

#include <cmath>

#include "core/timeline/easing.h"

namespace fieldscope {

Passage passage_at(std::span<const Keyframe> keys, double time, bool wraps) {
  const auto leg = [&](size_t from) { return Leg{from, keys[from + 1].time - keys[from].time, keys[from].easing}; };
  const size_t last = keys.size() - 2;
  const size_t from =
      std::min(size_t(std::ranges::upper_bound(keys, time, {}, &Keyframe::time) - keys.begin()) - 1, last);
  Passage passage{leg(from), (time - keys[from].time) / leg(from).seconds};
  if (from > 0 || wraps) passage.before = leg(from > 0 ? from - 1 : last);
  if (from < last || wraps) passage.after = leg(from < last ? from + 1 : 0);
  return passage;
}

Junction junction(const std::optional<Leg>& in, double log2_in, const std::optional<Leg>& out, double log2_out) {
  if (!in || !out) return {};
  if (in->easing != Easing::smooth) return {.of_in = end_speeds(in->easing).last};
  if (out->easing != Easing::smooth) return {.of_out = end_speeds(out->easing).first};
  if (std::isinf(log2_in) || std::isinf(log2_out)) return {};
  const double octaves_faster = log2_in - log2_out + std::log2(out->seconds / in->seconds);
  return {1 / (1 + std::exp2(octaves_faster)), 1 / (1 + std::exp2(-octaves_faster))};
}

Hermite::Hermite(double share)
    : rise(eased_share(Easing::smooth, share)),
      first(share * (1 - share) * (1 - share)),
      last(share * share * (share - 1)) {}

std::array<double, 3> weights_of(const Passage& passage, const std::array<double, 3>& log2_lengths) {
  const auto& [leg, share, before, after] = passage;
  if (leg.easing != Easing::smooth) return {0, eased_share(leg.easing, share), 0};
  const Junction start = junction(before, log2_lengths[0], leg, log2_lengths[1]);
  const Junction end = junction(leg, log2_lengths[1], after, log2_lengths[2]);
  const Hermite cubic(share);
  return {before ? cubic.first * start.of_in * leg.seconds / before->seconds : 0,
          cubic.rise + cubic.first * start.of_out + cubic.last * end.of_in,
          after ? cubic.last * end.of_out * leg.seconds / after->seconds : 0};
}

double real_at(const Passage& passage, const std::function<double(size_t)>& value) {
  const auto across = [&](const std::optional<Leg>& leg) { return leg ? value(leg->from + 1) - value(leg->from) : 0; };
  const std::array steps{across(passage.before), across(passage.leg), across(passage.after)};
  std::array<double, 3> log2_lengths{};
  std::ranges::transform(steps, log2_lengths.begin(), [](double step) { return std::log2(std::abs(step)); });
  const std::array<double, 3> weights = weights_of(passage, log2_lengths);
  return value(passage.leg.from) + (weights[0] * steps[0] + weights[1] * steps[1] + weights[2] * steps[2]);
}

}  // namespace fieldscope
