#include "core/timeline/keyframes.h"

#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/math/big_float.h"
#include "core/timeline/fade.h"
#include "core/timeline/view_path.h"

namespace fieldscope {
namespace {

DecimalComplex number_between(std::span<const Keyframe> keys, const Passage& passage, int least_digits) {
  constexpr long extra_digits = 12;
  constexpr std::array parts{&DecimalComplex::re, &DecimalComplex::im};
  const auto key = [&](size_t index) -> const DecimalComplex& { return std::get<DecimalComplex>(keys[index].value); };
  const bool is_smooth = passage.leg.easing == Easing::smooth;
  const std::array<std::optional<Leg>, 3> legs{is_smooth ? passage.before : std::nullopt, passage.leg,
                                               is_smooth ? passage.after : std::nullopt};
  std::array<long, 2> digits{least_digits, least_digits};
  std::array<std::vector<BigFloat>, 2> steps;
  for (size_t part = 0; part < parts.size(); ++part) {
    const auto end = [&](const Leg& leg, size_t which) -> const Decimal& { return key(leg.from + which).*parts[part]; };
    for (const std::optional<Leg>& leg : legs) {
      const size_t longest = leg ? std::max(end(*leg, 0).text().size(), end(*leg, 1).text().size()) : 0;
      digits[part] = std::max(digits[part], static_cast<long>(longest) + extra_digits);
    }
    const long bits = 4 * digits[part];
    for (const std::optional<Leg>& leg : legs)
      steps[part].push_back(leg ? BigFloat(end(*leg, 1), bits) - BigFloat(end(*leg, 0), bits) : BigFloat(0.0, bits));
  }
  std::array<double, 3> log2_lengths{};
  for (size_t leg = 0; leg < legs.size(); ++leg)
    log2_lengths[leg] = (steps[0][leg] * steps[0][leg] + steps[1][leg] * steps[1][leg]).log2_magnitude() / 2;

  const std::array<double, 3> weights = weights_of(passage, log2_lengths);
  DecimalComplex number = key(passage.leg.from);
  for (size_t part = 0; part < parts.size(); ++part) {
    const BigFloat gone = steps[part][0] * weights[0] + steps[part][1] * weights[1] + steps[part][2] * weights[2];
    if (Decimal& value = number.*parts[part]; mpfr_zero_p(gone.get()) == 0)
      value = (BigFloat(value, gone.bits()) + gone).to_decimal(digits[part]);
  }
  return number;
}

// Scale changes evenly only by ratios.
DecimalComplex extent_between(std::span<const Keyframe> keys, const Passage& passage) {
  constexpr long digits = 15;
  const auto level = [&](size_t index) { return log2_of(std::get<DecimalComplex>(keys[index].value).re); };
  return {two_to_the(real_at(passage, level)).to_decimal(digits), {}};
}

}  // namespace

KeyValue value_at(const Track& track, const Timeline& timeline, double time, int least_digits) {
  const std::vector<Keyframe>& keys = track.keys;
  if (time <= keys.front().time) return keys.front().value;
  if (time >= keys.back().time) return keys.back().value;
  const bool wraps =
      timeline.repeat == Repetition::loop && keys.front().time == 0 && keys.back().time == timeline.length();
  const Passage passage = passage_at(keys, time, wraps);
  const KeyValue& from = keys[passage.leg.from].value;
  if (passage.share == 0 || passage.leg.easing == Easing::hold) return from;
  if (std::holds_alternative<View>(from)) return view_at(keys, passage);
  if (const auto* colours = std::get_if<KeyColours>(&from)) {
    const double place = real_at(passage, [](size_t index) { return double(index); });
    const auto fade = track.path == ramp_path ? faded_ramp : faded;
    return fade(*colours, std::get<KeyColours>(keys[passage.leg.from + 1].value), place - double(passage.leg.from));
  }
  const bool is_extent = track.along.empty() && (track.path == "view.span" || track.path == "view.width");
  return is_extent ? extent_between(keys, passage) : number_between(keys, passage, least_digits);
}

bool moves(const Timeline& timeline) {
  return std::ranges::any_of(timeline.tracks, [](const Track& track) {
    return std::ranges::count(track.keys, track.keys[0].value, &Keyframe::value) < std::ssize(track.keys);
  });
}

double time_after(const Timeline& timeline, double elapsed) {
  const double length = timeline.length();
  if (timeline.repeat == Repetition::once || length <= 0) return std::min(elapsed, length);
  if (timeline.repeat == Repetition::loop) return std::fmod(elapsed, length);
  return length - std::abs(length - std::fmod(elapsed, 2 * length));
}

Keyframe* key_at(Track& track, double time) {
  const auto found = std::ranges::find_if(
      track.keys, [&](const Keyframe& key) { return std::abs(key.time - time) < Timeline::least_gap; });
  return found != track.keys.end() ? &*found : nullptr;
}

void set_key(Track& track, double time, KeyValue value) {
  std::vector<Keyframe>& keys = track.keys;
  if (Keyframe* key = key_at(track, time)) {
    key->value = std::move(value);
    return;
  }
  if (keys.size() >= Track::max_keys) throw BadInput(std::format("a track may have at most {} keys", Track::max_keys));
  const auto next = std::ranges::upper_bound(keys, time, {}, &Keyframe::time);
  keys.insert(next, {time, std::move(value), next == keys.begin() ? Easing::smooth : std::prev(next)->easing});
}

void move_key(Track& track, double from, double to) {
  Keyframe* key = key_at(track, from);
  if (const Keyframe* other = key_at(track, to); other != nullptr && other != key)
    throw BadInput(std::format("the track has a key at {} s already", to));
  if (key != nullptr) key->time = to;
  std::ranges::sort(track.keys, {}, &Keyframe::time);
}

}  // namespace fieldscope
