#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <numeric>

#include "core/base/error.h"
#include "core/escape/kernels.h"
#include "core/picture/renderer.h"
#include "core/render/device_objects.h"
#include "cpu/cpu_backend.h"
#include "support/exact_orbits.h"

namespace fieldscope {
namespace {

// An asynchronous device that does a thousandth of the CPU's work in each launch budget. Launches and copies wait in
// a queue until the host waits for them, so anything that reads a result too early sees stale memory.
class SlowDevice final : public Backend {
 public:
  size_t most_slices_queued = 0;
  size_t slices_queued = 0;
  size_t slices_run = 0;

  const BackendInfo& info() const override { return cpu_->info(); }
  void* allocate(size_t bytes, Memory kind) override { return cpu_->allocate(bytes, kind); }
  void release(void* memory, size_t bytes, Memory kind) noexcept override {
    finish();
    cpu_->release(memory, bytes, kind);
  }
  size_t peak_device_bytes() const override { return cpu_->peak_device_bytes(); }
  void fill(void* device, std::uint8_t byte, size_t bytes) override {
    queue_.emplace_back([=, this] { cpu_->fill(device, byte, bytes); });
  }
  void upload(void* device, const void* host, size_t bytes) override {
    queue_.emplace_back([=, this, copy = std::string(static_cast<const char*>(host), bytes)] {
      cpu_->upload(device, copy.data(), bytes);
    });
  }
  void download(void* host, const void* device, size_t bytes) override {
    queue_.emplace_back([=, this] { cpu_->download(host, device, bytes); });
  }
  Ticket ticket() override { return done_ + queue_.size(); }
  bool is_done(Ticket ticket) override { return ticket <= done_; }
  void wait(Ticket ticket) override {
    for (; done_ < ticket; ++done_, queue_.pop_front()) queue_.front()();
  }
  LaunchStats launch_stats() override { return cpu_->launch_stats(); }
  void reset_launch_stats() override { cpu_->reset_launch_stats(); }
  void launch_bytes(const Kernel& kernel, LaunchShape shape, std::span<const std::byte> job) override {
    const std::string_view entry = kernel.entry;
    const bool is_slice = entry.starts_with("escape_") && shape.block_height == 1;
    if (is_slice) most_slices_queued = std::max(most_slices_queued, ++slices_queued);
    queue_.emplace_back([=, this, copy = std::vector(job.begin(), job.end())]() mutable {
      if (is_slice) reinterpret_cast<Slice*>(copy.data())->budget_ns /= 1000;
      cpu_->launch_bytes(kernel, shape, copy);
      slices_queued -= is_slice ? 1 : 0;
      slices_run += is_slice ? 1 : 0;
    });
  }
  int resident_blocks(const Kernel& kernel, int threads) override { return cpu_->resident_blocks(kernel, threads); }
  std::unique_ptr<ImageTexture> make_texture(const float* /*texels*/, int /*width*/, int /*height*/) override {
    return nullptr;
  }
  std::unique_ptr<FourierPlan> make_fourier_plan(const FourierShape& shape) override {
    return cpu_->make_fourier_plan(shape);
  }

