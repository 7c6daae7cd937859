#include "core/scene/view_part.h"

#include <algorithm>

#include "core/math/big_float.h"

namespace fieldscope {

View view_of_part(const View& view, Size size, PixelPoint middle, double width, double height) {
  constexpr int digits_past_pixel = 12;
  constexpr long bits = 128, digits = 24;
  const auto share = [](const Decimal& extent, double part, int whole) {
    return part == whole ? extent : (BigFloat(extent, bits) * part / BigFloat(whole, bits)).to_decimal(digits);
  };
  View part = view;
  if (middle != middle_of(size)) part.center = point_at(view, size, middle, digits_past_pixel);
  part.span = share(view.span, height, size.height);
  if (view.width) part.width = share(*view.width, width, size.width);
  return part;
}

double enlargement(Size from, Size to) {
  return std::min(double(to.width) / from.width, double(to.height) / from.height);
}

View reframed(const View& view, Size from, Size to) {
  const double width = std::max<double>(from.width, double(from.height) * to.width / to.height);
  const double height = std::max<double>(from.height, double(from.width) * to.height / to.width);
  return view_of_part(view, from, middle_of(from), width, height);
}

}  // namespace fieldscope
