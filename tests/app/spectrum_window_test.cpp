// Reading a spectrum with the pointer.
#include <fstream>
#include <numbers>

#include "app/window.h"
#include "support/images.h"

namespace fieldscope {
namespace {

TEST_P(WindowTest, TheSpectrumReadsOutUnderThePointerAsMagnitudeOrIntensity) {
  // Each wave's line has half its amplitude, over a zero frequency of 1.
  const auto waves = tabulate({40, 30}, [](int column, int row) {
    return 1 + 0.5 * std::cos(2 * std::numbers::pi * column / 8) + 0.2 * std::cos(2 * std::numbers::pi * row / 5);
  });
  std::ofstream("waves.npy", std::ios::binary) << npy_file("<f8", "(30, 40)", bytes_of(waves));
  open_wide({"--image=waves.npy", "--samples=1"});
  click("1065 52");  // Analysis.
  click("984 86");   // Once.

  // The zero frequency is at (695, 324), and a cycle per pixel is 520 across.
  const auto expect_reading = [&](const std::string& pointer, const char* place, double over_peak) {
    input("mousemove " + pointer);
    expect("spectrum_place", place);
    expect("spectrum_over_peak", over_peak, 1e-5);
  };
  expect_reading("695 324", "(0, 0) cycles per pixel", 1);
  expect_reading("760 324", "(0.125, 0) cycles per pixel", 0.25);
  expect_reading("695 220", "(0, 0.2) cycles per pixel", 0.1);
  expect_reading("630 428", "(-0.125, -0.2) cycles per pixel", 0);
  input("mousemove 420 324");  // Over the image.
  expect("spectrum_place", "");

  click("1050 114");  // Intensity.
  expect_reading("760 324", "(0.125, 0) cycles per pixel", 0.0625);
  EXPECT_TRUE(saved_scene().spectrum.intensity);
  click("1047 254");  // Alone, which moves the zero frequency to x = 570.
  expect_reading("570 220", "(0, 0.2) cycles per pixel", 0.01);
  click("940 114");  // Magnitude.
  expect_reading("635 324", "(0.125, 0) cycles per pixel", 0.25);
}

}  // namespace
}  // namespace fieldscope
