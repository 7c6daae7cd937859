#include <gmock/gmock.h>

#include "core/render/kernel.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

FS_BACKEND_SUITE(Compiler);

TEST_P(Compiler, AFailureIsReportedOnlyWhileItsFormulaIsInUse) {
  if (backend().info().is_cpu()) GTEST_SKIP() << "the CPU only interprets";
  Kernel broken = backend().compile("int broken = undeclared;");
  backend().wait_for_compiler();
  EXPECT_FALSE(broken.is_ready());
  EXPECT_THAT(backend().compiler_problem(), testing::HasSubstr("undeclared"));
  broken = {};
  EXPECT_EQ(backend().compiler_problem(), "");
  backend().set_code_cache("");  // Forgets it altogether.
}

}  // namespace
}  // namespace fieldscope
