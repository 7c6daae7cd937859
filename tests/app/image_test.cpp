#include <gmock/gmock.h>

#include <fstream>

#include "app/drop.h"
#include "app/window.h"
#include "core/image/read_image.h"
#include "support/images.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

// 40x30, with a bright column every 8.
void write_grating(const char* name) {
  const auto values = tabulate({40, 30}, [](int column, int) { return column % 8 == 4; });
  std::ofstream(name, std::ios::binary) << npy_file("<f8", "(30, 40)", bytes_of(values));
}

using ImageCommands = ProgramTest;

TEST_F(ImageCommands, AnImageIsDrawnAtItsOwnSizeOrFitted) {
  write_grating("a.npy");
  ASSERT_EQ(fieldscope({"render", "--image", "a.npy", "-o", "a.png"}).status, 0);
  EXPECT_EQ(read_png("a.png").size, (Size{40, 30}));
  EXPECT_EQ(read_png("a.png").at(4, 0).g, 255);
  EXPECT_EQ(read_png("a.png").at(5, 0).g, 0);

  ASSERT_EQ(fieldscope({"render", "a.npy", "--size=40x50", "--values", "fitted.npy"}).status, 0);
  EXPECT_THAT(read_image("fitted.npy")->warning, HasSubstr("800 NaN"));
}

TEST_F(ImageCommands, ASpectrumHasTheImagesSizeAndAProfile) {
  write_grating("a.npy");
  const Outcome outcome = fieldscope({"render", "--image=a.npy", "--spectrum=1", "--size=64x48", "-o", "both.png",
                                      "--values=spectrum.npy", "--profile=row.csv", "--stats=stats.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_EQ(read_png("both.png").size, (Size{64, 48}));
  EXPECT_EQ(read_image("spectrum.npy")->size, (Size{40, 30}));
  EXPECT_THAT(read_file("row.csv"), HasSubstr("\n20,20,15,150,150,1\n"));
  EXPECT_NEAR(std::stod(read_stats("stats.json")["profile_period"]), 8, 1e-6);
}

TEST_F(ImageCommands, BadImagesAreBadInput) {
  std::ofstream("words.png") << "not a picture";
  for (const auto& [option, cause] :
       {std::pair("--image=words.png", "not a PNG, JPEG, TIFF or NumPy"),
        std::pair("--image=absent.png", "No such file"), std::pair("--field=image(x, y)", "needs an image")}) {
    const Outcome outcome = fieldscope({"render", option, "-o", "out.png"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.output, HasSubstr(cause));
  }
}

TEST_P(WindowTest, ADroppedImageIsFitted) {
  write_grating("a.npy");
  open({"--field", "x"});
  ASSERT_TRUE(drop_files({std::filesystem::absolute("a.npy")}));
  expect("span", 48);
  expect_center(19.5, -14.5);
}

TEST_P(WindowTest, TheProfilesLineDrags) {
  write_grating("a.npy");
  // The strip leaves the picture 500x430, so the image is drawn 12.5 times its size, from y = 27.5.
  open({"--image", "a.npy", "--profile", "row.csv"});
  expect("profile_peaks", 5);
  input_and_rest("mousemove 794 251");
  input_and_rest("mousedown 1");
  input_and_rest("mousemove 531 251");
  input("mouseup 1");
  expect("profile_peaks", 2);
  expect("profile_spacing", 8, 0.1);
}

}  // namespace
}  // namespace fieldscope
