// Every kind of layer, and the axes, under a view that is turned, stretched and mirrored.
#include <cmath>
#include <complex>
#include <numbers>

#include "core/base/error.h"
#include "core/overlay/grid.h"
#include "support/backend_test.h"

namespace fieldscope::transform_test {
namespace {

using Point = std::complex<double>;

constexpr Size size{96, 64};
const ViewTransform shear{1.5, 0, 0.75, -0.5};

View skewed(double degrees) { return {DecimalComplex::parse("-0.5+0.1i"), Decimal::parse("3"), {}, degrees, shear}; }

Point point_of(double degrees, double column, double row) {
  const Point turned = Point(column - size.width / 2.0, size.height / 2.0 - row) *
                       std::polar(3.0 / size.height, degrees * std::numbers::pi / 180);
  return {-0.5 + 1.5 * turned.real() + 0.75 * turned.imag(), 0.1 - 0.5 * turned.imag()};
}

FS_BACKEND_SUITE(Transformed);

TEST_P(Transformed, LayersShowThePointsThatTheViewNames) {
  for (const double degrees : {0.0, 33.0}) {
    const auto values = [&](const Layer& layer) { return render_values({{layer}, {}, skewed(degrees)}, size); };
    const auto field = values({FieldLayer{"x+10y"}});
    const auto line = values({PlotLayer{"y = 0.3x+0.0123"}});
    const auto disc = values({FractalLayer{.formula = "z^2", .iterations = 50}});
    for (int index = 0; index < std::ssize(field); ++index) {
      const int column = index % size.width, row = index / size.width;
      const Point middle = point_of(degrees, column + 0.5, row + 0.5);
      ASSERT_NEAR(field[index], middle.real() + 10 * middle.imag(), 1e-4);
      ASSERT_TRUE((disc[index] < 0) == (std::abs(middle) < 1) || std::abs(std::abs(middle) - 1) < 1e-5);
      int corners_above = 0;
      for (const int corner : {0, 1, 2, 3}) {
        const int right = corner % 2, down = corner / 2;
        const Point point = point_of(degrees, column + right, row + down);
        corners_above += point.imag() > 0.3 * point.real() + 0.0123 ? 1 : 0;
      }
      ASSERT_EQ(line[index], corners_above % 4 != 0 ? 1 : 0) << column << ", " << row;
    }
  }
}

TEST(ViewTransform, LabelsLieOnTheLinesThatTheyName) {
  const Size picture{800, 600};
  Font font(1);
  for (View view : {skewed(0), skewed(33)}) {
    view.center = DecimalComplex::parse("40,-25");
    const Axes axes = make_axes(view, picture, 1);
    EXPECT_FALSE(Grid(axes, view, picture, 1).kernel({}).upright);
    const std::vector<PlacedLabel> labels = place_labels(axes, picture, 1, font, {});
    EXPECT_GT(labels.size(), 8U);
    for (const auto& [box, text] : labels) {
      const DecimalComplex point = point_at(view, picture, {box.x + box.width / 2.0, box.y + box.height / 2.0});
      EXPECT_NEAR((text[0] == 'x' ? point.re : point.im).to_double(), Decimal::parse(text.substr(3)).to_double(), 0.01);
    }
  }
}

TEST(ViewTransform, AFlightBetweenMirrorImagesIsNeverFlat) {
  View plain = skewed(0);
  plain.transform = {};
  for (int step = 0; step <= 12; ++step) EXPECT_NO_THROW(validate(flight_view(plain, skewed(0), step / 12.0)));
  plain.transform = {1, 2, 2, 4};
  EXPECT_THROW(validate(plain), BadInput);
}

}  // namespace
}  // namespace fieldscope::transform_test
