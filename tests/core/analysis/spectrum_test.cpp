#include <gmock/gmock.h>

#include <algorithm>
#include <complex>

#include "core/analysis/profile.h"
#include "core/image/make_image.h"
#include "support/backend_test.h"
#include "support/images.h"

namespace fieldscope {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

// fftshift(abs(fft2(v))) by direct sums.
std::vector<double> direct_spectrum(Size size, const std::vector<double>& real,
                                    const std::vector<double>& imaginary = {}) {
  std::vector<std::complex<double>> values(real.begin(), real.end());
  for (size_t index = 0; index < imaginary.size(); ++index) values[index].imag(imaginary[index]);
  for (const auto& [count, stride] : {std::pair(size.width, 1), std::pair(size.height, size.width)}) {
    std::vector<std::complex<double>> waves(values.size());
    for (int index = 0; index < std::ssize(values); ++index) {
      const int place = index / stride % count, frequency = place - count / 2;
      for (int other = 0; other < count; ++other) {
        waves[index] +=
            values[index + (other - place) * stride] * std::polar(1.0, -2 * half_turn * frequency * other / count);
      }
    }
    values = waves;
  }
  return tabulate(size, [&](int column, int row) { return std::abs(values[row * size.width + column]); });
}

auto matches(const std::vector<double>& expected, double share_of_peak) {
  return Pointwise(DoubleNear(share_of_peak * std::ranges::max(expected)), expected);
}

Scene transformed(Scene scene, int times) {
  scene.spectrum = {.transforms = times, .alone = true};
  return scene;
}

class Spectra : public BackendTest {
 protected:
  RenderStatus status_of(Scene scene, Size size = {16, 16}) {
    scene.profile.shown = true;
    Renderer renderer(backend());
    renderer.show(scene, size, options());
    renderer.finish();
    return renderer.status();
  }
  ProfileReport profile_of(const Scene& scene, Size size = {16, 16}) {
    return *status_of(scene, size).analysis.profile;
  }
};
FS_INSTANTIATE_ON_BACKENDS(Spectra);

TEST_P(Spectra, MatchDirectSumsAtEvenOddAndPrimeSizes) {
  for (const Size size : {Size{16, 12}, Size{15, 9}, Size{37, 41}, Size{1, 7}, Size{6, 1}, Size{1, 1}}) {
    std::vector<double> values = noise(size);
    for (double& value : values) value = float(value);
    const Scene scene = scene_of(image_from_values(size, values));
    for (const int times : {1, 2}) {
      values = direct_spectrum(size, values);
      EXPECT_THAT(render_values(transformed(scene, times), {8, 8}), matches(values, 1e-7)) << size.width;
      EXPECT_THAT(render_values(transformed(scene, times), {8, 8}, {.interactive = true}), matches(values, 1e-5));
    }
  }
}

TEST_P(Spectra, OfComplexValuesAreNotSymmetric) {
  constexpr Size size{10, 7};
  const std::vector<double> real = noise(size, 1), imaginary = noise(size, 2);
  const std::vector<double> once = direct_spectrum(size, real, imaginary);
  const Scene image = scene_of(image_from_values(size, real, imaginary));
  EXPECT_THAT(render_values(transformed(image, 1), size), matches(once, 1e-12));
  EXPECT_THAT(render_values(transformed(image, 2), size), matches(direct_spectrum(size, once), 1e-12));

  const Scene wave{.layers = {{FieldLayer{"e^(0.6 pi i x)"}}}, .view = {{}, Decimal::parse("7")}};
  const auto one_bin = tabulate(size, [](int column, int row) { return column == 5 + 3 && row == 3 ? 70 : 0; });
  EXPECT_THAT(render_values(transformed(wave, 1), size), matches(one_bin, 1e-5));
}

TEST_P(Spectra, AreOfTheTopLayersValuesWhateverItsKind) {
  constexpr Size size{24, 18};
  for (const Layer& layer : {Layer{FieldLayer{"1e200 sin(5 x) y"}}, Layer{PlotLayer{"x^2 + 2 y^2 < 0.7"}},
                             Layer{FractalLayer{.iterations = 50}}}) {
    const Scene scene{.layers = {layer}};
    const std::vector<double> expected = direct_spectrum(size, render_values(scene, size));
    EXPECT_THAT(render_values(transformed(scene, 1), size, options()), matches(expected, 1e-12));
  }
}

TEST_P(Spectra, ASlitGivesASinc) {
  constexpr Size size{256, 4};
  const Scene slit{.layers = {{FieldLayer{"{|x| < 8: 1, 0}"}}}, .view = {{}, Decimal::parse("4")}};
  const ProfileReport profile = profile_of(transformed(slit, 1), size);
  for (int bin = 1; bin < 128; ++bin) {
    const double angle = half_turn * bin / 256;
    EXPECT_NEAR(profile.values[128 + bin], 4 * std::abs(std::sin(16 * angle) / std::sin(angle)), 1e-9);
  }
  EXPECT_EQ(profile.highest, 128);
}

TEST_P(Spectra, AGratingsPeriodIsFound) {
  constexpr Size size{250, 6};
  const auto grating =
      tabulate(size, [](int column, int) { return 100 + std::cos(2 * half_turn * (column - 3) / 12.5); });
  const Scene scene = scene_of(image_from_values(size, grating));
  EXPECT_EQ(profile_of(scene).peaks.size(), 20);
  EXPECT_NEAR(*profile_of(scene).spacing, 12.5, 0.01);
  EXPECT_THAT(profile_of(transformed(scene, 1)).peaks, ElementsAre(105, 125, 145));
  EXPECT_NEAR(*profile_of(transformed(scene, 1)).period(), 12.5, 1e-6);
  EXPECT_NEAR(*profile_of(transformed(scene, 2)).spacing, 12.5, 0.01);
}

// A slope, and broad patches whose amplitudes fall as 1 / frequency, as in a photograph.
std::vector<double> landscape(int width, unsigned seed) {
  const std::vector<double> dice = noise({width, 2}, seed);
  return tabulate({width, 1}, [&](int column, int) {
    double sum = 3 + double(column) / width;
    for (int wave = 1; wave < width / 2; ++wave) {
      sum += 0.3 * dice[wave] / wave * std::cos(2 * half_turn * (double(wave) * column / width + dice[width + wave]));
    }
    return sum;
  });
}

TEST_P(Spectra, StripesInAPhotographGiveTheirPeriodWithAnyTaper) {
  constexpr Size size{512, 1};
  for (unsigned seed = 1; seed <= 20; ++seed) {
    const std::vector<double> photograph = landscape(size.width, seed);
    for (const Taper taper : {Taper::none, Taper::hann, Taper::blackman}) {
      const auto period_with = [&](double (*stripes)(int column)) {
        const auto values = tabulate(size, [&](int column, int) { return photograph[column] + stripes(column); });
        Scene scene = transformed(scene_of(image_from_values(size, values)), 1);
        scene.spectrum.taper = taper;
        return profile_of(scene).period().value_or(0);
      };
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", taper " << int(taper));
      EXPECT_NEAR(period_with([](int column) { return 0.15 * std::sin(2 * half_turn * column / 14); }), 14, 0.1);
      EXPECT_NEAR(period_with([](int column) { return column % 14 < 7 ? 0.2 : 0; }), 14, 0.1);
      EXPECT_NEAR(period_with([](int column) { return column % 14 == 0 ? 1.0 : 0; }), 14, 0.1);
      EXPECT_EQ(period_with([](int) { return 0.0; }), 0);
    }
  }
}

