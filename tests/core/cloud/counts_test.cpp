// A cloud's counts, against closed forms and plain loops.
#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "core/cloud/clouds.h"
#include "core/render/device_objects.h"
#include "support/backend_test.h"

namespace fieldscope::cloud_test {
namespace {

using Point = std::complex<double>;

struct Histogram {
  double left, right, bottom, top;
  Size size;
  std::vector<double> counts = std::vector<double>(size.pixels());

  void add(Point z, double weight = 1) {
    const double x = (z.real() - left) / (right - left) * size.width,
                 y = (top - z.imag()) / (top - bottom) * size.height;
    if (x >= 0 && x < size.width && y >= 0 && y < size.height) counts[size_t(y) * size.width + size_t(x)] += weight;
  }
  Scene scene(const CloudLayer& cloud, const std::vector<std::pair<const char*, double>>& values = {}) const {
    return within(cloud, left, right, bottom, top, values);
  }
};

// As a share of all the visits.
double misplaced(const std::vector<double>& counts, const std::vector<double>& expected) {
  double sum = 0;
  for (size_t at = 0; at < counts.size(); ++at) sum += std::abs(counts[at] - expected.at(at));
  return sum / total(expected);
}

// What `points` orbits should give, from those of a fine lattice over the disc. next(z, c, step) is the map.
void add_escaping(Histogram& histogram, double points, int limit, double bailout, const auto& next, int side = 500) {
  const double weight = points * 16 / side / side / (4 * std::numbers::pi);
  std::vector<Point> orbit;
  for (int cell = 0; cell < side * side; ++cell) {
    const int row = cell / side;
    const Point c(4 * (cell % side + 0.37) / side - 2, 4 * (row + 0.61) / side - 2);
    if (std::norm(c) >= 4) continue;
    orbit.clear();
    Point z = 0;
    while (std::ssize(orbit) < limit && std::norm(z) <= bailout * bailout)
      orbit.push_back(z = next(z, c, orbit.size()));
    if (std::norm(z) <= bailout * bailout) continue;
    for (const Point visited : orbit) histogram.add(visited, weight);
  }
}

Point quadratic(Point z, Point c, size_t /*step*/) { return z * z + c; }

FS_BACKEND_SUITE(CloudCounts);

TEST_P(CloudCounts, TheLogisticMapsDiagramLiesOnItsPeriodTwoBranches) {
  constexpr Size size{80, 200};
  constexpr double left = 3.05, right = 3.43, visits_a_column = 3 * 100;
  for (const auto& [formula, start] : {std::pair("c z (1 - z)", ""),
                                       {"c x (1 - x)", ""},
                                       {"x = c x (1 - x)", "x = 0.3"},
                                       {"c x (1 - x)", "x = 0.3"}}) {
    const CloudLayer cloud{
        .cloud = CloudKind::diagram, .formula = formula, .start = start, .points = 3 * size.width, .iterations = 100};
    const std::vector<double> counts = render_values(within(cloud, left, right, 0, 1), size);
    for (int x = 0; x < size.width; ++x) {
      const double r = std::lerp(left, right, (x + 0.5) / size.width);
      for (const double sign : {-1, 1}) {
        const auto row = int(size.height * (1 - (r + 1 + sign * std::sqrt((r - 3) * (r + 1))) / (2 * r)));
        double near = 0;
        for (int y = row - 1; y <= row + 1; ++y) near += counts[y * size.width + x];
        ASSERT_EQ(near, visits_a_column / 2) << formula << " at " << r;
      }
    }
    EXPECT_EQ(total(counts), visits_a_column * size.width);
  }
}

TEST_P(CloudCounts, ABuddhabrotMatchesAPlainCount) {
  // A low limit and a view past the bailout make the first and the last step of an orbit matter.
  for (const auto& [limit, bailout] : {std::pair(60, 256.0), {3, 2.0}}) {
    Histogram plain{-2.4, 2.0, -1.5, 2.5, {12, 10}};
    add_escaping(plain, 300'000, limit, bailout, quadratic);
    const std::vector<double> counts =
        render_values(plain.scene({.bailout = bailout, .points = 300'000, .iterations = limit}), plain.size);
    EXPECT_NEAR(total(counts) / total(plain.counts), 1, 0.008);
    EXPECT_LT(misplaced(counts, plain.counts), 0.025);
    EXPECT_TRUE(std::ranges::all_of(counts, [](double count) { return count == std::floor(count); }));
  }
}

TEST_P(CloudCounts, AStartOfCLeavesOutOnlyTheFirstVisit) {
  Histogram plain{-2.4, 2.0, -1.5, 2.5, {12, 10}};
  add_escaping(plain, 200'000, 40, 256, [](Point z, Point c, size_t step) { return (step == 0 ? c * c : z * z) + c; });
  const Scene scene = plain.scene({.start = "c", .points = 200'000, .iterations = 40});
  EXPECT_LT(misplaced(render_values(scene, plain.size), plain.counts), 0.03);
}

TEST_P(CloudCounts, MapsMayTakeTurnsKeepStateAndStopByACondition) {
  Histogram plain{-2, 2, -2, 2, {8, 8}};
  Point w;
  add_escaping(plain, 150'000, 20, 3, [&](Point z, Point c, size_t step) {
    if (step == 0) w = c;
    return step % 2 == 0 ? z * z + std::exchange(w, z) : z * z * z + c;
  });
  const CloudLayer cloud{.formula = "t = z^2 + w; w = z; z = t",
                         .start = "z = 0; w = c",
                         .turns = {"z^3 + c"},
                         .until = "|z| > 3",
                         .points = 150'000,
                         .iterations = 20};
  EXPECT_LT(misplaced(render_values(plain.scene(cloud), plain.size), plain.counts), 0.025);
}

TEST_P(CloudCounts, AnOrbitCountsFromItsFirstStepToItsLast) {
  // Without c, each is 1.5, 2.5, 3.5 and 4.5, which has escaped.
  Scene scene =
      within({.formula = "z + 1", .start = "0.5", .bailout = 4, .points = 1000, .iterations = 4}, 0, 6, -1, 1);
  EXPECT_THAT(render_values(scene, {6, 1}), testing::ElementsAre(0, 1000, 1000, 1000, 1000, 0));
  cloud_in(scene).iterations = 3;
  EXPECT_EQ(total(render_values(scene, {6, 1})), 0);
}

TEST_P(CloudCounts, EachOfThreeLimitsIsACloudOfItsOwn) {
  constexpr Size size{40, 30};
  const auto scene = [](u64 red, std::optional<u64> green, std::optional<u64> blue) {
    return within({.points = 20'000, .iterations = red, .green = green, .blue = blue, .palette = "grey"}, -2, 1, -1.2,
                  1.2);
  };
  EXPECT_EQ(render_values(scene(40, 300, 9), size), render_values(scene(40, {}, {}), size));
  const std::vector<Rgba> colours = render_picture(scene(40, 300, 9), size);
  for (const auto& [limit, channel] : {std::pair(40, &Rgba::r), {300, &Rgba::g}, {9, &Rgba::b}}) {
    const std::vector<Rgba> grey = render_picture(scene(limit, {}, {}), size);
    for (size_t at = 0; at < grey.size(); ++at) ASSERT_NEAR(colours[at].*channel, grey[at].*channel, 1) << limit;
  }
}

TEST_P(CloudCounts, DeJongsAttractorMatchesAPlainLoopInEverySpelling) {
  Histogram plain{-2.5, 2.5, -2.5, 2.5, {12, 12}};
  Point z;
  for (int step = 0; step < 300'000; ++step) {
    const double x = z.real(), y = z.imag();
    plain.add(z = {std::sin(1.4 * y) - std::cos(-2.3 * x), std::sin(2.4 * x) - std::cos(-2.1 * y)});
  }
  const std::vector<std::pair<const char*, const char*>> spellings{
      {"sin(a im(z)) - cos(b re(z)) + i (sin(c re(z)) - cos(d im(z)))", ""},
      {"(sin(a y) - cos(b x), sin(c x) - cos(d y))", "x = 0.1; y = 0.1"},
      {"x_{n+1} = sin(a y_n) - cos(b x_n)\ny_{n+1} = sin(c x_n) - cos(d y_n)", "0.1 + 0.2i"},
      {"x = sin(a y) - cos(b x), y = sin(c x) - cos(d y)", ""},
      {"t = sin(a y) - cos(b x); y = sin(c x) - cos(d y); x = t", ""},
      {"t = sin(a y) - cos(b x); y = sin(c x) - cos(d y); x = t; x + i y", "x = 0; y = 0"}};
  for (const auto& [formula, start] : spellings) {
    const std::vector<double> counts = render_values(de_jong(formula, start), plain.size);
    EXPECT_EQ(total(counts), 300'000) << formula;
    EXPECT_LT(misplaced(counts, plain.counts), 0.03) << formula;
  }
}

TEST_P(CloudCounts, ARealMapStaysOnTheRealLine) {
  // Henon's map as a recurrence. Off the line its orbits would all run away.
  Histogram plain{-1.5, 1.5, -1, 1, {10, 1}};
  double x = 0, before = 0;
  for (int step = 0; step < 200'000; ++step) plain.add(x = 1 - 1.4 * x * x + 0.3 * std::exchange(before, x));
  const CloudLayer cloud{.cloud = CloudKind::attractor, .formula = "1 - 1.4z^2 + 0.3zprev", .points = 100};
  EXPECT_LT(misplaced(render_values(plain.scene(cloud), plain.size), plain.counts), 0.02);
}

TEST_P(CloudCounts, ImportanceSamplingKeepsTheCountsAndLosesTheGrain) {
  Histogram plain{-0.26, -0.06, 0.7, 0.9, {6, 6}};
  constexpr u64 points = 200'000;
  add_escaping(plain, points, 40, 256, quadratic, 1600);
  Scene scene = plain.scene({.points = points, .iterations = 40});
  const std::vector<double> aimed = render_values(scene, plain.size);
  cloud_in(scene).sampling = CloudSampling::uniform;
  const std::vector<double> uniform = render_values(scene, plain.size);
  EXPECT_NEAR(total(aimed) / total(plain.counts), 1, 0.015);
  EXPECT_NEAR(total(uniform) / total(plain.counts), 1, 0.08);
  EXPECT_LT(misplaced(aimed, plain.counts), misplaced(uniform, plain.counts) / 2);
}

TEST_P(CloudCounts, ImportanceSamplingFindsAViewThatUniformSamplingMisses) {
  // Every orbit visits c and then leaves, so a pixel's count is its share of the disc.
  constexpr double side = 2e-5, points = 200'000;
  const CloudLayer cloud{.formula = "1e12 z + c", .points = points, .iterations = 5};
  const std::vector<double> counts = render_values(within(cloud, 0.7, 0.7 + side, -0.4, -0.4 + side), {2, 2});
  const double expected = points * side * side / 4 / (4 * std::numbers::pi);
  EXPECT_THAT(counts, testing::Each(testing::DoubleNear(expected, expected / 10)));
}

std::vector<Scene> one_of_each_cloud() {
  return {
      de_jong(), within({.points = 30'000, .iterations = 700, .green = 50}, -2, 1, -1, 1),
      within({.formula = "w = w/2 + z/9; z^2 + c sqrt(c) + w", .start = "w = 0", .points = 60'000, .iterations = 30},
             0.1, 0.3, 0.4, 0.6),
      within({.cloud = CloudKind::diagram, .formula = "c sin(pi x)", .points = 500, .iterations = 301, .settle = 77},
             0.6, 1, 0, 1)};
}

TEST_P(CloudCounts, SlicingChangesNoCount) {
  for (const Scene& scene : one_of_each_cloud()) {
    RenderOptions how = options();
    how.launch_budget_ms = 0.01;
    backend().reset_launch_stats();
    const std::vector<double> sliced = render_values(scene, {50, 40}, how);
    EXPECT_GT(backend().launch_stats().launches, 8U);
    how.launch_budget_ms = 200;
    EXPECT_GT(total(sliced), 0) << scene.layers[0].as<CloudLayer>()->formula;
    EXPECT_EQ(render_values(scene, {50, 40}, how), sliced) << scene.layers[0].as<CloudLayer>()->formula;
  }
}

// Passes all on to a back end, but hides its compiler.
class Interpreting final : public Backend {
 public:
  explicit Interpreting(Backend& inner) : inner_(&inner) {}

  const BackendInfo& info() const override { return inner_->info(); }
  void* allocate(size_t bytes, Memory kind) override { return inner_->allocate(bytes, kind); }
  void release(void* memory, size_t bytes, Memory kind) noexcept override { inner_->release(memory, bytes, kind); }
  size_t peak_device_bytes() const override { return inner_->peak_device_bytes(); }
  void fill(void* device, std::uint8_t byte, size_t bytes) override { inner_->fill(device, byte, bytes); }
  void upload(void* device, const void* host, size_t bytes) override { inner_->upload(device, host, bytes); }
  void download(void* host, const void* device, size_t bytes) override { inner_->download(host, device, bytes); }
  Ticket ticket() override { return inner_->ticket(); }
  bool is_done(Ticket ticket) override { return inner_->is_done(ticket); }
  void wait(Ticket ticket) override { inner_->wait(ticket); }
  LaunchStats launch_stats() override { return inner_->launch_stats(); }
  void reset_launch_stats() override { inner_->reset_launch_stats(); }
  void launch_bytes(const Kernel& kernel, LaunchShape shape, std::span<const std::byte> job) override {
    inner_->launch_bytes(kernel, shape, job);
  }
  int resident_blocks(const Kernel& kernel, int threads) override { return inner_->resident_blocks(kernel, threads); }
  std::unique_ptr<ImageTexture> make_texture(const float* texels, int width, int height) override {
    return inner_->make_texture(texels, width, height);
  }
  std::unique_ptr<FourierPlan> make_fourier_plan(const FourierShape& shape) override {
    return inner_->make_fourier_plan(shape);
  }

 private:
  Backend* inner_;
};

TEST_P(CloudCounts, CompiledCodeCountsAsTheInterpreterDoesAndTakesOverFromIt) {
  if (backend().info().is_cpu()) GTEST_SKIP() << "the CPU only interprets";
  Interpreting interpreting(backend());
  RenderOptions how = options();
  how.launch_budget_ms = 0.01;
  for (const Scene& scene : one_of_each_cloud()) {
    Renderer plain(interpreting), compiled(backend());
    plain.show(scene, {50, 40}, options());
    plain.finish();
    compiled.show(scene, {50, 40}, how);
    compiled.work(0);
    backend().wait_for_compiler();
    backend().reset_launch_stats();
    compiled.finish();
    EXPECT_GT(backend().launch_stats().of_generated_code, 0U);
    EXPECT_EQ(compiled.values(), plain.values()) << scene.layers[0].as<CloudLayer>()->formula;
  }
}

TEST_P(CloudCounts, ACountPassesThirtyTwoBits) {
  if (GetParam() != Target::cuda) GTEST_SKIP() << "it takes seconds, and only a GPU ever counts in 32 bits";
  const CloudLayer cloud{.cloud = CloudKind::attractor, .formula = "z/2 + i", .points = 4400, .iterations = 1'000'000};
  EXPECT_THAT(render_values(within(cloud, -1, 1, 1, 3), {1, 1}), testing::ElementsAre(4.4e9));
}

}  // namespace
}  // namespace fieldscope::cloud_test
