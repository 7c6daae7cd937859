// What to draw, as a plain value. Flags and the UI only ever make Scenes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/math/colour.h"
#include "core/math/decimal.h"
#include "core/scene/cloud.h"
#include "core/scene/colouring.h"
#include "core/scene/figure.h"
#include "core/scene/imaging.h"
#include "core/scene/pixel/blend_mode.h"
#include "core/scene/timeline.h"
#include "core/scene/view.h"

namespace fieldscope {

enum class Playback { bounce, loop };

// A letter in a formula, and its slider. All layers share them.
struct Parameter {
  std::string name;
  Decimal value = Decimal::parse("1");
  double low = -5, high = 5;
  std::optional<Decimal> imaginary;  // Makes it complex, which only maps allow. Its range is the same.
  double step = 0;                   // Of its slider; 0 for none.
  Playback playback = Playback::bounce;
  double speed = 1;  // Of its play button.

  bool operator==(const Parameter&) const = default;
};

enum class Plane {
  julia,       // The pixel is z0.
  mandelbrot,  // The pixel is c.
};

// An iterated map, coloured by how soon each orbit escapes or settles.
struct FractalLayer {
  static constexpr bool fills_picture = true;
  static constexpr u64 max_iterations = 1'000'000'000'000'000;
  static constexpr double min_bailout = 1e-6, max_bailout = 1e15, usual_bailout = 256;
  static constexpr size_t max_turns = 256, max_rays = 255;

  Plane plane = Plane::julia;
  std::string formula = "z^2+c";
  DecimalComplex c = DecimalComplex::parse("-0.8+0.156i");  // Used in the Julia plane.
  std::string start = "0";  // The first values of z and of any other state. In the Julia plane, z is the pixel instead.
  std::optional<u64> iterations;  // Automatic if not given.
  std::optional<double> bailout;  // If not given, the usual one; or none for a map like Newton's, which cannot escape.
  FractalColouring colouring;
  std::vector<std::string> turns;  // Further maps, which take turns with `formula` and after it.
  std::string until;               // A condition that replaces the bailout, unless it is empty.
  bool skips_first_test = false;   // Every orbit takes at least one step.
  std::vector<std::string> rays;   // The angles of external rays, as core/rays/ray_angle.h reads them.
  bool is_linked = false;          // It is another colouring of the fractal below; see core/scene/linked_layers.h.

  bool operator==(const FractalLayer&) const = default;
};

// An equation or inequality in x and y.
struct PlotLayer {
  static constexpr bool fills_picture = false;
  static constexpr float min_line_width = 0.5F, max_line_width = 16;

  std::string formula;
  Rgba colour{45, 112, 179, 255};
  float line_width = 2.5F;  // In pixels at a display scale of 1.
  LineStyle line_style = LineStyle::solid;

  bool operator==(const PlotLayer&) const = default;
};

// A real function of x and y as a colour map, or a complex function of z by domain colouring.
struct FieldLayer {
  static constexpr bool fills_picture = true;

  struct Range {
    double low, high;

    bool operator==(const Range&) const = default;
  };

  std::string formula;
  std::string palette = "ember";
  std::optional<Range> range;  // Automatic if not given.
  bool contours = false;

  bool operator==(const FieldLayer&) const = default;
};

// The scene's image, with pixel (col, row) centred at x = col, y = -row.
struct ImageLayer {
  static constexpr bool fills_picture = true;

  std::string palette = "grey";            // For one channel; colour images keep their colours.
  std::optional<FieldLayer::Range> range;  // Automatic if not given.

  bool operator==(const ImageLayer&) const = default;
};

// Parametric curves, points, segments, labels, cobwebs and the images of grids.
struct CurveLayer {
  static constexpr bool fills_picture = false;

  std::string formula;
  Rgba colour = PlotLayer().colour;
  float line_width = PlotLayer().line_width;
  LineStyle line_style = LineStyle::solid;

  bool operator==(const CurveLayer&) const = default;
};

// A slope field or a flow, and its solutions.
struct FlowLayer {
  static constexpr bool fills_picture = false;
  static constexpr std::uint32_t max_solutions = 10'000, max_particles = 4'000'000;

  std::string formula;
  Rgba colour = PlotLayer().colour;
  float line_width = PlotLayer().line_width;
  LineStyle line_style = LineStyle::solid;
  bool arrows = true, nullclines = false, equilibria = false;
  std::uint32_t solutions = 0;  // Beside those that the formula starts.
  std::uint32_t particles = 0;

  bool operator==(const FlowLayer&) const = default;
};

// Each has a descriptor in core/layers/, and controls in app/ui/layers/.
using LayerContent = std::variant<FractalLayer, PlotLayer, FieldLayer, ImageLayer, CurveLayer, FlowLayer, CloudLayer>;

using LayerId = std::uint32_t;

struct Layer {
  LayerContent content;
  bool visible = true;
  // Stays with the layer as it moves or changes, so that its renderer, card and keyframes can follow it. It is no part
  // of what is drawn: files omit it, and so does ==. See identify_layers.
  std::optional<LayerId> id;
  std::string legend;  // What a legend calls it: a caption, which may hold $mathematics$.
  double opacity = 1;  // Of a mask: how much of its effect it has.
  BlendMode blend = BlendMode::normal;
  bool mask = false;  // It is not seen itself, and says where the next layer that is no mask shows.

  // Null for another kind. This is for what concerns one kind alone; what any kind must answer goes in its descriptor.
  template <class Content>
  Content* as() {
    return std::get_if<Content>(&content);
  }
  template <class Content>
  const Content* as() const {
    return std::get_if<Content>(&content);
  }

  bool operator==(const Layer& other) const {
    return content == other.content && visible == other.visible && legend == other.legend && opacity == other.opacity &&
           blend == other.blend && mask == other.mask;
  }
};

enum class Theme { light, dark };

struct Scene {
  std::vector<Layer> layers;  // The last is on top.
  std::vector<Parameter> parameters;
  View view;
  Theme theme = Theme::dark;
  bool axes = false;  // With tick labels.
  bool grid = false;
  SceneImage image;
  Spectrum spectrum;
  Profile profile;
  Figure figure;
  Timeline timeline;

  bool operator==(const Scene&) const = default;
};

// After a parameter's name, this names its imaginary part.
constexpr std::string_view imaginary_suffix = ".im";

// The named parameter's value, or a new slider's if the scene has none of that name.
Decimal parameter_value(const Scene& scene, std::string_view name);

}  // namespace fieldscope
