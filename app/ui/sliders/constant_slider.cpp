#include "app/ui/sliders/constant_slider.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "app/common/typed_values.h"
#include "app/common/view_shape.h"
#include "app/ui/sliders/complex_pad.h"
#include "app/ui/widgets.h"
#include "core/math/big_float.h"

namespace fieldscope {
namespace {

Decimal times_ten_to(double number, long exponent) {
  return Decimal::parse(std::format("{:.6f}e{}", number, exponent));
}

}  // namespace

ConstantSlider::Reach ConstantSlider::reach_at(double octaves) {
  const double decades = (1 - std::max(octaves, 0.0)) * std::log10(2.0) - 1e-6;
  const auto exponent = static_cast<long>(std::floor(decades));
  const double mantissa = std::pow(10, decades - double(exponent));
  return mantissa > 5 ? Reach{1, exponent + 1} : Reach{mantissa > 2 ? 5 : 2, exponent};
}

// The middle moves to c at a new zoom, and when c has been left at the edge.
void ConstantSlider::follow(const DecimalComplex& c, Reach reach) {
  const bool is_whole = reach == Reach();
  const bool is_new = std::exchange(reach_, reach) != reach;
  if (is_new) middle_ = is_whole ? DecimalComplex() : c;
  if (is_new || c != seen_) {
    const auto offset = [&](const Decimal& part, const Decimal& middle) {
      return (BigFloat(exact_sum(part, negated(middle)), 64) / BigFloat(times_ten_to(1, reach.exponent), 64))
          .to_double();
    };
    offset_ = {offset(c.re, middle_.re), offset(c.im, middle_.im)};
    seen_ = c;
  }
  const bool is_at_edge = std::max(std::abs(offset_.x), std::abs(offset_.y)) > 0.99 * reach.digit;
  if (is_whole || !is_at_edge || ImGui::IsAnyItemActive()) return;
  middle_ = c;
  offset_ = {};
}

void ConstantSlider::draw(DecimalComplex& c, double octaves, ExactBoxes& boxes) {
  ImGui::PushID("constant");
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted("c =");
  tooltip("The map's constant, with any number of digits");
  ImGui::SameLine();
  boxes.draw("c", c.text(), full_width(), [&](const std::string& text) {
    refuse_if_doubtful(doubt_about_comma(text, fractal_radius));
    c = evaluate_complex(text);
  });
  follow(c, reach_at(octaves));
  const std::string reach = times_ten_to(reach_.digit, reach_.exponent).text();
  const PadMove move =
      complex_pad(offset_, -reach_.digit, reach_.digit,
                  reach_ == Reach() ? "From -2 to 2; finer as you zoom" : "Within " + reach + " at this zoom");
  if (move.re) c.re = exact_sum(middle_.re, times_ten_to(*move.re, reach_.exponent));
  if (move.im) c.im = exact_sum(middle_.im, times_ten_to(*move.im, reach_.exponent));
  ImGui::PopID();
}

}  // namespace fieldscope
