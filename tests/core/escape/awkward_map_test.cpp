// Typed maps where they are hardest: on poles, cuts and critical points, and where floats overflow or cancel.
#include <gmock/gmock.h>

#include <format>
#include <random>

#include "core/escape/critical_point.h"
#include "core/picture/renderer.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::awkward_map_test {
namespace {

using Args = const Exact&;
using testing::HasSubstr;

constexpr Size size{41, 27};  // Odd, so that a pixel lies exactly on the centre.

// A function of u, and a place u at which it is awkward.
struct Awkward {
  const char* text;
  const char* place;
  Exact (*exact)(Args u);
};

Exact one(Args u) { return u.number("1"); }

const Awkward poles[] = {
    {"ln(u)", "0", [](Args u) { return u.apply(mpc_log); }},
    {"1/(1+1/u)", "0", [](Args u) { return one(u) / (one(u) + one(u) / u); }},
    {"sin(ln(u)/9)", "0", [](Args u) { return (u.apply(mpc_log) / u.number("9")).apply(mpc_sin); }},
    {"u/sqrt(u*conj(u))", "0", [](Args u) { return u / (u * u.apply(mpc_conj)).apply(mpc_sqrt); }},
    {"u^(i/9)", "0", [](Args u) { return (u.apply(mpc_log) * u.number("0", "1") / u.number("9")).apply(mpc_exp); }}};
const Awkward cuts[] = {{"ln(u)", "-0.75", [](Args u) { return u.apply(mpc_log); }},
                        {"sqrt(u)", "-0.5", [](Args u) { return u.apply(mpc_sqrt); }},
                        {"u^2.5", "-1", [](Args u) { return u * u * u.apply(mpc_sqrt); }},
                        {"asin(u)", "1.25", [](Args u) { return u.apply(mpc_asin); }},
                        {"atanh(u)", "-1.5", [](Args u) { return u.apply(mpc_atanh); }},
                        {"acosh(u)", "0.25", [](Args u) { return u.apply(mpc_acosh); }}};
// Each is u^2 near 0, and none shows it.
const Awkward critical_points[] = {{"(u+1)^2-2u-1", "0", [](Args u) { return u * u; }},
                                   {"(u+0.5)(u-0.5)+0.25", "0", [](Args u) { return u * u; }},
                                   {"(u^3+u^2)/(u+1)", "0", [](Args u) { return u * u; }}};

class AwkwardMap : public BackendTest {
 protected:
  std::string decimal(double low, double high) {
    return std::format("{:.3f}", std::uniform_real_distribution(low, high)(random_));
  }
  std::string random_span() {
    return std::format("{}e-{}", 1 + random_() % 9, random_() % 4 == 0 ? 330 : 2 + random_() % 60);
  }

  // Of lead z^2 + weight f(z - shift) + c, in the Julia plane, at and a little beside the awkward place.
  void expect_exact_at(const Awkward& f, const std::string& lead, const std::string& weight,
                       const std::string& c_text) {
    const std::string shift = decimal(-0.4, 0.4), span = random_span();
    const std::string formula = std::format("f(u) = {}\n{}*z^2+({})*f(z-({}))+c", f.text, lead, weight, shift);
    const ExactMap exact = [&](Args z, Args c, Args) {
      return z.number(lead) * z * z + z.number(weight) * f.exact(z - z.number(shift)) + c;
    };
    DecimalComplex c = DecimalComplex::parse(c_text);
    if (lead == "0") c.re = Decimal::parse(shift);
    const std::string center = std::format("{:.3f}", std::stod(shift) + std::stod(f.place));
    Scene scene = fractal_scene({.formula = formula, .c = c, .iterations = lead == "0" ? 2500U : 120U, .bailout = 16},
                                center, span);
    for (const double pixels_aside : {0.0, 4.3}) {
      scene.view = panned(scene.view, size, {pixels_aside / 2, pixels_aside});
      SCOPED_TRACE(std::format("{} at {}, span {}", formula, scene.view.center.text(), span));
      expect_same_counts(render_values(scene, size), scene, size, exact, 14);
    }
  }

  LayerStatus status_of(const Scene& scene) {
    Renderer renderer(backend());
    renderer.show(scene, size, options());
    renderer.finish();
    return renderer.status().layers[0];
  }

