// Lessons as web pages, from the command line and the window. Their pictures are decoded again.
#include <gmock/gmock.h>
#include <webp/decode.h>

#include <format>

#include "app/window.h"
#include "core/export/page/lesson_page.h"
#include "cpu/cpu_backend.h"

namespace fieldscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// What lies between each `opening` and the next `closing`.
std::vector<std::string> all_between(const std::string& text, const std::string& opening, const std::string& closing) {
  std::vector<std::string> found;
  for (size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
    at += opening.size();
    found.push_back(text.substr(at, text.find(closing, at) - at));
  }
  return found;
}

Picture picture_in(const std::string& base64) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<u8> bytes;
  u32 bits = 0, count = 0;
  for (const char digit : base64.substr(0, base64.find('='))) {
    bits = bits << 6 | u32(digits.find(digit));
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes.push_back(u8(bits >> count));
  }
  Picture picture;
  EXPECT_NE(WebPGetInfo(bytes.data(), bytes.size(), &picture.size.width, &picture.size.height), 0);
  picture.pixels.resize(picture.size.pixels());
  EXPECT_NE(WebPDecodeRGBAInto(bytes.data(), bytes.size(), &picture.pixels.front().r, picture.pixels.size() * 4,
                               picture.size.width * 4),
            nullptr);
  return picture;
}

std::vector<std::string> pictures_of(const std::string& page) {
  return all_between(page, "src=\"data:image/webp;base64,", "\"");
}

std::vector<std::string> stops_of(const std::string& page) {
  return all_between(all_between(page, "<template>", "</template>").at(0), "alt=\"", "\"");
}

constexpr const char* two_steps = R"(version = 2
title = "Lines"
[[step]]
caption = 'Drag $a$ up to $\frac{\pi}{2}$, **slowly**.'
sliders = ["formula", "a", "b"]
parameters.a = { value = 0.5, low = -1, high = 2, step = 1 }
parameters.b = { value = 3 }
view.span = 8
[[step.layer]]
formula = "y = a x + b"
[[step]]
title = "At rest"
)";

