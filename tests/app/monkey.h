// Makes up what a careless user might do, as arguments for xdotool. It never quits.
//
// It types no slash, so that the names of the files that it saves stay within its folder.
#pragma once

#include <algorithm>
#include <array>
#include <random>

#include "app/window.h"

namespace fieldscope {

struct Gesture {
  Arguments words;
  int events = 0;  // Moves, resizes, and presses and releases of keys and buttons.
  std::vector<std::filesystem::path> dropped;

  Gesture& move(int x, int y) { return add({"mousemove", std::to_string(x), std::to_string(y)}, 1); }
  Gesture& click(int button) { return add({"click", "--delay=0", std::to_string(button)}, 2); }
  // A button that does nothing, and so only takes a frame.
  Gesture& idle() { return click(8); }
  Gesture& key(const std::string& keys) { return add({"key", "--delay=0", keys}, 2 * int(split(keys, '+').size())); }
  Gesture& type(const std::string& text) {
    return add({"type", "--delay=0", "--args=1", "--", text}, 2 * int(text.size()));
  }
  Gesture& enter(const std::string& text) { return (text.empty() ? key("BackSpace") : type(text)).key("Return"); }
  Gesture& add(const Arguments& command, int count) {
    words.insert(words.end(), command.begin(), command.end());
    events += count;
    return *this;
  }
};

class Monkey {
 public:
  Monkey(unsigned seed, unsigned long window, std::vector<std::string> files)
      : random_(seed), window_(std::to_string(window)), files_(std::move(files)) {}

  Gesture next(Size window) {
    using Kind = Gesture (Monkey::*)();
    constexpr std::array<std::pair<Kind, int>, 13> weights{{{&Monkey::click, 24},
                                                            {&Monkey::drag, 16},
                                                            {&Monkey::wheel, 12},
                                                            {&Monkey::shortcut, 20},
                                                            {&Monkey::undo, 4},
                                                            {&Monkey::escape, 5},
                                                            {&Monkey::fill_box, 8},
                                                            {&Monkey::add_formula, 3},
                                                            {&Monkey::pick_from_menu, 4},
                                                            {&Monkey::drop, 3},
                                                            {&Monkey::browse, 1},
                                                            {&Monkey::resize_at_random, 3},
                                                            {&Monkey::export_and_cancel, 2}}};
    size_ = window;
    if (std::min(window.width, window.height) < 200 && below(3) == 0) return resize({640, 480});
    for (;;) {
      const auto [kind, weight] = pick(weights);
      if (below(24) < weight) return (this->*kind)();
    }
  }

  Gesture resize(Size size) const {
    return Gesture().add({"windowsize", window_, std::to_string(size.width), std::to_string(size.height)}, 1);
  }

  // The export dialog stands at the window's right edge.
  static Gesture& point_in_dialog(Gesture& gesture, Size window, int from_right, int y) {
    return gesture.move(std::max(window.width - from_right, 0), y);
  }
  static Gesture& set_export_size(Gesture& gesture, Size window, const std::string& size) {
    return point_in_dialog(gesture, window, 100, 135).click(1).enter(size);
  }
  // How far down it lies depends on the kind of export.
  static Gesture& press_export_or_cancel(Gesture& gesture, Size window, int y = 364) {
    return point_in_dialog(gesture, window, 40, y).click(1);
  }

 private:
  static constexpr std::array numbers{"0",    "-1",    "1",         "2",      "7",      "0.5",    "40",  "300",
                                      "1e-9", "1e-40", "1e15",      "-1e300", "1e-320", "1e999",  "nan", "inf",
                                      "",     "%s%n",  "-0.8+0.2i", "4e9",    "9x1",    "1e-3000"};
  static constexpr std::array formulas{
      "z^3+c",      "z^2+c+a zprev", "sin(z) c", "z^-2+c",   "conj(z)^2+c", "x^2+y^2=a",  "y<tan(b x)", "x^y=y^x",
      "floor(x)=y", "r=theta",       "sin(x y)", "gamma(z)", "ln(0 x)",     "image(x,y)", "((x",        "1=1"};
  static constexpr std::array keys{
      "Left",        "Right",        "Up",     "Down",   "plus",         "minus",     "Prior",    "Next",
      "bracketleft", "bracketright", "Home",   "End",    "Tab",          "Return",    "space",    "Delete",
      "BackSpace",   "F1",           "F3",     "ctrl+n", "F5",           "F11",       "ctrl+a",   "ctrl+b",
      "ctrl+c",      "ctrl+e",       "ctrl+v", "ctrl+x", "shift+Return", "shift+Tab", "question", "numbersign"};

