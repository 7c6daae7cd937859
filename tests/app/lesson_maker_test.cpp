// Making a lesson in the window, and following its file.
#include <gmock/gmock.h>

#include <fstream>

#include "app/window.h"
#include "core/files/lesson_file.h"

namespace fieldscope {
namespace {

using testing::ElementsAre;

class MakingLessons : public WindowTest {
 protected:
  // A step for each formula. It is renamed into place, so that the window never reads half of it.
  static void write_lesson(const std::vector<std::string>& formulas, const std::string& ending = "") {
    std::string text = "version = 2\ntitle = 'Lines'\n";
    for (const std::string& formula : formulas) text += "[[step]]\n[[step.layer]]\nformula = '" + formula + "'\n";
    std::ofstream("next") << text << ending;
    std::filesystem::rename("next", "lines.toml");
  }

  // The inspector comes once the lesson has made way for its editor.
  void edit_lesson_file() {
    start_window(with_test_options({"lines.toml", "--samples=1"}, "--size=1112x656"));
    expect("step", "1");
    click(pencil_);
    expect("step", "");
  }

  Lesson save_as(const std::string& name) const {
    enter(save_, name);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(name); }));
    return *open_file(name, picture_size).lesson;
  }

  static std::vector<std::string> formulas_in(const Lesson& lesson) {
    std::vector<std::string> formulas;
    formulas.reserve(lesson.steps.size());
    for (const LessonStep& step : lesson.steps) formulas.emplace_back(formula_of(step.scene.layers.at(0)));
    return formulas;
  }

  // The picture takes a drag from there only if no offer lies over it.
  void expect_no_offer() const {
    drag(load_the_file_, "437 200");
    expect_that("center", [](const std::string& center) { return center != "0,0"; });
  }

  const std::string gallery_menu_ = "205 15", make_a_lesson_ = "220 95", pencil_ = "248 54", add_ = "60 462",
                    lesson_title_ = "250 462", try_it_ = "970 462", save_ = "1040 462", first_card_ = "60 515",
                    second_card_ = "180 515", third_card_ = "296 515", earlier_ = "36 609", use_this_view_ = "168 609",
                    delete_ = "250 609", caption_ = "540 570", load_the_file_ = "437 92", keep_this_one_ = "537 92";
};

INSTANTIATE_TEST_SUITE_P(, MakingLessons, testing::Values("cpu"), [](const auto& test) { return test.param; });

TEST_P(MakingLessons, EachWindowKeepsItsUnsavedLessonToTheLastKey) {
  const std::filesystem::path folder = log_path("state") / "fieldscope";
  for (const auto& [title, file] : {std::pair("First", "unsaved lesson.toml"), {"Second", "unsaved lesson 2.toml"}}) {
    std::filesystem::remove("stats.json");
    open_wide({"--plot=y=x", "--samples=1"});
    choose(gallery_menu_, make_a_lesson_);
    click(add_);
    type(title);
    EXPECT_TRUE(eventually([&] { return read_file(folder / file).find(title) != std::string::npos; }));
    kill_window();
  }
  EXPECT_EQ(open_file(folder / "unsaved lesson.toml", picture_size).lesson->steps.at(0).title, "First");
}

TEST_P(MakingLessons, StepsTakeTheirViewsWordsAndSlidersToAFile) {
  open_wide({"--plot=y=a x+b", "--samples=1"});
  choose(gallery_menu_, make_a_lesson_);
  click(add_);
  type("Slope");  // The new step's title has the keys.
  click(caption_);
  type("It is **steep**: $\\frac{a}{1}$.");
  click("980 538");  // No slider for b,
  click("980 560");  // but a box for the formula.
  enter("235 201", "3");
  expect("set b", "3");
  input("key plus plus");
  expect("span", 6);
  click(add_);
  type("Height");
  enter(lesson_title_, "Straight lines");

  const Lesson lesson = save_as("made.toml");
  EXPECT_EQ(lesson.title, "Straight lines");
  ASSERT_EQ(lesson.steps.size(), 2);
  const LessonStep &first = lesson.steps[0], &second = lesson.steps[1];
  using Kind = LessonSlider::Kind;
  EXPECT_EQ(first.title, "Slope");
  EXPECT_EQ(first.caption, "It is **steep**: $\\frac{a}{1}$.");
  EXPECT_THAT(first.sliders, ElementsAre(LessonSlider{Kind::parameter, "a"}, LessonSlider{Kind::formula, "formula"}));
  EXPECT_EQ(first.scene.parameters.at(1).value.text(), "1");
  EXPECT_NEAR(first.scene.view.span.to_double(), 12, 1e-6);
  EXPECT_EQ(second.title, "Height");
  EXPECT_EQ(second.caption, "");
  EXPECT_THAT(second.sliders, ElementsAre(LessonSlider{Kind::parameter, "a"}, LessonSlider{Kind::parameter, "b"}));
  EXPECT_EQ(second.scene.parameters.at(1).value.text(), "3");
  EXPECT_NEAR(second.scene.view.span.to_double(), 6, 1e-6);

  click(try_it_);
  expect("step", "2");
  input("key Left");
  expect("step", "1");
  expect("set b", "1");
}