TEST_P(Spectra, TheFringesOfSlitsGiveTheirDistance) {
  constexpr Size size{512, 1};
  for (const auto& [slits, distance] : {std::pair(2, 20), {2, 64}, {2, 150}, {3, 30}, {4, 40}, {5, 25}, {12, 23}}) {
    const auto screen =
        tabulate(size, [&](int column, int) { return column < slits * distance && column % distance < 4; });
    const ProfileReport profile = profile_of(transformed(scene_of(image_from_values(size, screen)), 1));
    EXPECT_NEAR(profile.period().value_or(0), distance, 0.05 * distance) << slits;  // The envelope shifts them.
  }
}

TEST_P(Spectra, ATaperSpreadsAConstantOverItsOwnTerms) {
  Scene scene = transformed(scene_of(image_from_values({8, 1}, std::vector(8, 1.0))), 1);
  scene.spectrum.taper = Taper::hann;
  EXPECT_THAT(render_values(scene, {8, 8}), matches({0, 0, 0, 2, 4, 2, 0, 0}, 1e-12));
  scene.spectrum.taper = Taper::blackman;
  EXPECT_THAT(render_values(scene, {8, 8}), matches({0, 0, 0.32, 2, 3.36, 2, 0.32, 0}, 1e-12));
}

TEST_P(Spectra, SayWhenValuesAreUndefined) {
  const Scene scene = transformed(scene_of(image_from_values({3, 1}, {1, not_a_number<double>(), 2})), 1);
  EXPECT_THAT(render_values(scene, {8, 8}), matches(direct_spectrum({3, 1}, {1, 0, 2}), 1e-12));
  EXPECT_THAT(status_of(scene).layers[0].warning, testing::HasSubstr("takes 1 undefined value as 0"));
}

TEST_P(Spectra, FollowASliderAndStandBesideTheLayer) {
  Scene scene{.layers = {{FieldLayer{"cos(2 pi a x / 32)"}}}, .view = {{}, Decimal::parse("32")}, .spectrum = {1}};
  Renderer renderer(backend());
  for (const int cycles : {3, 7}) {
    scene.parameters = {{"a", Decimal::from_double(cycles)}};
    renderer.show(scene, {64, 32}, {.interactive = true});
    renderer.finish();
    const std::vector<Rgba> pixels = renderer.picture();
    for (int bin = 0; bin < 32; ++bin)
      EXPECT_EQ(pixels[16 * 64 + 32 + bin].r > 200, std::abs(bin - 16) == cycles) << bin;
  }
}