  // The standard's distributions differ between libraries, and a seed should not.
  int below(int limit) { return int(random_() % std::max(limit, 1)); }
  template <class Choices>
  const Choices::value_type& pick(const Choices& choices) {
    return choices[below(int(choices.size()))];
  }

  Gesture& move_within(Gesture& gesture, int width) {
    const int x = below(std::min(width, size_.width));
    return gesture.move(x, below(size_.height));
  }
  Gesture point(bool is_on_panel) {
    Gesture gesture;
    if (!is_on_panel || below(2) == 0) return move_within(gesture, is_on_panel ? panel_width : size_.width);
    const int from_right = below(inspector_width);
    return point_in_dialog(gesture, size_, from_right + 1, below(size_.height));
  }

  Gesture click() {
    Gesture gesture = point(below(4) > 0);
    gesture.click(below(10) > 0 ? 1 : 2 + below(2));
    return below(8) == 0 ? gesture.click(1) : gesture;
  }

  Gesture drag() {
    Gesture gesture = point(false);
    const std::string button = below(4) == 0 ? "3" : "1";
    const std::string held = pick(std::array{"", "", "", "", "shift", "ctrl"});
    if (!held.empty()) gesture.add({"keydown", "--delay=0", held}, 1);
    gesture.add({"mousedown", button}, 1);
    for (int moves = 1 + below(4); moves > 0; --moves) move_within(gesture, size_.width).add({"sleep", "0.005"}, 0);
    if (below(8) == 0) gesture.key(pick(keys));
    gesture.add({"mouseup", button}, 1);
    return held.empty() ? gesture : gesture.add({"keyup", "--delay=0", held}, 1);
  }

  Gesture wheel() {
    Gesture gesture = point(false);
    const int button = 4 + below(2);
    for (int notches = 1 + below(6); notches > 0; --notches) gesture.click(button);
    return gesture;
  }

  // Any letter may be a shortcut.
  Gesture shortcut() {
    constexpr std::string_view letters = "abcdefghijklmnoprstuvwxyz0123";
    return Gesture().key(below(2) == 0 ? pick(keys) : std::string(1, pick(letters)));
  }

  Gesture undo() {
    Gesture gesture;
    for (int steps = 1 + below(3); steps > 0; --steps) gesture.key(below(3) > 0 ? "ctrl+z" : "ctrl+shift+z");
    return gesture;
  }

  Gesture escape() { return point(false).key("Escape"); }

  // Tab goes on from a box to the next, and so reaches those that are out of sight.
  Gesture fill_box() {
    Gesture gesture = point(true).click(1);
    for (int tabs = below(5); tabs > 0; --tabs) gesture.key("Tab");
    return gesture.key("ctrl+a").enter(below(4) > 0 ? pick(numbers) : pick(formulas));
  }

  Gesture add_formula() { return escape().key("n").enter(pick(formulas)); }

  Gesture pick_from_menu() {
    Gesture gesture = escape();
    gesture.move(below(panel_width), menu_height / 2).click(1);
    return move_within(gesture, panel_width + 100).click(1);
  }

  Gesture drop() {
    Gesture gesture{.events = 1};
    for (int count = 1 + below(4) / 3; count > 0; --count) gesture.dropped.emplace_back(pick(files_));
    return gesture;
  }

  // The browser is slow to take the keyboard, and the clicks give it time.
  Gesture browse() {
    const bool saves = below(2) == 0;
    return escape()
        .key(saves ? "ctrl+s" : "ctrl+o")
        .idle()
        .idle()
        .enter("~")
        .idle()
        .idle()
        .enter(saves ? "saved" : pick(files_));
  }

  Gesture resize_at_random() {
    return resize(pick(
        std::array<Size, 8>{{{1, 1}, {1, 400}, {600, 1}, {345, 27}, {90, 70}, {480, 320}, {521, 700}, {1112, 656}}}));
  }

  Gesture export_and_cancel() {
    Gesture gesture = escape().key("ctrl+e").idle().idle();
    point_in_dialog(gesture, size_, 280, 79).click(1).idle().idle();  // Picture.
    if (below(2) == 0) set_export_size(gesture, size_, pick(std::array{"1", "64", "200x2", "3000"}));
    constexpr std::array buttons{364, 410, 476, 438};
    const int kind = below(2) == 0 ? 0 : below(4);
    point_in_dialog(gesture, size_, 265 - 73 * kind, 79).click(1).idle().idle();
    press_export_or_cancel(gesture, size_, buttons.at(kind));
    return below(2) == 0 ? gesture.idle().click(1) : gesture;
  }

  std::mt19937 random_;
  std::string window_;
  std::vector<std::string> files_;
  Size size_;
};

}  // namespace fieldscope
