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

TEST(LessonFiles, AreWrittenWholeAndStepsNameOnlyWhatChanges) {
  const auto scene = [](const char* text) { return open_text(text, {800, 600}).scene.value(); };
  const Scene circle = scene("parameters.a = 2\n[[layer]]\nformula = 'x^2 + y^2 = a'");
  Scene nearer = circle;
  nearer.view.span = Decimal::parse("1.2345678901234567890123456789");
  Scene two = nearer;
  two.layers.push_back({FieldLayer{.formula = "\\sin x"}});
  two.spectrum.transforms = 1;
  const Scene fractal = scene("[[layer]]\nplane = 'mandelbrot'\ncolouring.gradient = ['#f00', '#0f0', '#00f']");
  const Lesson lesson{
      .title = "It's \"ours\"",
      .summary = "圆",
      .steps = {{.title = "One",
                 .caption = "**A** $\\frac{1}{2}$\nIt's \\$5",
                 .scene = circle,
                 .sliders = {{LessonSlider::Kind::parameter, "a"}, {LessonSlider::Kind::key, "view.rotate"}}},
                {.scene = nearer},
                {.scene = two},
                {.scene = nearer},
                {.scene = fractal, .inset = true, .orbit = DecimalComplex::parse("0.1i"), .stepped_limit = 3},
                {.scene = fractal, .launches = true, .budget_ms = 2.5},
                {}},
      .cover = 2};
  const std::string text = lesson_to_toml(lesson, {});
  const Opened opened = open_text(text, {800, 600});
  EXPECT_THAT(opened.warnings, testing::IsEmpty());
  EXPECT_TRUE(*opened.lesson == lesson) << text;
  EXPECT_THAT(text, HasSubstr("title = \"\"\nview = { span = \"1.2345678901234567890123456789\" }\n\n[[step]]"));
}

TEST(LessonFiles, WarnOfMathematicsThatCannotBeTypeset) {
  EXPECT_THAT(open_text("[[step]]\n[[step]]\ncaption = '$\\alfa$'", {800, 600}).warnings,
              testing::ElementsAre(HasSubstr("step 2: '\\alfa'")));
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
