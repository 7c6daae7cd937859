#include "support/backend_test.h"

#include <array>

#include "core/base/error.h"
#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

void BackendTest::SetUp() {
  try {
    backend_ = GetParam() < Target::cuda ? make_cpu_backend() : make_cuda_backend();
    backend_->set_code_cache(testing::TempDir() + "fieldscope-test-kernels");
  } catch (const MissingCapability& error) {
    GTEST_SKIP() << error.what();
  }
}

// The interpreter would hide a kernel that does not compile.
void BackendTest::TearDown() {
  if (backend_) {
    EXPECT_EQ(backend_->compiler_problem(true), "");
  }
}

RenderOptions BackendTest::options() {
  return {.samples = 1,
          .avoid_fp64 = GetParam() == Target::cpu_without_fp64 || GetParam() == Target::cuda_without_fp64};
}

std::vector<double> BackendTest::render_values(const Scene& scene, Size size, const RenderOptions& how) {
  Renderer renderer(backend());
  renderer.show(scene, size, how);
  renderer.finish();
  return renderer.values();
}

std::vector<Rgba> BackendTest::render_picture(const Scene& scene, Size size, const RenderOptions& how) {
  Renderer renderer(backend());
  renderer.show(scene, size, how);
  renderer.finish();
  return renderer.picture();
}

std::string target_name(const testing::TestParamInfo<Target>& info) {
  constexpr std::array names{"cpu", "cpu_without_fp64", "cuda", "cuda_without_fp64"};
  return names.at(static_cast<size_t>(info.param));
}

}  // namespace fieldscope