// 1 + cos(2 pi f x) has half its peak's magnitude at the frequency f.
TEST_P(Spectra, AreReadInTheUnitsOfTheirAxesWhetherTheyFitOrFill) {
  constexpr Size size{1024, 768};
  Scene scene{
      .layers = {{FieldLayer{"1 + cos(2 pi (3x + 1.5y))"}}}, .view = {{}, Decimal::parse("12")}, .spectrum = {1}};
  scene.profile.shown = true;
  Renderer renderer(backend());
  for (const bool is_changed : {false, true}) {
    scene.spectrum.fills = scene.spectrum.intensity = is_changed;
    renderer.show(scene, size, options());
    renderer.finish();
    renderer.probe(renderer.status().analysis.to_picture({256 + 24, 384 - 18}));
    const AnalysisStatus status = renderer.status().analysis;
    ASSERT_TRUE(status.probed);
    EXPECT_NEAR(status.probed->bin.x * std::pow(10, status.scale->log10_bin.x), 3, 1e-9);
    EXPECT_NEAR(status.probed->bin.y * std::pow(10, status.scale->log10_bin.y), 1.5, 1e-9);
    EXPECT_NEAR(status.probed->over_peak, is_changed ? 0.25 : 0.5, 1e-4);
    EXPECT_NEAR(std::ranges::max(status.profile->values) / std::pow(512.0 * 768, is_changed ? 2 : 1), 1, 1e-4);
    EXPECT_NEAR(std::ranges::max(status.profile->values) / status.scale->peak, 1, 1e-4);
    renderer.probe(PixelPoint(800, 60));
    EXPECT_EQ(renderer.status().analysis.probed.has_value(), is_changed)
        << "only a spectrum that fills reaches so high";
  }
}

TEST_P(Spectra, ThatFillKeepTheAxesOutOfTheAperture) {
  Scene scene{.layers = {{FieldLayer{"{r < 1: 1, 0}"}}}, .axes = true, .spectrum = {1}};
  for (const bool fills : {false, true}) {
    scene.spectrum.fills = fills;
    const std::vector<Rgba> picture = render_picture(scene, {800, 300});
    const auto row = picture.begin() + std::ptrdiff_t{120} * 800;
    EXPECT_EQ(std::all_of(row + 150, row + 250, [&](Rgba pixel) { return std::abs(pixel.g - row[150].g) < 3; }), fills);
  }
}

TEST_P(Spectra, AProfileIsExactPastTwoToThe31) {
  const std::vector<double> row{1, 4'000'000'001, 2, 4'000'000'003, 4'000'000'002, 3};
  const ProfileReport profile = profile_of(scene_of(image_from_values({6, 1}, row)));
  EXPECT_EQ(profile.values, row);
  EXPECT_THAT(profile.peaks, ElementsAre(1, 3));
  EXPECT_EQ(profile.highest, 3);
  EXPECT_THAT(profile_csv(profile), testing::HasSubstr("\n3,3,0,4000000003,4000000003,1\n"));
}

TEST_P(Spectra, AProfileFollowsASlantedLine) {
  Scene scene =
      scene_of(image_from_values({4, 5}, tabulate({4, 5}, [](int column, int row) { return column + 10 * row; })));
  scene.profile.line = {0, 1, 1, 0};
  EXPECT_THAT(profile_of(scene).values, matches({40, 32.6, 25.2, 17.8, 10.4, 3}, 1e-12));
}

TEST(Profile, SmoothingUncoversPeaksInNoise) {
  ProfileReport report{.step = {1, 0}, .values = noise({400, 1})};
  for (int index = 0; index < 400; ++index) report.values[index] -= 0.5 * std::cos(2 * half_turn * index / 50);
  report.values[77] = not_a_number<double>();
  ProfileReport raw = report;
  find_peaks(raw, 0);
  find_peaks(report, 5);
  EXPECT_GT(raw.peaks.size(), 50);
  EXPECT_EQ(report.peaks.size(), 8);
  EXPECT_NEAR(*report.spacing, 50, 1);
  EXPECT_EQ(std::ranges::count_if(report.smoothed, [](double value) { return std::isnan(value); }), 1);
}

TEST(Profile, AFlatTopIsOnePeakAndAFlatLineHasNone) {
  ProfileReport tops{.step = {1, 0}, .values = {1, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 1}},
      flat{.values = std::vector(9, 0.1)};
  find_peaks(tops, 0);
  find_peaks(flat, 2);
  EXPECT_THAT(tops.peaks, ElementsAre(3, 8));
  EXPECT_THAT(flat.peaks, testing::IsEmpty());
}

}  // namespace
}  // namespace fieldscope
