#include "core/scene/presets.h"

#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/scene/image.h"
#include "core/scene/layers.h"
#include "core/scene/placement.h"

namespace fieldscope {
namespace {

constexpr Rgba white{255, 255, 255, 255};

View view_of(const char* center, const char* span, double rotation_degrees = 0) {
  return {.center = DecimalComplex::parse(center), .span = Decimal::parse(span), .rotation_degrees = rotation_degrees};
}

View flipped(View view) {
  view.transform = upside_down(view.transform);
  return view;
}

Parameter slider(const char* name, const char* value, double low, double high) {
  return {name, Decimal::parse(value), low, high};
}

Scene julia(const char* formula, const char* c, const View& view, const char* palette,
            const std::vector<Parameter>& parameters = {}) {
  const FractalLayer fractal{.formula = formula, .c = DecimalComplex::parse(c), .colouring = {.palette = palette}};
  return {.layers = {{fractal}}, .parameters = parameters, .view = view};
}

Scene mandelbrot(const char* formula, const char* start, const View& view, const char* palette) {
  const FractalLayer fractal{
      .plane = Plane::mandelbrot, .formula = formula, .start = start, .colouring = {.palette = palette}};
  return {.layers = {{fractal}}, .view = view};
}

Scene plots(std::initializer_list<const char*> formulas, const View& view,
            const std::vector<Parameter>& parameters = {}) {
  Scene scene{.parameters = parameters, .view = view, .theme = Theme::light, .axes = true, .grid = true};
  for (const char* formula : formulas) scene.layers.push_back({PlotLayer{formula, new_plot_colour(scene)}});
  return scene;
}

Scene field(const FieldLayer& layer, const View& view, const std::vector<Parameter>& parameters = {}) {
  return {.layers = {{layer}}, .parameters = parameters, .view = view, .axes = true};
}

std::vector<Preset> make_presets() {
  return {
      {"spirals", "Spirals", julia("z^2+c", "-0.8+0.156i", view_of("0", "2.4"), "dusk")},
      {"island", "Island", julia("z^2+c", "-0.6+0.4i", view_of("0", "2.4"), "orchid")},
      {"curls", "Curls", julia("z^2+c", "0.285+0.01i", view_of("0", "2.5"), "lagoon")},
      {"rabbit", "Douady's rabbit", julia("z^2+c", "-0.123+0.745i", view_of("0", "2.5"), "dusk")},
      {"siegel", "Siegel disc", julia("z^2+c", "-0.390541-0.586788i", view_of("0", "2.5"), "lagoon")},
      {"mandelbrot", "Mandelbrot set", mandelbrot("z^2+c", "0", view_of("-0.7", "2.6"), "dusk")},
      {"multibrot", "Multibrot", mandelbrot("z^4+c", "0", view_of("-0.15", "2.6"), "orchid")},
      {"burning-ship", "Burning Ship",
       mandelbrot("(abs(re(z))+i*abs(im(z)))^2+c", "0", flipped(view_of("-0.45-0.5i", "2.8")), "ember")},
      {"tricorn", "Tricorn", mandelbrot("conj(z)^2+c", "0", view_of("-0.35", "3.6"), "lagoon")},
      {"phoenix", "Phoenix",
       julia("z^2+c+p*zprev", "0.5667", view_of("0", "2.1", -90), "dusk", {slider("p", "-0.5", -1, 0)})},
      {"magnet", "Magnet", mandelbrot("((z^2+c-1)/(2z+c-2))^2", "0", view_of("1.3", "5.2"), "dusk")},
      {"lambda", "Lambda", mandelbrot("c*z*(1-z)", "0.5", view_of("1", "4.8"), "orchid")},
      {"newton", "Newton's method", julia("z-(z^3-1)/(3z^2)", "0", view_of("0", "3"), "spectrum")},
      {"nova", "Nova", mandelbrot("z-(z^3-1)/(3z^2)+c", "1", view_of("-0.4", "1.9"), "lagoon")},
      {"heart", "Heart", plots({"abs(17x^2-16abs(x)y+17y^2-255) <= 5"}, view_of("0", "11"))},
      {"elliptic", "Elliptic curve",
       plots({"y^2 = x^3+a*x+b"}, view_of("0.5", "7"), {slider("a", "-2", -4, 4), slider("b", "1", -4, 4)})},
      {"conics", "Conics",
       plots({"x^2/a^2+y^2/b^2 <= 1", "x^2/a^2-y^2/b^2 = 1", "y = x^2/a-b"}, view_of("0", "10"),
             {slider("a", "3", 0.1, 5), slider("b", "2", 0.1, 5)})},
      {"rose", "Rose", plots({"r = 3cos(k*theta)"}, view_of("0", "7"), {slider("k", "4", 1, 9)})},
      {"ripples", "Ripples", plots({"sin(x^2+y^2) = cos(x*y)"}, view_of("0", "12"))},
      {"waves", "Two waves",
       field({.formula = "sin(6hypot(x-d,y))+sin(6hypot(x+d,y))", .palette = "ocean"}, view_of("0", "10"),
             {slider("d", "1.5", 0, 4)})},
      {"hills", "Hills and hollows",
       field({.formula = "(x^3-3x*y^2)*exp(-(x^2+y^2)/2)", .palette = "balance", .contours = true}, view_of("0", "7"))},
      {"rational", "Zeros and poles", field({.formula = "(z^2-1)(z-2-i)^2/(z^2+2+2i)"}, view_of("0", "6"))},
  };
}

}  // namespace

std::span<const Preset> presets() {
  static const std::vector<Preset> all = make_presets();
  return all;
}

const Preset& find_preset(std::string_view name) {
  const auto found = std::ranges::find(presets(), lower_case(trimmed(name)), &Preset::name);
  if (found != presets().end()) return *found;
  throw BadInput("there is no preset " + quoted_excerpt(name) + "; choose from " + listed(presets(), &Preset::name));
}

View home_view(const Scene& scene) { return home_view(scene, scene.image.pixels ? scene.image.pixels->size : Size()); }

View home_view(const Scene& scene, Size picture) {
  for (const Layer& layer : std::views::reverse(scene.layers)) {
    if (layer.visible && layer.as<ImageLayer>() != nullptr && scene.image.pixels) {
      return fitted_view(*scene.image.pixels, picture);
    }
    if (const auto* cloud = layer.as<CloudLayer>(); cloud != nullptr && layer.visible)
      return cloud->cloud == CloudKind::escaping ? view_of("-0.4", "3") : view_of("0", "5");
    const auto* fractal = layer.as<FractalLayer>();
    if (fractal == nullptr || !layer.visible) continue;
    for (const Preset& preset : presets()) {
      const FractalLayer* known = drawn_fractal(preset.scene);
      if (known != nullptr && known->plane == fractal->plane &&
          replaced(known->formula, " ", "") == replaced(fractal->formula, " ", "")) {
        return preset.scene.view;
      }
    }
    return view_of("0", "3.2");
  }
  // A logarithmic axis goes from 1/100 to 100, and a little further so that those have labels.
  const auto [x, y] = scene.figure.logarithmic();
  if (x || y) return {.span = Decimal::parse(y ? "4.5" : "12"), .width = Decimal::parse(x ? "4.5" : "20")};
  return view_of("0", "12");
}

void use_default_look(Scene& scene) {
  scene.view = home_view(scene);
  // Which way up a typed view is must not depend on whether a preset has the same formula.
  scene.view.rotation_degrees = 0;
  scene.view.transform = {};
  const auto is_art = [](const CloudLayer* cloud) { return cloud->cloud != CloudKind::diagram; };
  scene.axes = layers_of<FractalLayer>(scene).empty() && image_on_top(scene) == nullptr &&
               std::ranges::none_of(layers_of<CloudLayer>(scene), is_art);
  scene.grid = std::ranges::none_of(scene.layers, fills_picture);
  scene.theme = scene.grid ? Theme::light : Theme::dark;
}

Rgba new_plot_colour(const Scene& scene) {
  const auto uses = [&](Rgba colour) {
    int count = 0;
    for_each_line_layer(scene, [&](const auto& layer) { count += layer.colour == colour ? 1 : 0; });
    return count;
  };
  return backdrop(scene) != nullptr && uses(white) == 0 ? white : std::ranges::min(plot_colours, {}, uses);
}

bool has_white_ground(const Scene& scene) {
  return (scene.theme == Theme::light || scene.figure.background == Ground::white) && backdrop(scene) == nullptr;
}

void recolour_white_plots(Scene& scene) {
  for_each_line_layer(scene, [&](auto& layer) {
    if (layer.colour == white) layer.colour = new_plot_colour(scene);
  });
}

}  // namespace fieldscope
