#include "core/files/lesson_file.h"

#include <gmock/gmock.h>

#include "core/files/open_file.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

TEST(LessonFiles, EachStepBuildsOnTheOneBefore) {
  const Opened opened = open_text(R"(
title = "Circles"
[[step]]
caption = """
One line,
wrapped.

Another."""
sliders = "a"
parameters.a = 2
layer = [{formula = "x^2 + y^2 = a"}]
[[step]]
view.span = 7
[[step]]
fresh = true
inset = true
layer = [{plane = "mandelbrot"}]
)",
                                  {800, 600});
  ASSERT_TRUE(opened.lesson);
  EXPECT_THAT(opened.warnings, testing::IsEmpty());
  const std::vector<LessonStep>& steps = opened.lesson->steps;
  ASSERT_EQ(steps.size(), 3U);
  EXPECT_EQ(steps[0].caption, "One line, wrapped.\nAnother.");
  EXPECT_EQ(steps[0].sliders.at(0).name, "a");
  EXPECT_EQ(steps[1].scene.layers, steps[0].scene.layers);
  EXPECT_EQ(steps[1].scene.view.span.text(), "7");
  EXPECT_TRUE(steps[2].scene.parameters.empty());
  EXPECT_TRUE(steps[2].inset);
}

TEST(LessonFiles, MistakesAreNamed) {
  for (const auto& [text, words] :
       {std::pair("[[step]]\nsliders = ['b']\nlayer = [{formula = 'y = x'}]", "no slider 'b'"),
        std::pair("[[step]]\ninset = true\nlayer = [{formula = 'y = x'}]", "need a fractal"),
        std::pair("[[step]]\nbudget = 5000\nlayer = [{formula = 'y = x'}]", "250"),
        std::pair("step = []", "one step")}) {
    EXPECT_THAT([&] { open_text(text, {800, 600}); }, testing::ThrowsMessage<BadInput>(HasSubstr(words)));
  }
}

}  // namespace
}  // namespace fieldscope
