#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include "core/escape/deep/perturbed_plan.h"
#include "core/escape/escape_job.h"
#include "core/escape/sliced_pass.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::reference_test {
namespace {

constexpr Size size{24, 16};

// A minibrot of period 95, and the middle of an endless spiral.
constexpr const char* snowflake = "-0.10109636383993165592816085430+0.95628651081735655377619071205i";
constexpr const char* whirlpool =
    "-0.776610592599701856564039502552994749328170321439866000969243657852+0.134608961675028166056737270233057809541i";

Scene mandelbrot(const char* center, const char* span, u64 iterations, const char* formula = "z^2+c") {
  return fractal_scene({.plane = Plane::mandelbrot, .formula = formula, .iterations = iterations}, center, span);
}

ReferenceRequest request_for(const Scene& scene) {
  const FractalLayer& layer = *scene.layers[0].as<FractalLayer>();
  return {{.map = std::make_shared<const IteratedMap>(layer), .bailout = 256},
          scene.view.center,
          precision_bits(scene.view, size),
          *layer.iterations,
          log2_pixel_size(scene.view, size) + 4};
}

Reference orbit_of(const ReferenceRequest& request) {
  Reference reference = blank_reference(request);
  compute_orbits(reference, request, {}, [](const Wide<double>*, int) {});
  return reference;
}

class References : public BackendTest {
 protected:
  void TearDown() override {
    std::filesystem::remove_all(folder);
    BackendTest::TearDown();
  }

  std::vector<EscapeSample> samples_along(ReferenceTables& tables, const Scene& scene,
                                          const ReferenceRequest& request) {
    const EscapeJob job = make_escape_job(request.dynamics.map, *scene.layers[0].as<FractalLayer>(), scene, size,
                                          options(), backend().info());
    const PixelAxes axes = pixel_axes(scene.view, size);
    const OffsetView view{{axes.right.x, axes.right.y}, {axes.up.x, axes.up.y}, 0, 0, axes.exponent, false};
    tables.upload(backend());
    Buffer<EscapeSample> samples(backend(), size.pixels());
    SlicedPass pass(backend());
    pass.begin(make_sample_grid(samples.data(), size),
               tables.launcher({view, job.ending(request.steps), {}, job.map->perturbed->features}), false);
    for (; !pass.has_just_finished(); backend().finish()) pass.launch(0.05);
    return samples.read();
  }

  std::vector<double> counts_along(ReferenceTables& tables, const Scene& scene, const ReferenceRequest& request) {
    std::vector<double> counts;
    for (const EscapeSample sample : samples_along(tables, scene, request))
      counts.push_back(sample.fate == Fate::escaped ? double(sample.count()) : -1);
    return counts;
  }