 private:
  std::unique_ptr<Backend> cpu_ = make_cpu_backend(1);
  std::deque<std::function<void()>> queue_;
  Ticket done_ = 0;
};

constexpr Size size{160, 100};
const RenderOptions live{.samples = 2, .interactive = true};

Scene siegel_disc(unsigned iterations) {
  return fractal_scene({.c = DecimalComplex::parse("-0.390541-0.586788i"), .iterations = iterations}, "0", "2");
}

std::vector<Rgba> finished_picture(Backend& backend, const Scene& scene) {
  Renderer renderer(backend);
  renderer.show(scene, size, live);
  renderer.finish();
  return renderer.picture();
}

TEST(Scheduler, ASlowDeviceGetsTheSamePictureInManyShortLaunches) {
  SlowDevice device;
  EXPECT_TRUE(finished_picture(device, siegel_disc(3000)) == finished_picture(*make_cpu_backend(), siegel_disc(3000)));
  EXPECT_GT(device.slices_run, 200U);
  EXPECT_EQ(device.most_slices_queued, Renderer::max_slices_in_flight);
}

TEST(Scheduler, ANewSceneWaitsOnlyForTheSlicesInFlight) {
  SlowDevice device;
  Renderer renderer(device);
  renderer.show(siegel_disc(4'000'000'000), size, live);
  while (device.slices_run < 20) renderer.work(0);
  EXPECT_LE(device.slices_queued, Renderer::max_slices_in_flight);

  renderer.show(siegel_disc(50), size, live);
  renderer.finish();
  EXPECT_TRUE(renderer.picture() == finished_picture(*make_cpu_backend(), siegel_disc(50)));
}

TEST(Scheduler, GoesFromCoarseToSharpToSmoothAndThenRests) {
  SlowDevice device;
  Renderer renderer(device);
  renderer.show(siegel_disc(100), size, live);
  std::vector<std::string> stages;
  double progress = 0;
  for (; !renderer.is_finished(); renderer.work(0)) {
    const RenderStatus status = renderer.status();
    if (stages.empty() || stages.back() != status.layers[0].activity) stages.push_back(status.layers[0].activity);
    EXPECT_GE(status.progress, std::exchange(progress, status.progress));
  }
  EXPECT_EQ(stages, (std::vector<std::string>{"coarse pass", "pixels", "anti-aliasing"}));

  renderer.picture();
  const Ticket last = device.ticket();
  renderer.show(siegel_disc(100), size, live);
  renderer.work(10);
  EXPECT_FALSE(renderer.needs_paint());
  EXPECT_EQ(device.ticket(), last);
}

TEST(Scheduler, AnInterlacedGridHandsOutEverySampleOnceAndTheWidestSpacedFirst) {
  for (const Size picture : {Size{1, 1}, Size{16, 16}, Size{17, 50}, Size{333, 7}}) {
    SampleGrid grid{.width = picture.width, .height = picture.height};
    grid.blocks = grid.blocks_across() * divide_up(picture.height, 16);
    grid.width_reciprocal = divide_up<u64>(u64{1} << 40, grid.blocks_across());
    std::vector<int> times(picture.pixels());
    int spacing = 16;
    for (u32 number = 0; number < grid.group_size(0); ++number) {
      const SamplePlace place = grid.place(0, number);
      if (place.y >= picture.height) continue;
      ++times.at(grid.index(place));
      EXPECT_GE(std::exchange(spacing, std::gcd(16, std::gcd(place.x, place.y))),
                std::gcd(16, std::gcd(place.x, place.y)));
    }
    EXPECT_EQ(times, std::vector(picture.pixels(), 1));
  }
}

// Mean differences from the finished picture, in the top and the bottom half.
std::array<double, 2> errors_of(const std::vector<Rgba>& picture, const std::vector<Rgba>& finished) {
  std::array<double, 2> errors{};
  for (size_t at = 0; at < picture.size(); ++at) {
    errors.at(2 * at / picture.size()) += 2.0 * std::abs(picture[at].g - finished[at].g) / double(picture.size());
  }
  return errors;
}

// A Julia set's halves are alike, and so should be how far they have come.
TEST(Scheduler, ASlowPictureSharpensEvenlyThroughSeveralResolutions) {
  constexpr Size large{960, 640};
  constexpr RenderOptions options{.samples = 1, .launch_budget_ms = 50, .interactive = true};
  const Scene scene = fractal_scene({.iterations = 200}, "0", "2");
  const auto backend = make_cpu_backend();
  Renderer fast(*backend);
  fast.show(scene, large, {.samples = 1});
  fast.finish();
  const std::vector<Rgba> finished = fast.picture();

  SlowDevice device;
  Renderer renderer(device);
  renderer.show(scene, large, options);
  std::vector<double> errors;
  for (const double progress : {0.01, 0.12, 0.3}) {
    while (renderer.status().progress < progress) renderer.work(0);
    const auto [top, bottom] = errors_of(renderer.picture(), finished);
    EXPECT_NEAR(top / bottom, 1, 0.2) << progress;
    errors.push_back(top + bottom);
  }
  EXPECT_LT(errors[1], 0.9 * errors[0]);
  EXPECT_LT(errors[2], 0.9 * errors[1]);
  renderer.finish();
  EXPECT_TRUE(renderer.picture() == finished);
}

TEST(Scheduler, ABadSceneKeepsTheLastGoodOne) {
  const auto backend = make_cpu_backend();
  Renderer renderer(*backend);
  renderer.show(siegel_disc(50), size, live);
  EXPECT_THROW(renderer.show(fractal_scene({.formula = "z^^2"}, "0", "2"), size, live), BadInput);
  renderer.finish();
  EXPECT_TRUE(renderer.picture() == finished_picture(*backend, siegel_disc(50)));
}

}  // namespace
}  // namespace fieldscope
