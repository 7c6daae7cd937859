#include "support/random_scene.h"

#include "core/render/palette.h"

namespace fieldscope {
namespace {

struct Dice {
  std::mt19937& random;

  u32 below(size_t count) { return random() % count; }
  bool flag() { return below(2) == 0; }
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random); }
  Rgba colour() { return {u8(below(256)), u8(below(256)), u8(below(256)), u8(flag() ? 255 : below(256))}; }
  std::string palette() { return std::string(palettes()[below(palettes().size())].name); }
  std::string one_of(std::initializer_list<const char*> texts) { return texts.begin()[below(texts.size())]; }

  template <class Value>
  std::optional<Value> maybe(const Value& value) {
    return flag() ? std::optional(value) : std::nullopt;
  }

  Decimal decimal(const char* sign, int exponent = 0) {
    std::string text = sign + std::string("1.");
    for (u32 digits = below(flag() ? 20 : 1500); digits > 0; --digits) text += char('0' + below(10));
    return Decimal::parse(text + "e" + std::to_string(exponent));
  }

  DecimalComplex point() { return {decimal(flag() ? "-" : ""), decimal(flag() ? "-" : "", -int(below(30)))}; }
  FieldLayer::Range range() { return {between(-1e20, 0), between(1e-30, 1e-20)}; }

  Indexing indexing() {
    return {{.outside = OutsideRule(below(10)),
             .inside = InsideRule(below(8)),
             .count_shift = -int(below(2)),
             .proximity = between(0, 1)},
            {int(below(9)), -1 - int(below(9)), 9 + int(below(99))}};
  }

  FractalColouring colouring() {
    std::vector<GradientStop> gradient(below(6));
    for (GradientStop& stop : gradient) stop = {between(0, 1), colour()};
    ColourFit fit{{}, between(-1, 0), between(0, 1), between(-4, 30), between(0, 1)};
    if (flag()) fit.places.assign(fit.counts.size(), between(0, 1));
    for (double& count : fit.counts) count = between(0, 4e9);
    const OrbitTrap trap{TrapShape(below(4)), between(-2, 2), between(-2, 2), between(0.1, 3)};
    return {palette(),
            gradient,
            between(0.1, 9),
            between(0, 1),
            between(-1, 1),
            Shade(below(5)),
            1 + int(below(20)),
            trap,
            flag(),
            flag(),
            between(0, 360),
            flag(),
            maybe(fit),
            flag(),
            flag() ? Indexing() : indexing(),
            flag(),
            between(0, 3),
            maybe(u64{1} + below(9999)),
            flag(),
            one_of({"", "count/a", "mean(|z|)\n"}),
            one_of({"", "period/7"}),
            between(0, 1),
            between(0, 4),
            between(0, 4),
            between(0, 90)};
  }

  std::string caption() { return one_of({"", "time (s)", "$\\frac{a}{b}$ <\"µ\"> 'x'\n"}); }

  Figure figure() {
    return {{caption(), AxisScale(below(3))},
            {caption(), AxisScale(below(3))},
            flag(),
            flag(),
            flag(),
            LegendCorner(below(4)),
            Ground(below(3)),
            ColourBarPlace(below(4)),
            flag()};
  }

  CloudLayer cloud() {
    const auto count = [&] { return maybe(u64{1} + below(CloudLayer::max_iterations)); };
    return {CloudKind(below(3)),
            one_of({"z^2+c", "x' = sin(a y)\ny' = x"}),
            one_of({"", "c/2"}),
            std::vector(below(2), one_of({"z^3+c"})),
            one_of({"", "|z| > 9"}),
            maybe(between(1, 1e15)),
            count(),
            count(),
            count(),
            count(),
            count(),
            between(0, 1),
            CloudSampling(below(3)),
            palette(),
            colouring().gradient,
            flag(),
            between(-9, 9),
            between(0.1, 9),
            maybe(CloudWhite{between(1e-9, 1), between(1, 9), between(9, 1e9)})};
  }

  Layer layer() {
    switch (below(7)) {
      case 0:
        return {
            FractalLayer{Plane(below(2)), one_of({"z^2+c", "z³ − a·c", "\\sin(z)\n+ c"}), point(), one_of({"0", "c/2"}),
                         maybe(u64(between(0, FractalLayer::max_iterations))), maybe(between(1, 1e15)), colouring(),
                         std::vector(below(3), one_of({"z^3+c", "w = z\nw^2"})), one_of({"", "|z| > 9"}), flag(),
                         std::vector(below(3), one_of({"1/3", ".0(01)"}))},
            flag()};
      case 1:
        return {PlotLayer{one_of({"", "y ≤ \\frac{1}{x}", "\tx = y\r\n"}), colour(), float(between(0.5, 16)),
                          LineStyle(below(3))},
                flag(), std::nullopt, caption()};
      case 2: return {FieldLayer{one_of({"x*y", "z^a\u00A0+ 1"}), palette(), maybe(range()), flag()}, flag()};
      case 3:
        return {CurveLayer{one_of({"", "(t, t²) {0 < t < a}", "(1, 2) \"it's $\\pi$\""}), colour(),
                           float(between(0.5, 16)), LineStyle(below(3))},
                flag()};
      case 4:
        return {FlowLayer{one_of({"y' = x", "x' = y\ny' = -x; (1, 0)"}), colour(), float(between(0.5, 16)),
                          LineStyle(below(3)), flag(), flag(), flag(), below(100), below(1000)},
                flag()};
      case 5: return {cloud(), flag()};
      default: return {ImageLayer{palette(), maybe(range())}, flag()};
    }
  }
};

}  // namespace

Scene random_scene(std::mt19937& random) {
  Dice dice{random};
  const int depth = 20 - int(dice.below(2000));
  const ProfileLine line{dice.between(0, 1), dice.between(0, 1), dice.between(0, 1), dice.between(0, 1)};
  Scene scene{
      .view = {dice.point(), dice.decimal("", depth), dice.maybe(dice.decimal("", depth)), dice.between(-400, 400),
               stretch_along(dice.between(0, 180), dice.flag() ? 1 : 3)},
      .theme = Theme(dice.below(2)),
      .axes = dice.flag(),
      .grid = dice.flag(),
      .image = {dice.one_of({"", "C:\\it's a \"moon\".png", "луна.jpg"}), nullptr, Interpolation(dice.below(3))},
      .spectrum = {int(dice.below(3)), Taper(dice.below(3)), dice.flag(), dice.between(1, 256),
                   dice.maybe(dice.between(1, 12)), dice.palette()},
      .profile = {dice.flag(), dice.maybe(line), dice.between(0, 100)}};
  for (u32 count = dice.below(5); count > 0; --count) {
    Layer& layer = scene.layers.emplace_back(dice.layer());
    layer.opacity = dice.below(5) / 4.0;
    layer.blend = BlendMode(dice.below(10));
    layer.mask = dice.flag();
  }
  for (const char* name : {"k", "a", "A", "α", "x_1", "color"}) {
    if (dice.flag())
      scene.parameters.push_back({name, dice.decimal("-"), dice.between(-9, 0), dice.between(0, 9),
                                  dice.maybe(dice.decimal("")), dice.between(0, 1), Playback(dice.below(2)),
                                  dice.between(0.1, 9)});
  }
  scene.figure = dice.figure();
  return scene;
}

}  // namespace fieldscope