  std::filesystem::path folder = testing::TempDir() + "fieldscope-references-" + std::to_string(std::random_device()());
};

FS_INSTANTIATE_ON_BACKENDS(References);

TEST_P(References, ATailGivesExactCountsWhereverTheHeadEnds) {
  const ExactMap cubic = [](const Exact& z, const Exact& c, const Exact&) { return z * z * z + c; };
  const std::pair<Scene, ExactMap> cases[] = {
      {mandelbrot(snowflake, "1e-21", 3000), exact_quadratic},
      {mandelbrot(whirlpool, "1e-30", 20'000), exact_quadratic},
      {mandelbrot("-1.9", "1e-400", 5000), exact_quadratic},
      {mandelbrot("-0.34062501931660664019439424403783088+1.27122987841870623913561299102106497i", "1e-30", 500,
                  "z^3+c"),
       cubic}};
  for (const auto& [scene, map] : cases) {
    ReferenceRequest request = request_for(scene);
    const u64 length = orbit_of(request).length();
    for (const size_t head : {u64{3}, length / 2, length - 1}) {
      SCOPED_TRACE(scene.view.span.text() + ", a head of " + std::to_string(head));
      request.most_values = head;
      const auto tables =
          make_reference_tables(request, options().avoid_fp64 ? OffsetType::floats : OffsetType::doubles);
      ASSERT_TRUE(tables->facts.has_tail);
      EXPECT_FALSE(tables->facts.is_cut_off);
      expect_exact_counts(counts_along(*tables, scene, request), scene, size, map, 12);
    }
  }
}

TEST_P(References, AKeptOneDrawsTheSameAndServesOnlyItsOwnPlace) {
  const ReferenceCache cache{DiskCache(folder), 0};
  const Scene scene = mandelbrot(whirlpool, "1e-30", 20'000);
  for (const size_t head : {size_t{500}, ReferenceRequest().most_values}) {
    ReferenceRequest request = request_for(scene);
    request.most_values = head;
    const auto fresh = make_reference_tables(request, OffsetType::doubles, {}, cache),
               kept = make_reference_tables(request, OffsetType::doubles, {}, cache);
    EXPECT_FALSE(fresh->facts.was_kept);
    EXPECT_TRUE(kept->facts.was_kept);
    EXPECT_EQ(counts_along(*kept, scene, request), counts_along(*fresh, scene, request));
  }
  const auto is_kept = [&](const Scene& other) {
    return make_reference_tables(request_for(other), OffsetType::doubles, {}, cache)->facts.was_kept;
  };
  EXPECT_TRUE(is_kept(mandelbrot(whirlpool, "2e-30", 20'000)));
  EXPECT_FALSE(is_kept(mandelbrot(whirlpool, "1e-30", 20'000, "z^2-c")));
  EXPECT_FALSE(is_kept(mandelbrot(snowflake, "1e-30", 20'000)));
  EXPECT_FALSE(is_kept(mandelbrot(whirlpool, "1e-34", 20'000)));
  EXPECT_FALSE(is_kept(mandelbrot("0.25", "1e-30", 100)));
  EXPECT_FALSE(is_kept(mandelbrot("0.25", "1e-30", 200))) << "the one that was kept is too short";
}

TEST_P(References, ADamagedFileIsComputedAgain) {
  const ReferenceCache cache{DiskCache(folder), 0};
  const ReferenceRequest request = request_for(mandelbrot(whirlpool, "1e-30", 20'000));
  const auto is_kept = [&] { return make_reference_tables(request, OffsetType::doubles, {}, cache)->facts.was_kept; };
  ASSERT_FALSE(is_kept());
  const std::filesystem::path file = std::filesystem::directory_iterator(folder)->path();
  const std::uintmax_t bytes = std::filesystem::file_size(file);
  for (const std::uintmax_t left : {bytes - 1, bytes / 2, std::uintmax_t{0}}) {
    std::filesystem::resize_file(file, left);
    EXPECT_FALSE(is_kept()) << left;
  }
  std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(std::streamoff(bytes / 2)) << "damage";
  EXPECT_FALSE(is_kept());
  EXPECT_TRUE(is_kept());
}

// The orbit of 1/4 creeps toward 1/2 for ever, so the first reference would never be ready.
TEST_P(References, ALowerLimitEndsTheWaitForALongOne) {
  PerturbedPlan plan(backend());
  const auto map = request_for(mandelbrot("0.25", "1e-200", 1)).dynamics.map;
  const auto start = [&](u64 limit) {
    const Scene scene = mandelbrot("0.25", "1e-200", limit);
    const EscapeJob job =
        make_escape_job(map, *scene.layers[0].as<FractalLayer>(), scene, size, options(), backend().info());
    plan.start(job);
    return job.ending(limit);
  };
  EXPECT_FALSE(plan.launcher(0, start(FractalLayer::max_iterations), {}));
  for (const Ending ending = start(100); !plan.launcher(0, ending, {});) std::this_thread::yield();
  EXPECT_EQ(plan.facts()->highest_limit, 100U);
}

TEST(Reference, AwaitsPartingOnlyWherePixelsPart) {
  const auto awaiting = [](const char* center) {
    ReferenceRequest request = request_for(mandelbrot(center, "1e-2000", 256));
    request.awaits_parting = true;
    return orbit_of(request);
  };
  const Reference whole = orbit_of(request_for(mandelbrot("-1.9", "1e-2000", 1'000'000))), awaited = awaiting("-1.9");
  ASSERT_GT(whole.length(), 4096U);
  EXPECT_FALSE(awaited.is_open);
  EXPECT_EQ(awaited.rows, whole.rows);
  for (const char* neutral : {"0.25", "-0.75", "-1.25"}) EXPECT_EQ(awaiting(neutral).highest_limit, 256U) << neutral;
}

// Its derivative grows at every step, so it ends with a tenth of the digits that it began with.
TEST(Reference, ShedDigitsChangeNoStoredValue) {
  for (const char* span : {"1e-200", "1e-1500"}) {
    const ReferenceRequest request = request_for(mandelbrot("-1.9", span, 100'000));
    const Reference reference = orbit_of(request);
    ASSERT_FALSE(reference.is_open);
    const BigComplex c(request.point, 2 * request.bits);
    BigComplex z(2 * request.bits);
    for (int n = 1; n < reference.size(); ++n) {
      mpc_sqr(z.get(), z.get(), MPC_RNDNN);
      mpc_add(z.get(), z.get(), c.get(), MPC_RNDNN);
      ASSERT_LT((*reference.row(n) - z.to_wide()).exponent, z.to_wide().exponent - 50) << span << ", step " << n;
    }
  }
}

TEST(Reference, LoopsSoonAtAnAttractingCycleHoweverManyDigitsItHas) {
  for (const char* center : {"-0.1+0.2i", "-0.74", "-1.1+0.1i", "-1.76+0.003i"}) {
    const Reference reference = orbit_of(request_for(mandelbrot(center, "1e-10000", 1'000'000)));
    ASSERT_TRUE(reference.orbits[0].loop) << center;
    EXPECT_LT(*reference.orbits[0].loop, 10'000) << center;
  }
}

// The first 500 steps repeat a repelling cycle to all the digits that are stored.
TEST_P(References, ARepellingCycleIsNotTakenForAnAttractingOne) {
  const Scene scene = mandelbrot("1e-200+i", "3e-200", 3000);
  expect_exact_counts(render_values(scene, size), scene, size, exact_quadratic, 20);
}

TEST_P(References, ADeepInteriorIsProvedSo) {
  const Scene scene = mandelbrot("-1.1+0.1i", "1e-10000", FractalLayer::max_iterations);
  ReferenceRequest request = request_for(scene);
  for (const size_t head : {1 << 20, 9}) {
    request.most_values = head;
    const auto tables = make_reference_tables(request, options().avoid_fp64 ? OffsetType::floats : OffsetType::doubles);
    EXPECT_EQ(tables->facts.has_tail, head == 9);
    for (const EscapeSample sample : samples_along(*tables, scene, request)) ASSERT_EQ(sample.fate, Fate::trapped);
  }
}

}  // namespace
}  // namespace fieldscope::reference_test
