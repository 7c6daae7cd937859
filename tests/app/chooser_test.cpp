// The lists of palettes, and the gradient editor with its library.
#include <gmock/gmock.h>

#include "app/window.h"
#include "core/render/palette.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

class Choosers : public WindowTest {
 protected:
  void open_fractal() { open_wide({"--julia=-0.8+0.156i", "--iterations=20", "--samples=1"}); }

  // Closes the pop-up first, since it holds the keys.
  Layer chosen_layer() const {
    input_and_rest("key Escape");
    return saved_scene().layers.at(0);
  }
  FractalColouring chosen_colouring() const { return std::get<FractalLayer>(chosen_layer().content).colouring; }

  void type_colour(const std::string& hex) const {
    click("495 427");
    input("key ctrl+a");
    type(hex);
    input_and_rest("key Return");
  }

  static std::filesystem::path kept_file(const std::string& name) {
    return std::filesystem::path(std::getenv("XDG_DATA_HOME")) / "fieldscope" / "gradients" / (name + ".toml");
  }

  // The editor's bar runs from x = 196 to 916, and the eight stops of dusk are 90 apart.
  const std::string palettes_ = "990 360", edit_ = "950 388", delete_stop_ = "465 511", reverse_ = "465 544",
                    space_evenly_ = "465 572";
  const std::vector<GradientStop> dusk_ = gradient_of(find_palette("dusk"));
  const Rgba green_{0, 255, 0, 255};
};

INSTANTIATE_TEST_SUITE_P(, Choosers, testing::Values("cpu"), [](const auto& test) { return test.param; });

TEST_P(Choosers, SwatchesAreTriedOneAfterAnotherAndUndone) {
  open_fractal();
  choose(palettes_, "950 125");
  click("950 245");
  EXPECT_EQ(chosen_colouring().palette, "ocean");
  input_and_rest("key ctrl+z");
  EXPECT_EQ(chosen_colouring().palette, "lagoon");
}

TEST_P(Choosers, AFieldHasTheSwatchesThatRunFromLowToHigh) {
  open_wide({"--field=x", "--samples=1"});
  choose("990 163", "950 208");
  EXPECT_EQ(std::get<FieldLayer>(chosen_layer().content).palette, "ocean");
}

TEST_P(Choosers, StopsAreAddedColouredMovedAndDeleted) {
  open_fractal();
  click(edit_);
  click("340 370");
  type_colour("00FF00");
  drag("826 394", "880 394");
  click("286 394");
  enter("495 455", "1/10");
  click("556 394");
  click(delete_stop_);
  std::vector<GradientStop> wanted = dusk_;
  wanted[7].position = 0.95;
  wanted[1].position = 0.1;
  wanted[4] = {0.2, green_};
  EXPECT_THAT(chosen_colouring().gradient, testing::UnorderedElementsAreArray(wanted));
}

TEST_P(Choosers, ReversingAndSpacingKeepTheMarkedStop) {
  open_fractal();
  click(edit_);
  click("286 394");
  click(reverse_);
  click(space_evenly_);
  type_colour("00FF00");
  std::vector<GradientStop> wanted = dusk_;
  for (size_t index = 0; index < wanted.size(); ++index) wanted[index].colour = dusk_[7 - index].colour;
  wanted[6].colour = green_;
  EXPECT_EQ(chosen_colouring().gradient, wanted);
}

TEST_P(Choosers, AKeptGradientIsRemovedPutBackAndOfferedNextTime) {
  const auto expect_kept = [](bool is_kept) {
    ASSERT_TRUE(eventually([&] { return exists(kept_file("Moss")) == is_kept; }));
  };
  open_fractal();
  click(edit_);
  type_colour("00FF00");
  enter("700 427", "Moss");
  expect_kept(true);
  click("590 599");  // Remove.
  expect_kept(false);
  click("590 599");  // Put back.
  expect_kept(true);

  input_and_rest("key Escape");
  input("key ctrl+q");
  ASSERT_TRUE(eventually([&] { return !window().is_running(); }));
  std::filesystem::remove("stats.json");
  open_fractal();
  choose(palettes_, "855 295");
  std::vector<GradientStop> moss = dusk_;
  moss[0].colour = green_;
  EXPECT_EQ(chosen_colouring().gradient, moss);

  choose(palettes_, "950 55");  // The list now starts higher.
  const FractalColouring named = chosen_colouring();
  EXPECT_EQ(named.palette, "lagoon");
  EXPECT_THAT(named.gradient, testing::IsEmpty());
}

}  // namespace
}  // namespace fieldscope
