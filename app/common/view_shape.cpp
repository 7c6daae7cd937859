#include "app/common/view_shape.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/math/big_float.h"

namespace fieldscope {
namespace {

constexpr long bits = 64, extent_digits = 12;

}  // namespace

bool has_edges(const View& view) { return view.rotation_degrees == 0 && view.transform == View().transform; }

ViewEdges edges_of(const View& view, Size size, int digits_past_pixel) {
  const DecimalComplex first = point_at(view, size, {0, 0}, digits_past_pixel);
  const DecimalComplex last = point_at(view, size, far_corner_of(size), digits_past_pixel);
  return {first.re, last.re, last.im, first.im};
}

View stretched(const View& view, Size size, PixelPoint anchor, glm::dvec2 factors) {
  const BigFloat height(view.span, bits);
  const BigFloat width = view.width ? BigFloat(*view.width, bits) : height * (double(size.width) / size.height);
  View result = view;
  result.width = (width * (1 / factors.x)).to_decimal(extent_digits);
  result.span = (height * (1 / factors.y)).to_decimal(extent_digits);
  try {
    validate(result);
  } catch (const BadInput&) {
    return view;
  }
  return panned(result, size, (anchor - middle_of(size)) * (1.0 - factors));
}

View squared(View view, Size size) {
  if (!view.width) return view;
  view.span = (BigFloat(*view.width, bits) * (double(size.height) / size.width)).to_decimal(extent_digits);
  view.width.reset();
  validate(view);
  return view;
}

Decimal exact_sum(const Decimal& one, const Decimal& other) {
  if (one.sign() == 0 || other.sign() == 0) return one.sign() == 0 ? other : one;
  const double decades_apart = std::abs(log2_of(one) - log2_of(other)) * std::log10(2.0);
  const long digits =
      std::lround(decades_apart) + static_cast<long>(std::max(one.text().size(), other.text().size())) + 3;
  // Twice the digits, since the first may cancel.
  const long precision = 8 * digits + bits;
  return (BigFloat(one, precision) + BigFloat(other, precision)).to_decimal(digits);
}

Decimal negated(const Decimal& number) {
  return Decimal::parse(number.sign() < 0 ? number.text().substr(1) : "-" + number.text());
}

}  // namespace fieldscope
