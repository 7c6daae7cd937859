// Which part of the plane a picture shows, and the exact arithmetic of moving it.
#pragma once

#include <optional>

#include "core/math/decimal.h"
#include "core/scene/vectors.h"

namespace fieldscope {

struct Size {
  int width = 0, height = 0;

  size_t pixels() const { return static_cast<size_t>(width) * height; }
  bool operator==(const Size&) const = default;
};

struct Box {
  int x, y, width, height;

  bool overlaps(const Box& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
  }
  bool operator==(const Box&) const = default;
  bool lies_within(Size size) const { return x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height; }
};

// A place in a picture, in pixels from its top left corner: the first pixel's centre is (0.5, 0.5).
using PixelPoint = glm::dvec2;

inline PixelPoint far_corner_of(Size size) { return {size.width, size.height}; }
inline PixelPoint middle_of(Size size) { return far_corner_of(size) / 2.0; }

// Stretches, shears or reflects offsets from a view's centre.
using ViewTransform = glm::dmat2;

// Lengthens by `factor` along the direction `degrees`, and shortens as much across it.
ViewTransform stretch_along(double degrees, double factor);

// `transform` after a reflection in the x axis.
ViewTransform upside_down(const ViewTransform& transform);

struct View {
  static constexpr int min_span_exponent = -100'000;
  static constexpr int max_span_exponent = 300;
  static constexpr double max_stretch = 1e12;  // Bounds both the transform's factors and their ratio.

  DecimalComplex center;
  Decimal span = Decimal::parse("2.4");  // The picture's height in the plane.
  std::optional<Decimal> width;          // Its width, where pixels need not be square.
  double rotation_degrees = 0;
  ViewTransform transform;  // Acts after the rotation, so that turning the view turns the picture rigidly.

  bool operator==(const View&) const = default;
};

// The linear part of the map from pixels to the plane: a step of one pixel is 2^exponent times `right` or `up`, whose
// entries are at most 1.
struct PixelAxes {
  glm::dvec2 right, up;
  int exponent;

  // Takes an offset in the picture, with y downward, to one in the plane, in units of 2^exponent.
  glm::dmat2 to_plane() const { return {right, -up}; }
};

// Takes places in one picture to places in another.
struct PixelMap {
  glm::dmat2 linear;
  glm::dvec2 shift;

  PixelPoint operator()(PixelPoint place) const { return linear * place + shift; }
};

// Throws BadInput if the span, centre or transform is past the limits.
void validate(const View& view);

// Throws BadInput unless left < right and bottom < top.
View view_from_bounds(const Decimal& left, const Decimal& right, const Decimal& bottom, const Decimal& top);

PixelAxes pixel_axes(const View& view, Size size);

// log2 of a pixel's shorter side.
double log2_pixel_size(const View& view, Size size);

// Enough bits to tell apart points far closer than a pixel, anywhere in the view.
long precision_bits(const View& view, Size size);

// The point of the plane under `pixel`, rounded to `digits_past_pixel` decimal places finer than a pixel.
DecimalComplex point_at(const View& view, Size size, PixelPoint pixel, int digits_past_pixel = 1);

// Where a point of the plane is drawn. Far-off points give huge or infinite coordinates.
PixelPoint pixel_of(const View& view, Size size, const DecimalComplex& point);

PixelMap pixel_map(const View& from, Size from_size, const View& to, Size to_size);

PixelMap inverse(const PixelMap& map);

// The picture follows a drag, which is in pixels.
View panned(const View& view, Size size, glm::dvec2 drag);

// Magnifies by `factor`, keeping the point under `anchor` still. Stops at the limits of the span.
View zoomed(const View& view, Size size, PixelPoint anchor, double factor);

// The smallest view of the same shape that holds the box with these opposite corners.
View zoomed_to_box(const View& view, Size size, PixelPoint corner, PixelPoint opposite);

// The view a share `t` of the way along a smooth flight: out until both ends fit, across, and in again.
View flight_view(const View& from, const View& to, double t);

}  // namespace fieldscope
