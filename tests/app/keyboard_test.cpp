// Keyboards of other countries, quick typists and pasted text, in the real window.
#include <fstream>

#include "app/window.h"

namespace fieldscope {
namespace {

class Keyboard : public WindowTest {
 protected:
  void open_with_layout(const char* layout, const Arguments& arguments) {
    if (given_display() != nullptr) GTEST_SKIP() << "the layout of a real display is left alone";
    input("key shift");  // The server takes the layout of the first keyboard that speaks.
    ASSERT_EQ(run({"setxkbmap", layout}).status, 0);
    open(arguments);
  }

  // `keys` come at once after the N that opens their box.
  void expect_typed(const std::string& keys, const char* formula) const {
    input("key --delay 2 n " + keys + " Return");
    const bool is_graph = !std::string_view(formula).starts_with('y');
    expect(is_graph ? "plot" : "field", (is_graph ? "y = " + std::string(formula) : formula).c_str());
  }

  void expect_powers() const {
    expect_typed("x dead_circumflex 1 0", "x^10");
    expect_typed("e dead_circumflex x plus 1", "e^x+1");
    expect_typed("x dead_circumflex a", "x^a");
    expect_typed("2 dead_circumflex parenleft x minus 1 parenright", "2^(x-1)");
    expect_typed("y dead_circumflex minus 1", "y^-1");
    expect_typed("y dead_circumflex space 3", "y^3");
    expect_typed("x dead_circumflex N", "x^N");
    expect_typed("x dead_circumflex braceleft 2 braceright", "x^{2}");
    expect_typed("y twosuperior", "y²");
  }
};

INSTANTIATE_TEST_SUITE_P(, Keyboard, testing::Values("cpu"), [](const auto& test) { return test.param; });

TEST_P(Keyboard, GermanPowersArriveAsTyped) {
  open_with_layout("de", {"--plot=y=x", "--samples=1"});
  if (!IsSkipped()) expect_powers();
}

TEST_P(Keyboard, FrenchPowersArriveAsTyped) {
  open_with_layout("fr", {"--plot=y=x", "--samples=1"});
  if (!IsSkipped()) expect_powers();
}

TEST_P(Keyboard, AFileNameKeepsItsCircumflex) {
  open_with_layout("fr", {"--plot=y=x", "--samples=1"});
  if (IsSkipped()) return;
  input("key --delay 2 ctrl+s f dead_circumflex e t e Return");
  EXPECT_TRUE(eventually([] { return std::filesystem::exists("fête.toml"); }));
}

// The numbers are X11's for the keys that a US keyboard marks H, S, full stop, ], and Z.
TEST_P(Keyboard, RussianLettersAreShortcutsByTheirPlace) {
  open_with_layout("ru", {"--mandelbrot", "--samples=1", "--iterations=50"});
  if (IsSkipped()) return;
  input("key 43");
  expect("width", 800);
  input("key 39 60 60");
  expect("iterations", "2");
  input("key 35");
  expect("rotate", 5.0);
  input("key ctrl+52");
  expect("rotate", 0.0);
  ASSERT_EQ(run({"setxkbmap", "us"}).status, 0);
}

// Each of these letters is also a shortcut.
TEST_P(Keyboard, KeysThatFollowNAtOnceGoToItsBox) {
  open({"--julia=0", "--samples=1", "--iterations=20"});
  input("key --delay 0 n x minus h a f plus 0 Return");
  expect("plot", "y = x-haf+0");
  expect("julia", "0+0i");
  expect("width", picture_size.width);
}

// The save dialog offers the file's name, which is how it gets onto the clipboard.
TEST_P(Keyboard, PastedItalicsArrive) {
  std::ofstream("𝑦=𝑎𝑥.toml") << "[[layer]]\nformula = 'y=1'\n";
  open({"𝑦=𝑎𝑥.toml", "--samples=1"});
  input_and_rest("key ctrl+s ctrl+a ctrl+c");
  input_and_rest("key Escape");
  input("key n ctrl+v BackSpace BackSpace BackSpace BackSpace BackSpace Return");
  expect("plot", "y=ax");
}

}  // namespace
}  // namespace fieldscope
