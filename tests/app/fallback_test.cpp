// What happens when the GPU fails, or when something that it needs is missing.
#include <gmock/gmock.h>

#include <iostream>
#include <thread>

#include "app/cli/video_command.h"
#include "app/viewer/viewer.h"
#include "app/window.h"
#include "core/base/platform.h"
#include "core/render/buffer.h"
#include "core/render/kernels.h"
#include "cuda/driver_version.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// A real fault: a kernel writes to a misaligned address. Every later CUDA call in the process then fails.
void fault(Backend& gpu) {
  const Buffer<std::byte> bytes(gpu, 1024);
  clear(gpu, {reinterpret_cast<Rgba*>(bytes.data() + 1), 4, 4}, {});
}

// A child process takes the fault, and says how its checks went by its status.
class LostGpu : public WindowTest {
 protected:
  void SetUp() override {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    WindowTest::SetUp();
  }
  void expect_survival(const std::function<void()>& story) {
    EXPECT_EXIT(run_as_child(story), testing::ExitedWithCode(0),
                "carrying on with the CPU, because .*misaligned address");
  }

 private:
  // The parent sees only the child's standard error.
  [[noreturn]] void run_as_child(const std::function<void()>& story) {
    story();
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int part = 0; part < result.total_part_count(); ++part) std::cerr << result.GetTestPartResult(part);
    WindowTest::TearDown();
    stop_display();
    std::_Exit(HasFailure() ? 1 : 0);
  }
};

INSTANTIATE_TEST_SUITE_P(, LostGpu, testing::Values("cuda"), [](const auto& test) { return test.param; });

TEST_P(LostGpu, TheWindowSavesItsSceneAndCarriesOn) {
  expect_survival([&] {
    const Scene scene{.layers = {{FractalLayer{.c = DecimalComplex::parse("0.25+0.125i")}}}};
    Viewer viewer(scene, {.size = Size{800, 656}, .startup = {.keeps_user_files = true}});
    viewer.workspace().aids.inset = true;
    viewer.run_until_rest();
    EXPECT_EQ(viewer.readout().backend.name, "cuda");
    const std::vector<Rgba> before = viewer.screenshot();
    fault(viewer.backend());
    std::get<FractalLayer>(viewer.workspace().scene.layers[0].content).bailout = 257;
    viewer.frame();
    viewer.run_until_rest();
    EXPECT_EQ(viewer.readout().backend.name, "cpu");
    const size_t in_the_picture = 800 * 610 + 316;
    EXPECT_NEAR(viewer.screenshot()[in_the_picture].b, before[in_the_picture].b, 8);
    std::string saved;
    for (const auto& file : fs::directory_iterator(user_state_folder() / "fieldscope/autosave"))
      saved += read_file(file);
    EXPECT_THAT(saved, HasSubstr("0.25+0.125i"));
  });
}

TEST_P(LostGpu, AVideoResumesOnTheCpu) {
  expect_survival([] {
    const std::jthread saboteur([] {
      const auto gpu = make_cuda_backend();
      while (!fs::exists("frames/frame-000002.png")) std::this_thread::yield();
      fault(*gpu);
    });
    const std::array arguments{"video", "--sweep=c=0:i", "--size=64x36",      "--seconds=10",
                               "-o",    "frames",        "--stats=stats.json"};
    EXPECT_EQ(run_command_line(video_command(), arguments.size(), arguments.data()), 0);
    EXPECT_EQ(stat("backend"), "cpu");
    EXPECT_LT(std::stoi(stat("frames_drawn")), 600);
    for (const char* name : {"frames/frame-000003.png", "frames/frame-000599.png"})
      EXPECT_EQ(read_png(name).size, (Size{64, 36}));
  });
}

TEST_P(LostGpu, TooLittleMemoryMovesAJobToTheCpu) {
  std::vector<std::string> tried;
  const auto job = [&](Backend& backend) {
    tried.push_back(backend.info().name);
    const Buffer<char> buffer(backend, tried.back() == "cuda" ? 2 * cuda_devices()[0].memory_bytes : 1);
  };
  with_backend(BackendChoice::automatic, 0, job);
  EXPECT_THAT(tried, testing::ElementsAre("cuda", "cpu"));
  EXPECT_THAT(
      [&] { with_backend(BackendChoice::cuda, 0, job); },
      testing::ThrowsMessage<GpuFailure>(testing::AllOf(HasSubstr("out of memory"), HasSubstr("--backend auto"))));
}

TEST(Fallbacks, OnlyAGpuFailureRunsAJobAgain) {
  int runs = 0;
  with_backend(BackendChoice::automatic, 0, [&](Backend& backend) {
    if (++runs == 1) throw GpuFailure("the launch timed out");
    EXPECT_EQ(backend.info().name, "cpu");
  });
  EXPECT_EQ(runs, 2);
  EXPECT_THROW(with_backend(BackendChoice::automatic, 0, [&](Backend&) { throw BadInput(std::to_string(++runs)); }),
               BadInput);
  EXPECT_EQ(runs, 3);
}

TEST(Fallbacks, AMissingOrOldDriverOrLibraryComesWithItsRemedy) {
  using testing::ThrowsMessage;
  const CudaDevice recent{.name = "GTX 750", .compute_capability = 50},
      old{.name = "GTX 780", .compute_capability = 35};
  EXPECT_THAT(missing_driver_reason(12090), HasSubstr("needs version 525 or newer"));
  EXPECT_THAT([&] { require_support(old, 11040, 12090); },
              ThrowsMessage<MissingCapability>(HasSubstr("GTX 780 is sm_35")));
  EXPECT_THAT([&] { require_support(recent, 11040, 12090); },
              ThrowsMessage<MissingCapability>(HasSubstr("is for CUDA 11.4; update it to version 525")));
  EXPECT_NO_THROW(require_support(recent, 12000, 12090));
  EXPECT_THAT([] { SharedLibrary("cufft", 9999); }, ThrowsMessage<MissingCapability>(testing::AllOf(
                                                        HasSubstr("libcufft.so.9999"), HasSubstr("CUDA Toolkit"))));
}

}  // namespace
}  // namespace fieldscope