class Pages : public ProgramTest {
 protected:
  std::string page_of(const std::string& lesson, const Arguments& more = {"--size=48x32"}) const {
    OutputFile("lesson.toml").write({lesson});
    Arguments arguments{"render", "lesson.toml", "--backend=cpu", "-o", "lesson.HTML"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    return read_file("lesson.HTML");
  }
};

TEST_F(Pages, EachFrameIsThePictureOfItsValue) {
  const std::string page = page_of(two_steps, {"--size=450x450", "--theme=dark"});
  EXPECT_THAT(stops_of(page), ElementsAre("−1", "0", "0.5", "1", "2"));
  EXPECT_THAT(page, HasSubstr(R"(max="4" value="2")"));
  const std::vector<std::string> pictures = pictures_of(page);
  const Arguments values{"0.5", "-1", "0", "1", "2", "0.5"};  // The step's own comes first, and the next step last.
  ASSERT_EQ(pictures.size(), values.size());
  for (size_t at = 0; at < values.size(); ++at) {
    fieldscope({"render", "lesson.toml", "--backend=cpu", "--size=450x450", "--theme=dark", "--set=a=" + values[at],
                "-o", "a.png"});
    EXPECT_TRUE(picture_in(pictures[at]).pixels == read_png("a.png").pixels) << at;
  }
  EXPECT_THAT(page, HasSubstr("<mfrac><mrow><mi>π</mi></mrow><mrow><mn>2</mn></mrow></mfrac><mtext>,</mtext>"));
  EXPECT_THAT(page, HasSubstr("<strong>slowly</strong>"));
  EXPECT_THAT(page, Not(HasSubstr("//www")));
  EXPECT_THAT(page, Not(HasSubstr("href")));
}

TEST_F(Pages, SlidersStopAtFewRoundValues) {
  const auto stops = [&](const char* slider, const char* keys) {
    return stops_of(
        page_of(std::format("[[step]]\nsliders = ['{}']\n{}", slider, keys), {"--size=8x8", "--samples=1"}));
  };
  const auto many =
      stops("n", "parameters.n = { value = 7, low = 1, high = 200, step = 1 }\n[[step.layer]]\nformula = 'y = n'");
  EXPECT_THAT(std::span(many).first(5), ElementsAre("1", "5", "7", "10", "15"));
  EXPECT_EQ(many.back(), "200");
  const auto fine =
      stops("a", "parameters.a = { value = 0.3, low = 0.1, high = 0.6 }\n[[step.layer]]\nformula = 'y = a'");
  EXPECT_EQ(fine.size(), 51U);
  EXPECT_EQ(fine.at(20), "0.3");
  EXPECT_EQ(stops("iterations", "stepped = 2\n[[step.layer]]\nkind = 'fractal'").at(0), "0");
  EXPECT_EQ(stops("c", "[[step.layer]]\nkind = 'fractal'").size(), 41U);
  EXPECT_GT(stops("view.rotate", "[[step.layer]]\nformula = 'y = x'").size(), 20U);
}

TEST_F(Pages, WhatUsersWroteStaysText) {
  const auto with_words = [&](const std::string& words) {
    return page_of(
        std::format("title = '''{0} '''\nsummary = '''{0} '''\n[[step]]\ntitle = '''{0} '''\ncaption = '''{0} **{0}x** "
                    "$\\text{{{0}}}$ $\\operatorname{{{0}}} \\mathbb{{{0}}}$ $${0}$$ $\\left< \\begin{{{0}}}$'''",
                    words));
  };
  const std::string plain = with_words("words");
  for (const char* hostile : {"</title></script><script>alert(1)</script>", "<img src=x onerror=alert(1)>",
                              "\" onfocus=\"alert(1)", "<!-- &lt; ]]> <plaintext>"}) {
    const std::string page = with_words(hostile);
    for (const char* markup :
         {"<script", "</script", "<img", "</title", "\" onfocus", "<!--", "&lt;", "<plaintext", "]]>"})
      EXPECT_EQ(all_between(page, markup, " ").size(), all_between(plain, markup, " ").size()) << hostile << markup;
  }
  EXPECT_THAT(with_words("a < b & c"), HasSubstr("<title>a &#60; b &#38; c</title>"));
}

TEST_F(Pages, ASceneOrOneStepMakesAPageToo) {
  EXPECT_EQ(pictures_of(page_of(two_steps, {"--size=48x32", "--step=2"})).size(), 1U);
  ASSERT_EQ(fieldscope({"render", "--backend=cpu", "--plot=y = k x", "--size=16x16", "-o", "slope.html"}).status, 0);
  EXPECT_EQ(stops_of(read_file("slope.html")).size(), 51U);
}

TEST_F(Pages, ShrinkTheirPicturesToStayWithinTheLimitOrRefuse) {
  const std::unique_ptr<Backend> backend = make_cpu_backend();
  LessonPage page{.lesson = {.steps = {{.scene = {.layers = {{FractalLayer{.iterations = 50}}},
                                                  .view = {.span = Decimal::parse("3")}},
                                        .sliders = {{LessonSlider::Kind::c, "c"}}}}},
                  .size = {160, 120},
                  .options = {.samples = 1},
                  .most_bytes = 40'000};
  const auto write = [&] { return write_lesson_page(*backend, page, OutputFile("a.html"), [](double) {}); };
  EXPECT_THAT(write(), testing::Contains(HasSubstr("fewer pixels")));
  const std::string written = read_file("a.html");
  EXPECT_LE(written.size(), page.most_bytes);
  EXPECT_GE(picture_in(pictures_of(written).back()).size.width, 40);

  page.lesson.steps[0].caption = std::string(20'000, 'a');
  EXPECT_THROW(write(), BadInput);
  EXPECT_EQ(read_file("a.html"), written);
}

TEST_F(Pages, BadRequestsAreRefusedByCause) {
  for (const auto& [option, cause] :
       {std::pair("--size=5000x10", "4096 pixels"), std::pair("--values=a.npy", "--values"),
        std::pair("--set=a=1", "step 2: --set")}) {
    const Outcome outcome = fieldscope({"render", "--backend=cpu", "--lesson=conics", option, "-o", "a.html"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.output, HasSubstr(cause));
  }
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

class PageExport : public WindowTest {};
INSTANTIATE_TEST_SUITE_P(, PageExport, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(PageExport, TheDialogOffersTheLesson) {
  OutputFile("lines.toml").write({two_steps});
  start_window(with_test_options({"lines.toml"}, "--size=1112x656"));
  expect("step", 1);
  input_and_rest("mousemove 600 330");
  input_and_rest("key ctrl+e");
  click("1075 79");
  click("950 201");
  ASSERT_TRUE(eventually([] { return std::filesystem::exists("lesson.html"); }));
  EXPECT_EQ(picture_in(pictures_of(read_file("lesson.html")).at(5)).size, LessonPage::usual_size);
}

}  // namespace
}  // namespace fieldscope
