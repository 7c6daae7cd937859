// How an iterated map's orbits become colours.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/math/colour.h"
#include "core/math/decimal.h"
#include "core/scene/pixel/indexing.h"
#include "core/scene/pixel/shade.h"

namespace fieldscope {

struct GradientStop {
  double position;  // From 0 to 1, once round a cycle.
  Rgba colour;      // With its opacity.

  bool operator==(const GradientStop&) const = default;
};

inline std::vector<std::string_view> names_in(std::span<const Choice> choices) {
  std::vector<std::string_view> names;
  for (const Choice& choice : choices) names.emplace_back(choice.name);
  return names;
}

struct OrbitTrap {
  TrapShape shape = TrapShape::point;
  double x = 0, y = 0;
  double radius = 1;  // Of the circle; half the height of the image, which is the scene's.

  bool operator==(const OrbitTrap&) const = default;
};

// What fits a palette to one picture.
struct ColourFit {
  std::array<double, 33> counts{};           // Smooth ones, at evenly spaced ranks.
  double texture_low = 0, texture_high = 1;  // Of its stripe or trap values.
  double log2_slope = 0;                     // The mean for the smooth count, per height of the picture.
  double crowding = 0;                       // From 0 where there is open space, to 1 where the set is near everywhere.
  std::vector<double> places;                // If there is one for each count: its share of the palette's range.

  bool operator==(const ColourFit&) const = default;
};

// For Shade::indexed. Index k is the colour k/256 of the way round the palette.
struct Indexing {
  static constexpr size_t max_ranges = 1024;

  IndexRules rules;
  // If there are any, numbers up to the first give the first index, those up to the second the next, and so on round.
  // After an entry -w, the next range takes two indices, which alternate every w numbers. A fixed index is not changed.
  std::vector<int> ranges;
  int first_index = 0;

  bool operator==(const Indexing&) const = default;
};

struct FractalColouring {
  static constexpr size_t max_gradient_stops = 4096;
  static constexpr int max_stripe_density = 64;
  static constexpr double max_detail = 10;
  static constexpr u32 max_cycle_length = 1'000'000'000;

  std::string palette = "dusk";
  std::vector<GradientStop> gradient;  // Replaces the named palette, unless empty. In any order.
  double density = 1;                  // Scales how many turns of the palette the picture's range takes.
  double offset = 0;                   // In turns of the palette.
  double cycle_speed = 0;              // Turns a second that the window and videos add to the offset.

  Shade shade = Shade::smooth;
  int stripe_density = 5;
  OrbitTrap trap;

  bool filaments = false;  // Draws the set's edge crisply, by its estimated distance.
  bool relief = false;
  double light_degrees = 135;  // Where relief is lit from, anticlockwise from the picture's right.
  bool interior_by_period = false;

  std::optional<ColourFit> fit;  // Automatic if not given. Tiles of one picture share it.
  bool rainbow_basins = false;   // Whatever the palette.
  Indexing indexing;

  bool adaptive = true;             // Detail, filaments, stripes and traps suit how dense the view is.
  double detail = 1;                // How far the estimated distance moves a dense view's colours along the palette.
  std::optional<u64> cycle_length;  // Iterations for each turn of the palette, in place of the fit and the density.
  bool equipotentials = false;

  std::string outside, inside;  // Formulas for the place on the palette of points that escape, and of the rest.
  double inside_opacity = 1;
  double relief_height = 1, gloss = 1;
  double light_elevation = 45;  // In degrees above the picture.

  bool operator==(const FractalColouring&) const = default;

  bool is_translucent() const {
    return inside_opacity < 1 ||
           std::ranges::any_of(gradient, [](const GradientStop& stop) { return stop.colour.a < 255; });
  }
};

}  // namespace fieldscope
