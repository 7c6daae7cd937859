// Runs one test body on each back end, with and without doubles. The GPU's cases are skipped without one.
#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "core/picture/renderer.h"

namespace fieldscope {

enum class Target { cpu, cpu_without_fp64, cuda, cuda_without_fp64 };

class BackendTest : public testing::TestWithParam<Target> {
 protected:
  void SetUp() override;
  void TearDown() override;

  Backend& backend() { return *backend_; }
  // One sample a pixel, and this target's choice about doubles.
  static RenderOptions options();
  std::vector<double> render_values(const Scene& scene, Size size, const RenderOptions& how = options());
  std::vector<Rgba> render_picture(const Scene& scene, Size size, const RenderOptions& how = options());

 private:
  std::unique_ptr<Backend> backend_;
};

std::string target_name(const testing::TestParamInfo<Target>& info);

// Runs the TEST_P bodies of a class derived from BackendTest on every target.
#define FS_INSTANTIATE_ON_BACKENDS(Suite)                                                                       \
  INSTANTIATE_TEST_SUITE_P(                                                                                     \
      , Suite, testing::Values(Target::cpu, Target::cpu_without_fp64, Target::cuda, Target::cuda_without_fp64), \
      target_name)

// The same for a suite that needs no class of its own.
#define FS_BACKEND_SUITE(Suite)                                                \
  using Suite = BackendTest; /* NOLINT(bugprone-macro-parentheses): a name. */ \
  FS_INSTANTIATE_ON_BACKENDS(Suite)

}  // namespace fieldscope
