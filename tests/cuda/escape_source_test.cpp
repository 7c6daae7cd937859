#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/escape/orbit_source.h"

#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

TEST(EscapeSource, HoldsNoneOfTheUsersText) {
  const IteratedMap map({.formula = "speed = 0.123456\nz^3+speed*k_7+c"});
  for (const std::string& source : {direct_orbits_source(map, true, true), perturbed_orbits_source(map, true)}) {
    for (const char* word : {"speed", "k_7", "123456"}) EXPECT_THAT(source, testing::Not(testing::HasSubstr(word)));
  }
}

TEST(EscapeSource, CompilesForTheOldestCardAndAsPtxForAFutureOne) {
  const IteratedMap map({.plane = Plane::mandelbrot, .formula = "z^3/(a-z)+abs(re(z))+c", .start = "c/2"});
  EXPECT_THAT(*compile_with_nvrtc(std::string(direct_orbits_source(map, true, true)), 75),
              testing::StartsWith("\177ELF"));
  EXPECT_THAT(*compile_with_nvrtc(std::string(perturbed_orbits_source(map, false)), 990), testing::HasSubstr(".entry"));
}

// As when a formula is dropped and then wanted again.
TEST(Nvrtc, ACancellationThatIsWithdrawnStillGivesNoCode) {
  const std::string source = std::string(direct_orbits_source(IteratedMap({.formula = "z^3+c"}), true, false));
  int polls = 0;
  ASSERT_TRUE(compile_with_nvrtc(source, 90, [&] { return ++polls < 0; }));
  for (const int cancelling : {polls / 3, polls / 2, polls * 3 / 4}) {
    int poll = 0;
    EXPECT_FALSE(compile_with_nvrtc(source, 90, [&] { return poll++ == cancelling; })) << cancelling;
  }
}

TEST(Nvrtc, AFailureNamesTheCallAndGivesTheLog) {
  EXPECT_THAT([] { compile_with_nvrtc("int broken = undeclared;", 75); },
              testing::ThrowsMessage<DeviceError>(
                  testing::AllOf(testing::HasSubstr("nvrtcCompileProgram"), testing::HasSubstr("undeclared"))));
}

}  // namespace
}  // namespace fieldscope
