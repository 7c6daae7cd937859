#include "core/export/page/page_slider.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"
#include "core/escape/iterated_map.h"
#include "core/export/page/markup.h"
#include "core/files/scene_numbers.h"
#include "core/scene/layers.h"
#include "core/typeset/reading.h"

namespace fieldscope {
namespace {

// Where a slider is, and where it can go.
struct Travel {
  std::string name;
  double value;
  SliderRange range;
  double step = 0;
};

Decimal with_digits(double value, int digits) { return Decimal::parse(std::format("{:.{}g}", value + 0.0, digits)); }
// Without the rounding of the arithmetic that made it.
Decimal tidied(double value) { return with_digits(value, 14); }

std::optional<Travel> travel_of(LessonStep step, const LessonSlider& slider) {
  constexpr double most_stepped = 50, usual_iterations = 1000;
  const FractalLayer* fractal = drawn_fractal(step.scene);
  switch (slider.kind) {
    case LessonSlider::Kind::formula:
    case LessonSlider::Kind::budget: break;
    case LessonSlider::Kind::parameter:
      for (const Parameter& letter : step.scene.parameters) {
        if (letter.name != slider.name) continue;
        const std::string name = (letter.imaginary ? "Real part of " : "") + latex_html(name_in_latex(letter.name));
        return Travel{name, letter.value.to_double(), {letter.low, letter.high}, letter.step};
      }
      break;
    case LessonSlider::Kind::c:
      if (fractal == nullptr || fractal->plane != Plane::julia) break;
      return Travel{"Real part of " + latex_html("c"), fractal->c.re.to_double(), {-2, 2}};
    case LessonSlider::Kind::iterations:
      if (fractal == nullptr) break;
      if (step.stepped_limit) return Travel{"Iterations", double(*step.stepped_limit), {0, most_stepped}, 1};
      // Each frame is drawn, so the range ends far short of the window's.
      if (!fractal->iterations) break;
      return Travel{"Iterations", double(*fractal->iterations),
                    logarithmic_slider(1, std::max<double>(*fractal->iterations, usual_iterations)), 1};
    case LessonSlider::Kind::key:
      const std::optional<SceneNumber> number = find_number(step.scene, slider.name);
      if (!number || !number->get() || !number->limits.slider) break;
      const std::string name = replaced(slider.name.substr(slider.name.rfind('.') + 1), "_", " ");
      const bool is_count = std::holds_alternative<int*>(number->member) ||
                            std::holds_alternative<u32*>(number->member) ||
                            std::holds_alternative<std::optional<u64>*>(number->member);
      SliderRange range = *number->limits.slider;
      range.low = std::max(range.low, number->limits.lowest);
      range.high = std::min(range.high, number->limits.highest);
      return Travel{(number->is_complex() ? "Real part of " : "") + escaped_html(name), number->get()->re.to_double(),
                    range, is_count ? 1.0 : 0.0};
  }
  return std::nullopt;
}

// The least of 1, 2 and 5 times a power of ten that is no less.
double round_step_above(double least) {
  const double unit = std::pow(10.0, std::floor(std::log10(least))), share = least / unit * (1 - 1e-9);
  return unit * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

std::vector<double> values_along(const Travel& travel, size_t most) {
  constexpr double rounding = 1e-9;  // 0.3 / 0.1 is just under 3.
  const auto [low, high, is_logarithmic] = travel.range;
  const auto gaps = double(most - 1);
  if (!(high > low) || !std::isnormal((high - low) / gaps)) return {};
  std::vector<double> values;
  if (is_logarithmic) {
    for (size_t at = 0; at < most; ++at) {
      const double value =
          std::clamp(with_digits(low * std::pow(high / low, double(at) / gaps), 2).to_double(), low, high);
      values.push_back(travel.step > 0 ? std::round(value) : value);
    }
    return values;
  }
  const double least = (high - low) / gaps;
  const double gap =
      travel.step > 0 ? travel.step * round_step_above(std::max(least / travel.step, 1.0)) : round_step_above(least);
  const double first = std::ceil(low / gap - rounding);
  for (size_t at = 0; at < most && first + double(at) <= high / gap + rounding; ++at)
    values.push_back(tidied((first + double(at)) * gap).to_double());
  // Of a count, the first matters most.
  if (!(travel.step > 0)) return values;
  if (const double lowest = travel.step * std::ceil(low / travel.step - rounding); lowest <= high)
    values.push_back(tidied(lowest).to_double());
  return values;
}

}  // namespace

std::optional<PageSlider> page_slider_of(const LessonStep& step, size_t most_values) {
  for (const LessonSlider& slider : step.sliders) {
    const std::optional<Travel> travel = travel_of(step, slider);
    if (!travel || !std::isfinite(travel->value)) continue;
    std::vector<double> values = values_along(*travel, most_values);
    values.push_back(travel->value);
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    const auto own = static_cast<size_t>(std::ranges::find(values, travel->value) - values.begin());
    if (values.size() > 1) return PageSlider{slider, travel->name, values, own};
  }
  return std::nullopt;
}

Scene scene_of_step(const LessonStep& step) {
  Scene scene = step.scene;
  if (FractalLayer* fractal = drawn_fractal(scene); fractal != nullptr && step.stepped_limit) {
    const IteratedMap map(*fractal, scene.parameters);
    stop_after(*step.stepped_limit, *fractal, &map);
  }
  return scene;
}

Scene scene_of_step(LessonStep step, const PageSlider& slider, size_t index) {
  if (index == slider.own) return scene_of_step(step);  // With all its digits.
  const double value = slider.values.at(index);
  FractalLayer* fractal = drawn_fractal(step.scene);
  switch (slider.slider.kind) {
    case LessonSlider::Kind::formula:
    case LessonSlider::Kind::budget: break;
    case LessonSlider::Kind::parameter:
      std::ranges::find(step.scene.parameters, slider.slider.name, &Parameter::name)->value = tidied(value);
      break;
    case LessonSlider::Kind::c: fractal->c.re = tidied(value); break;
    case LessonSlider::Kind::iterations:
      fractal->iterations = static_cast<u64>(value);
      if (step.stepped_limit) step.stepped_limit = static_cast<u32>(value);
      break;
    case LessonSlider::Kind::key:
      if (const std::optional<SceneNumber> number = find_number(step.scene, slider.slider.name))
        number->set({tidied(value), number->get().value_or(DecimalComplex()).im});
      break;
  }
  return scene_of_step(step);
}

}  // namespace fieldscope