TEST_P(MakingLessons, AHiddenLayerGivesAStepNoSlider) {
  open_wide({"--plot=y=a", "--plot=y=b", "--samples=1"});
  click("278 146");
  expect("plot", "y=a");
  choose(gallery_menu_, make_a_lesson_);
  click(add_);
  EXPECT_THAT(save_as("made.toml").steps.at(0).sliders, ElementsAre(LessonSlider{LessonSlider::Kind::parameter, "a"}));
}

TEST_P(MakingLessons, StepsAreReorderedRetakenDeletedAndBroughtBack) {
  write_lesson({"y=1", "y=2", "y=3"});
  edit_lesson_file();
  drag(first_card_, third_card_);
  EXPECT_THAT(formulas_in(save_as("dragged.toml")), ElementsAre("y=2", "y=3", "y=1"));

  click(second_card_);
  expect("plot", "y=3");
  click(earlier_);
  click("200 116");
  input("key End 0 Return");
  expect("plot", "y=30");
  click(use_this_view_);
  click(second_card_);
  expect("plot", "y=2");
  click(delete_);
  input_and_rest("key ctrl+z");
  click(third_card_);
  expect("plot", "y=1");
  click(delete_);
  EXPECT_THAT(formulas_in(save_as("changed.toml")), ElementsAre("y=30", "y=2"));
}

TEST_P(MakingLessons, ALessonFollowsItsFileAndOutlivesAMistakeInIt) {
  write_lesson({"y=1", "y=2", "y=3"});
  open({"lines.toml", "--samples=1"});
  input("key Right");
  expect("plot", "y=2");
  write_lesson({"y=1", "y=20", "y=30"});
  expect("plot", "y=20");
  expect("step", "2");

  const std::string frames = stat("frames");
  write_lesson({"y=4", "y=5", "y=6"}, "[[step");
  expect_that("frames", [&](const std::string& now) { return now != frames; });
  input("key Right");
  expect("plot", "y=30");

  write_lesson({"y=7", "y=8"});
  expect("plot", "y=8");
  expect("step", "2");
}

TEST_P(MakingLessons, AChangedFileReplacesUnsavedWorkOnlyIfAsked) {
  write_lesson({"y=1", "y=2", "y=3"});
  edit_lesson_file();
  click(delete_);
  click(first_card_);
  expect("plot", "y=2");
  const auto change_file = [&](const std::vector<std::string>& formulas) {
    const std::string frames = stat("frames");
    write_lesson(formulas);
    expect_that("frames", [&](const std::string& now) { return now != frames; });
  };
  change_file({"y=4", "y=5"});
  click(keep_this_one_);
  click(second_card_);
  expect("plot", "y=3");

  change_file({"y=60", "y=70"});
  // A frame may have come for another reason, before the window saw the file.
  EXPECT_TRUE(eventually([&] {
    click(load_the_file_);
    click(first_card_);
    return stat("plot") == "y=60";
  }));
}

TEST_P(MakingLessons, UndoAfterSavingDoesNotTakeTheFileForChanged) {
  write_lesson({"y=1", "y=2"});
  edit_lesson_file();
  click(delete_);
  click(save_);
  input_and_rest("key Return");
  input("key Return");  // Replace.
  ASSERT_TRUE(eventually([] { return open_file("lines.toml", picture_size).lesson->steps.size() == 1; }));
  input_and_rest("key ctrl+z");
  expect_no_offer();
}

}  // namespace
}  // namespace fieldscope
