// What it takes to describe a struct's keys, once, for scene files, sliders and tracks.
//
// A description unpacks its whole struct, so that a new member does not compile until it has a key. It calls `field`
// with each key, its member, and optionally a rule: Limits, or a function from the text to the value.
#pragma once

#include <optional>
#include <string>

#include "core/formula/formula.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct SliderRange {
  double low, high;
  bool is_logarithmic = false;
};

struct Limits {
  double lowest = -1e300, highest = 1e300;
  std::optional<SliderRange> slider;  // A key that has one also changes smoothly between keyframes.
};

constexpr SliderRange linear_slider(double low, double high) { return {low, high}; }
constexpr SliderRange logarithmic_slider(double low, double high) { return {low, high, true}; }

// The rule of a key that files leave out while its value is empty or the default.
struct Rare {};

// These rules throw BadInput.
std::string palette_name(const std::string& text);
std::string figure_text(const std::string& text);
std::string checked_formula(const std::string& text, Dialect dialect, std::string_view start = {});
template <Dialect dialect>
std::string formula_in(const std::string& text) {
  return checked_formula(text, dialect);
}

void describe(auto& field, FieldLayer::Range& range) {
  auto& [low, high] = range;
  field("low", low);
  field("high", high);
}

}  // namespace fieldscope
