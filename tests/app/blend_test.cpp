// Blended layers and pictures for print, from the command line and in the window.
#include <gmock/gmock.h>

#include "app/samples.h"
#include "app/window.h"
#include "core/image/read_image.h"
#include "core/scene/view_part.h"

namespace fieldscope::blend_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Print : public ProgramTest {
 protected:
  Outcome render(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"render", "--backend=cpu", "--size=90x60"});
    return fieldscope(arguments);
  }
};

TEST_F(Print, ADeepPictureOpensAsItsSceneAndBothFormatsAgree) {
  for (const char* file : {"a.png", "a.TIFF"}) {
    const Outcome outcome =
        render({"--mandelbrot", "--field=x", "--plot=y=x", "--mask=2", "--blend=Soft Light", "--opacity=1,0.5,40%",
                "--background=transparent", "--depth=16", "--dpi=600", "-o", file});
    ASSERT_EQ(outcome.status, 0) << outcome.output;
    const std::vector<Layer> layers = open_file(file, {90, 60}).scene.value().layers;
    EXPECT_TRUE(layers.at(1).mask);
    EXPECT_EQ(layers.at(2).blend, BlendMode::soft_light);
    EXPECT_EQ(layers.at(2).opacity, 0.4);
  }
  EXPECT_EQ(read_file("a.png").substr(24, 2), "\x10\x06");
  EXPECT_EQ(read_image("a.png")->planes[0].texels, read_image("a.TIFF")->planes[0].texels);
}

TEST_F(Print, BadOptionsAreRefusedByCauseAndLeaveNothing) {
  for (const auto& [option, cause] : {std::pair("--opacity=2", "--opacity"),
                                      {"--opacity=1,1", "the layers number 1"},
                                      {"--blend=burn", "soft-light"},
                                      {"--mask=1", "needs a layer over"},
                                      {"--depth=12", "--depth"},
                                      {"--depth=16", "PNG or a TIFF"},
                                      {"--dpi=0", "--dpi"}}) {
    const Outcome outcome = render({"--plot=y=x", option, "-o", "a.svg"});
    EXPECT_EQ(outcome.status, 2) << option;
    EXPECT_THAT(outcome.output, HasSubstr(cause));
  }
  EXPECT_TRUE(fs::is_empty("."));
}

class BlendWindow : public WindowTest {};
INSTANTIATE_TEST_SUITE_P(, BlendWindow, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(BlendWindow, ACopyIsBlendedAndAFramedCropGoesToATiff) {
  open_wide({"--plot=y=x", "--frame", "--samples=1"});
  click("990 86");                // Duplicate.
  choose("1000 252", "950 303");  // Multiply.
  enter("1070 280", "0.5");
  const Scene scene = saved_scene();
  ASSERT_EQ(scene.layers.size(), 2U);
  EXPECT_EQ(scene.layers[1].blend, BlendMode::multiply);
  EXPECT_EQ(scene.layers[1].opacity, 0.5);

  input_and_rest("key ctrl+e");
  enter("1000 135", "1000x1200");
  click("970 219");   // TIFF.
  click("1050 247");  // 16 bits.
  click("950 364");
  ASSERT_TRUE(eventually([] { return fs::exists("fieldscope.tif"); }));
  // What lies inside the window's frame, 404 by 554 pixels from (72, 14), and nothing that its margins hide.
  const View view = open_file("fieldscope.tif", picture_size).scene.value().view;
  const View shown = view_of_part(scene.view, picture_size, {72 + 202, 14 + 277}, 404, 554);
  EXPECT_NEAR(view.span.to_double(), shown.span.to_double(), 1e-6);
  EXPECT_NEAR(view.center.re.to_double(), shown.center.re.to_double(), 1e-6);
  EXPECT_NEAR(view.center.im.to_double(), shown.center.im.to_double(), 1e-6);
}

TEST_P(BlendWindow, ALinkedFractalKeepsItsMapWhenLayersAreMovedOrDeleted) {
  write_file("stack.toml",
             "version = 3\n[[layer]]\nformula = 'z^3+c'\n[[layer]]\nformula = 'z^2+c'\n"
             "[[layer]]\nlinked = true\ncolouring.palette = 'ocean'\n");
  open_wide({"stack.toml", "--samples=1"});
  const auto expect_stack = [&](const char* palette, size_t count) {
    const Scene scene = saved_scene();
    ASSERT_EQ(scene.layers.size(), count);
    EXPECT_EQ(scene.layers[1].as<FractalLayer>()->colouring.palette, palette);
    for (size_t index = 1; index < count; ++index) {
      EXPECT_EQ(scene.layers[index].as<FractalLayer>()->formula, "z^2+c");
      EXPECT_EQ(scene.layers[index].as<FractalLayer>()->is_linked, index == 2);
    }
  };
  drag("18 176", "18 136");  // The copy goes before its source, and they swap roles.
  expect_stack("ocean", 3);
  click("1058 86");  // Delete.
  expect_stack("dusk", 2);
}

}  // namespace
}  // namespace fieldscope::blend_test
