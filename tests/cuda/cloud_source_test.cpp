#include <gmock/gmock.h>

#include "core/cloud/cloud_map.h"
#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

TEST(CloudSource, OfAnAttractorCallsNothingAndHoldsNoneOfTheUsersText) {
  const CloudMap map({.cloud = CloudKind::attractor, .formula = "(sin(k_7 y) - cos(0.123456x), sin(c x) - cos(d y))"});
  for (const char* word : {"k_7", "123456"}) EXPECT_THAT(map.source(false), testing::Not(testing::HasSubstr(word)));
  // A card newer than the compiler gets PTX, which can be read.
  const std::string ptx = compile_with_nvrtc(map.source(false), 990).value_or("");
  EXPECT_THAT(ptx, testing::HasSubstr(".entry"));
  for (const char* slow : {"call.uni", ".local"}) EXPECT_EQ(ptx.find(slow), std::string::npos) << slow;
}

TEST(CloudSource, CompilesForAProgram) {
  const CloudMap map({.formula = "w = w + sqrt(|z|); sum(k, 1, n, z^k) + w c",
                      .start = "w = c",
                      .turns = {"z^3 + iter"},
                      .until = "x > 9"});
  EXPECT_TRUE(compile_with_nvrtc(map.source(true), 75));
}

}  // namespace
}  // namespace fieldscope
