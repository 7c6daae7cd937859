// A layer that comes out empty or flat says why, in the window and from a command.
#include <gmock/gmock.h>

#include "core/export/poster.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

FS_BACKEND_SUITE(FlatPictures);

// In tiles, some of which are empty in any of these pictures.
ExportWarnings warnings_of(Backend& backend, const Layer& layer, const RenderOptions& options) {
  const Poster poster{{.layers = {layer}, .view = {.span = Decimal::parse("8")}}, {400, 300}, options};
  return draw_poster(backend, poster, 20'000, [](auto) {}, [](double) {}).warnings;
}

TEST_P(FlatPictures, APlotWithNoPoint) {
  const auto warnings = [&](const char* formula) { return warnings_of(backend(), {PlotLayer{formula}}, options()); };
  EXPECT_THAT(warnings("0.5*1.01^x"), ElementsAre(HasSubstr("write y =")));
  EXPECT_THAT(warnings("x^2 - 2x y + y^2 + 0.01 < 0"), ElementsAre(HasSubstr("No point")));
  for (const char* formula : {"x^2 + y^2 = 0.1", "(x-3)^2 + (y-3)^2 = 0", "x < 100", "sin(x) = 1"}) {
    EXPECT_THAT(warnings(formula), IsEmpty()) << formula;
  }
}

// Every orbit of z/2 stays inside, and the least |z| of the first few differs from pixel to pixel.
TEST_P(FlatPictures, AColouredInsideIsNotFlat) {
  FractalLayer layer{.formula = "z/2", .iterations = 3};
  layer.colouring.shade = Shade::indexed;
  layer.colouring.indexing.rules.top_count = 4;
  EXPECT_THAT(warnings_of(backend(), {layer}, options()), ElementsAre(HasSubstr("No point")));
  layer.colouring.indexing.rules.inside = InsideRule::least_size;
  EXPECT_THAT(warnings_of(backend(), {layer}, options()), IsEmpty());
}

TEST_P(FlatPictures, AFieldWithOneValueOrNone) {
  const auto warnings = [&](const char* formula) { return warnings_of(backend(), {FieldLayer{formula}}, options()); };
  EXPECT_THAT(warnings("sqrt(-1 - x^2)"), ElementsAre(HasSubstr("undefined")));
  EXPECT_THAT(warnings("floor(x/100 + 2.5)"), ElementsAre(HasSubstr("is 2 all over")));
  EXPECT_THAT(warnings("max(x, 3)"), IsEmpty());
}

}  // namespace
}  // namespace fieldscope