 private:
  std::mt19937 random_{11};
};
FS_INSTANTIATE_ON_BACKENDS(AwkwardMap);

TEST_P(AwkwardMap, MatchesMpcOnPoles) {
  for (const Awkward& f : poles) expect_exact_at(f, "1", decimal(0.1, 0.5), decimal(-0.6, 0.3) + "+0.3i");
}

TEST_P(AwkwardMap, MatchesMpcOnBranchCuts) {
  for (const Awkward& f : cuts) expect_exact_at(f, "1", decimal(0.2, 0.6), decimal(-0.6, 0.3) + "+0.4i");
}

// With c = shift + i these are z^2+i moved aside, whose critical point lies on the set at every depth.
TEST_P(AwkwardMap, MatchesMpcOnCriticalPoints) {
  for (const Awkward& f : critical_points) expect_exact_at(f, "0", "1", "i");
}

TEST_P(AwkwardMap, PixelsKeepTheirOwnSideOfACut) {
  const ExactMap map = [](Args z, Args c, Args) { return z * z * z.apply(mpc_sqrt) + c; };
  const FractalLayer layer{.formula = "z^2.5+c", .c = DecimalComplex::parse("0.4+0.3i"), .iterations = 100};
  for (const char* depth : {"14", "400"}) {
    const Scene scene = fractal_scene(layer, std::format("-1+1e-{}i", depth), std::format("10e-{}", depth));
    expect_exact_counts(render_values(scene, size), scene, size, map);
  }
}

TEST_P(AwkwardMap, ARealArgumentMayChangeItsSign) {
  const ExactMap map = [](Args z, Args, Args) {
    return (z + z.apply(mpc_conj)).apply(mpc_sqrt) * z.number("1e17") + z.number("200");
  };
  for (const char* center : {"-1e-31", "1e-31"}) {
    const Scene scene = fractal_scene({.formula = "1e17*sqrt(2x)+200", .iterations = 9}, center, "1e-30");
    expect_exact_counts(render_values(scene, size), scene, size, map);
  }
}

TEST_P(AwkwardMap, AnOffsetOfZeroTakesNoJumpThroughACriticalPoint) {
  for (const char* formula : {"z^8+c", "0*z^2+c"}) {
    const Scene scene = fractal_scene({.formula = formula, .c = {}, .iterations = 200}, "0.5", "1e-30");
    EXPECT_THAT(render_values(scene, size), testing::Each(-1)) << formula;
  }
}

TEST_P(AwkwardMap, APoleInCIsNoDifferent) {
  const ExactMap map = [](Args z, Args c, Args) { return z * z + c.number("1e-30") / c; };
  const Scene scene =
      fractal_scene({.plane = Plane::mandelbrot, .formula = "z^2+1e-30/c", .iterations = 100}, "0", "8e-30");
  expect_exact_counts(render_values(scene, size), scene, size, map);
}

// A whole turn of the logarithm must not swamp the offset.
TEST_P(AwkwardMap, AWholeExponentOnASliderHasNoCut) {
  Scene scene = fractal_scene({.plane = Plane::mandelbrot, .formula = "z^a+c", .iterations = 400}, "-2", "1e-40");
  scene.parameters = {{"a", Decimal::parse("2")}};
  expect_exact_counts(render_values(scene, size), scene, size, exact_quadratic);
}

TEST_P(AwkwardMap, AReferenceOnAPoleIsReplaced) {
  const FractalLayer newton{.formula = "z-(z^3-1)/(3z^2)", .iterations = 200, .bailout = 1e15};
  for (const char* center : {"0", "1e-30"}) {
    const std::vector<double> counts = render_values(fractal_scene(newton, center, "0.0005"), size);
    EXPECT_GE(std::ranges::count(counts, -1.0), std::ssize(counts) - 1) << center;
  }
}

TEST_P(AwkwardMap, FloatsThatOverflowOrCancelGiveWayToDoubles) {
  const FractalLayer newton{.formula = "z-(z^8-1)/(8z^7)", .iterations = 400, .bailout = 1e15};
  EXPECT_THAT(render_values(fractal_scene(newton, "0.1", "0.03"), size), testing::Each(-1));

  const FractalLayer cancelling{.plane = Plane::mandelbrot, .formula = "10000*(2*cosh(z/100)-2)+c", .iterations = 200};
  const Scene scene = fractal_scene(cancelling, "-0.75+0.1i", "0.05");
  expect_exact_counts(render_values(scene, size), scene, size, [](Args z, Args c, Args) {
    return z.number("20000") * ((z / z.number("100")).apply(mpc_cosh) - one(z)) + c;
  });
  EXPECT_EQ(status_of(scene).number_type, "double");
  // Chaos is no reason to.
  const FractalLayer ship{.plane = Plane::mandelbrot, .formula = "(|re(z)|+i|im(z)|)^2+c", .iterations = 500};
  EXPECT_EQ(status_of(fractal_scene(ship, "-0.5-0.5i", "3")).number_type, "float");
}

TEST_P(AwkwardMap, AFlatPictureSaysWhy) {
  const auto reason = [&](const char* formula, const char* center = "0", const char* span = "3") {
    return status_of(fractal_scene({.plane = Plane::mandelbrot, .formula = formula, .iterations = 50}, center, span))
        .flat_reason;
  };
  EXPECT_EQ(reason("z^2+c"), "");
  EXPECT_THAT(reason("cos(1/z)"), HasSubstr("does not use c"));
  EXPECT_THAT(reason("c z(1-z)"), HasSubstr("critical point 1/2"));
  EXPECT_THAT(reason("z^2+c", "1e9", "1"), HasSubstr("escapes at step 1"));
  EXPECT_THAT(reason("z^2+c", "0", "0.01"), HasSubstr("zoom out"));
  EXPECT_THAT(reason("z^2+c", "0.2501", "1e-6"), HasSubstr("within 50 iterations"));
}

TEST(CriticalPoints, AreFoundOnlyWhereZeroIsUseless) {
  EXPECT_EQ(better_start("c z(1-z)"), "1/2");
  EXPECT_EQ(better_start("c*sin(z)"), "pi/2");
  EXPECT_EQ(better_start("z^2+c+c/z"), "(c/2)^(1/3)");
  EXPECT_EQ(better_start("c z (a - z)"), "a/2");
  EXPECT_EQ(better_start("z^3 + c/z^3"), "(c)^(1/6)");
  EXPECT_EQ(better_start("c(z - z^3)"), "sqrt(1/3)");
  EXPECT_THAT(better_start("c(z exp(z) + z^2/7)").value(), testing::StartsWith("-0."));
  for (const char* formula : {"z^2+c", "c*exp(z)", "c*cos(z)", "cos(1/z)", "c*tan(z)", "z/z+c", "z^2+"})
    EXPECT_FALSE(better_start(formula)) << formula;
}

}  // namespace
}  // namespace fieldscope::awkward_map_test
