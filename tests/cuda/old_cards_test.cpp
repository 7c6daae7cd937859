// Old cards and drivers, as far as they can be tested without one.
#include <gmock/gmock.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "core/base/embedded_file.h"
#include "core/escape/map_source.h"
#include "core/field/field_code.h"
#include "core/field/field_formula.h"
#include "core/formula/formula.h"
#include "core/plot/lower.h"
#include "core/plot/pixel/launch.h"
#include "core/plot/plot_tape.h"
#include "cuda/driver_version.h"
#include "cuda/gpu_of.h"
#include "cuda/interop.h"
#include "cuda/linker.h"
#include "cuda/nvrtc.h"
#include "cuda/toolkit_library.h"
#include "support/backend_test.h"

#if defined(__linux__)
#include <dlfcn.h>
#endif

namespace fieldscope {

std::span<const EmbeddedFile> embedded_kernels();

namespace {

constexpr KernelShell float_shell{"plot_floats", PlotLaunch<float>::registers};

std::string circle_source() {
  Formula formula = parse_formula("x^2 + y^2 = a", Dialect::relation);
  return relation_source(make_plot_tape(formula.graph, lower_relation(formula.graph, formula.root)), false,
                         Linkage::linked);
}

TEST(OldCards, LibrariesSuitTheCardAndTheDriver) {
  const auto majors = [](int card, int driver, int built_for) {
    std::vector<int> found;
    for (const Toolkit& toolkit : usable_toolkits(card, driver, built_for)) found.push_back(toolkit.major);
    return found;
  };
  EXPECT_THAT(majors(90, 13000, 12090), testing::ElementsAre(12, 13));
  EXPECT_THAT(majors(90, 13000, 13000), testing::ElementsAre(13, 12));
  EXPECT_THAT(majors(61, 13000, 12090), testing::ElementsAre(12));
  EXPECT_THAT(majors(86, 12020, 12090), testing::ElementsAre(12));
  EXPECT_THAT(majors(35, 11040, 12090), testing::IsEmpty());
}

TEST(OldCards, FormulasCompileToBinariesFromMaxwellOn) {
  try {
    open_nvrtc(50);
  } catch (const MissingCapability& error) {
    GTEST_SKIP() << error.what();
  }
  const IteratedMap map({.plane = Plane::mandelbrot, .formula = "z^3+a*c"});
  const std::string field = *field_source(FieldFormula("x y").tape(), {});
  for (const std::string& source :
       {direct_source(map, true, map.features).text, perturbed_source(*map.perturbed, false, 0).text, field})
    EXPECT_THAT(*compile_with_nvrtc(source, 50), testing::StartsWith("\177ELF"));
  EXPECT_THAT(*compile_with_nvrtc(field, 88), testing::StartsWith("\177ELF")) << "a card that NVRTC 12 does not list";
}

// Drivers before 550 cannot unpack Zstandard.
TEST(OldCards, KernelsArePackedAsOldDriversExpect) {
  if (CUDA_VERSION >= 13000) GTEST_SKIP() << "this build is not for old drivers";
  const auto number_at = [](std::string_view bytes, size_t place) {
    u32 number = 0;
    std::memcpy(&number, &bytes.at(place), sizeof number);
    return number;
  };
  ASSERT_FALSE(embedded_kernels().empty());
  for (const EmbeddedFile& fatbin : embedded_kernels()) {
    ASSERT_EQ(number_at(fatbin.bytes, 0), 0xba55ed50U) << fatbin.name;
    // Each image has a header, which gives its own size and then the image's.
    for (std::string_view rest = fatbin.bytes.substr(16); !rest.empty();
         rest = rest.substr(number_at(rest, 4) + number_at(rest, 8)))
      EXPECT_NE(number_at(rest, number_at(rest, 4)), 0xfd2fb528U) << fatbin.name;
  }
}

FS_BACKEND_SUITE(Shells);

// The back end hides a failure to link, by compiling the whole kernel.
TEST_P(Shells, LinkWhereTheDriverIsNewEnough) {
  if (backend().info().is_cpu() || !driver_can_link()) GTEST_SKIP() << "there is no linker for this toolkit";
  const Gpu& gpu = gpu_of(backend());
  const auto code = compile_with_nvrtc(circle_source(), gpu.compute_capability(), {}, float_shell);
  EXPECT_NE(Module(gpu.context(), link_into(gpu.context(), float_shell, *code).c_str()).function(generated_entry),
            nullptr);
}

TEST_P(Shells, LoadWithoutALinker) {
  if (backend().info().is_cpu()) GTEST_SKIP() << "the CPU only interprets";
  const Kernel whole = backend().compile(source_with_shell(float_shell, circle_source()));
  backend().wait_for_compiler();
  ASSERT_TRUE(whole.is_ready());
  EXPECT_GE(backend().resident_blocks(whole, PlotLaunch<float>::block_threads),
            backend().info().processors * PlotLaunch<float>::blocks_per_multiprocessor);
}

#if defined(__linux__) && CUDA_VERSION < 13000
// Runs `checks` in a new process, whose driver is the stand-in from tests/old_driver.
void with_old_driver(void (*checks)()) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto in_child = [&] {
    const auto stand_in = std::filesystem::read_symlink("/proc/self/exe").replace_filename("libold_driver.so");
    if (dlopen(stand_in.c_str(), RTLD_NOW) == nullptr) throw MissingCapability(dlerror());
    checks();
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int part = 0; part < result.total_part_count(); ++part) std::cerr << result.GetTestPartResult(part);
    std::_Exit(result.Failed() ? 1 : 0);
  };
  EXPECT_EXIT(in_child(), testing::ExitedWithCode(0), "");
}

TEST(OldDriver, TheStandInLacksWhatCameLater) {
  with_old_driver([] {
    EXPECT_NO_THROW(driver_library().function<void()>("cuLibraryLoadData"));  // From CUDA 12.0.
    for (const char* later : {"cuLibraryEnumerateKernels", "cuEventElapsedTime_v2", "cuFuncLoad"})
      EXPECT_THROW(driver_library().function<void()>(later), MissingCapability) << later;
  });
}

TEST(OldDriver, HasEveryFunctionThatTheBackEndAsksFor) {
  with_old_driver([] {
    EXPECT_EQ(make_cuda_backend()->info().device, "GTX 1060");
    EXPECT_EQ(cuda_device_for_gl(), 7);
  });
}

TEST(OldDriver, GetsAPlotAsABinaryThatNeedsNoLinker) {
  try {
    const SharedLibrary compiler("nvrtc", 12);
  } catch (const MissingCapability& error) {
    GTEST_SKIP() << error.what();
  }
  with_old_driver([] {
    const auto backend = make_cuda_backend();
    const std::string cache = testing::TempDir() + "fieldscope-old-driver-kernels";
    std::filesystem::remove_all(cache);
    backend->set_code_cache(cache);
    const Kernel plot = backend->compile(circle_source(), float_shell);
    backend->wait_for_compiler();
    EXPECT_TRUE(plot.is_ready()) << backend->compiler_problem();
  });
}

TEST(OldDriver, ABuildForAnotherCardIsRefusedWithItsRemedy) {
  with_old_driver([] {
    setenv("OLD_DRIVER_HAS_ANOTHER_CARD", "1", 1);
    EXPECT_THAT([] { make_cuda_backend(); }, testing::ThrowsMessage<MissingCapability>(testing::HasSubstr(
                                                 "no kernels for the GTX 1060 (sm_61); build it again")));
  });
}
#endif

}  // namespace
}  // namespace fieldscope
