#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/escape/formula_colours.h"
#include "core/escape/map_source.h"
#include "core/escape/pixel/map_code.h"

#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

TEST(EscapeSource, HoldsNoneOfTheUsersText) {
  const IteratedMap map({.formula = "speed = 0.123456\nz^3+speed*k_7+c"});
  for (const std::string& source : {direct_source(map, true, 0).text, perturbed_source(*map.perturbed, true, 0).text}) {
    for (const char* word : {"speed", "k_7", "123456"}) EXPECT_THAT(source, testing::Not(testing::HasSubstr(word)));
  }
}

TEST(EscapeSource, CompilesForTheOldestCardAndAsPtxForAFutureOne) {
  const IteratedMap map({.plane = Plane::mandelbrot, .formula = "z^3/(a-z)+abs(re(z))+c", .start = "c/2"});
  EXPECT_THAT(*compile_with_nvrtc(direct_source(map, true, MapFeature::watched).text, 75),
              testing::StartsWith("\177ELF"));
  EXPECT_THAT(*compile_with_nvrtc(perturbed_source(*map.perturbed, false, map.perturbed->features).text, 990),
              testing::HasSubstr(".entry"));
}

TEST(EscapeSource, CompilesForAProgram) {
  const IteratedMap map(
      {.formula = "w = w + floor(z); z^2 + w/9", .start = "w = z", .turns = {"z^3 + iter"}, .until = "x > 9"});
  for (const MapSource& source :
       {direct_source(map, false, map.features), perturbed_source(*map.perturbed, true, map.perturbed->features)})
    EXPECT_THAT(*compile_with_nvrtc(source.text, 75), testing::StartsWith("\177ELF"));
}

TEST(EscapeSource, CompilesForAReferenceWithATail) {
  const IteratedMap map({.plane = Plane::mandelbrot, .formula = "z^3+a*c"});
  EXPECT_THAT(*compile_with_nvrtc(long_source(*map.perturbed, MapFeature::cheap).text, 75),
              testing::StartsWith("\177ELF"));
}

TEST(EscapeSource, CompilesForColouringFormulas) {
  const FractalLayer layer{.colouring = {.outside = "count/a + mean(arg z) + distance", .inside = "|multiplier|"}};
  const IteratedMap map(layer);
  const ColourProgram program(layer, {});
  const std::string terms = TermProgram(map, program.needs, false, {}).source;
  const u32 features = MapFeature::watched | MapFeature::periodic | MapFeature::noted;
  for (const std::string& source : {direct_source(map, true, features, terms).text, places_source(program, true),
                                    perturbed_source(*map.perturbed, false, features, terms).text})
    EXPECT_THAT(*compile_with_nvrtc(source, 75), testing::StartsWith("\177ELF"));
}

TEST(EscapeSource, CompilesForLoops) {
  const IteratedMap map({.formula = "product(k, 1, n, z - k) + integral(w, 0, z, cos w) + c"});
  EXPECT_TRUE(compile_with_nvrtc(direct_source(map, true, map.features).text, 75));
}

// As when a formula is dropped and then wanted again.
TEST(Nvrtc, ACancellationThatIsWithdrawnStillGivesNoCode) {
  const std::string source = direct_source(IteratedMap({.formula = "z^3+c"}), true, MapFeature::cheap).text;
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
