#include "app/teach/library.h"

#include <gtest/gtest.h>

#include <map>

#include "app/teach/history.h"
#include "core/picture/renderer.h"
#include "cpu/cpu_backend.h"

namespace fieldscope {
namespace {

// Without axes, which would pass for a picture.
void expect_not_blank(Scene scene) {
  constexpr Size size{96, 60};
  constexpr u32 most_iterations = 1'000'000;
  scene.axes = scene.grid = false;
  for (Layer& layer : scene.layers) {
    auto* fractal = std::get_if<FractalLayer>(&layer.content);
    // One lesson shows a picture that never finishes.
    if (fractal != nullptr && fractal->iterations > most_iterations) fractal->iterations = 1000;
  }
  const auto backend = make_cpu_backend();
  Renderer renderer(*backend);
  renderer.show(scene, size, {.samples = 1, .display_scale = 0.5});
  renderer.finish();
  for (const LayerStatus& layer : renderer.status().layers) EXPECT_EQ(layer.warning, "");
  std::map<int, size_t> pixels_of_shade;
  for (const Rgba pixel : renderer.picture()) ++pixels_of_shade[(pixel.r + pixel.g + pixel.b) / 24];
  EXPECT_GE(pixels_of_shade.size(), 4U);
  for (const auto& [shade, pixels] : pixels_of_shade) EXPECT_LT(pixels, size.pixels() * 99 / 100);
}

TEST(Library, EveryGallerySceneDraws) {
  EXPECT_GE(gallery_scenes().size(), 24U);
  for (const GalleryScene& entry : gallery_scenes()) {
    SCOPED_TRACE(entry.title);
    EXPECT_NE(entry.description, "");
    expect_not_blank(entry.scene);
  }
}

TEST(Library, EveryLessonStepDraws) {
  EXPECT_GE(built_in_lessons().size(), 5U);
  for (const auto& [name, lesson] : built_in_lessons()) {
    for (const LessonStep& step : lesson->steps) {
      SCOPED_TRACE(name + ": " + step.title);
      EXPECT_NE(step.caption, "");
      expect_not_blank(step.scene);
    }
  }
}

TEST(Histories, AGestureIsOneStepAndANewEditDropsTheFuture) {
  History<int> history;
  history.watch(0, false, false);
  for (const int dragged : {1, 2, 3}) history.watch(dragged, true, false);
  history.watch(3, false, false);
  EXPECT_EQ(history.undo(3), 0);
  EXPECT_EQ(history.undo(0), std::nullopt);
  EXPECT_EQ(history.redo(0), 3);
  EXPECT_EQ(history.undo(3), 0);
  history.watch(9, false, false);
  EXPECT_EQ(history.redo(9), std::nullopt);
  EXPECT_EQ(history.undo(9), 0);
}

}  // namespace
}  // namespace fieldscope
