#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/importers.h"
#include "core/files/import/xaos_colouring.h"
#include "core/files/import/xaos_formula.h"
#include "core/math/big_float.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

// "(name argument ...)", with quotes taken off.
struct Command {
  size_t line;
  std::vector<std::string> words;

  std::string place() const { return "line " + std::to_string(line) + ", " + words.front(); }

  const std::string& argument(size_t number, size_t count = 1) const {
    if (words.size() != count + 1) throw BadInput("expected " + std::to_string(count) + " after its name");
    return words[number];
  }

  DecimalComplex point(size_t first, size_t count) const {
    return {Decimal::parse(argument(first, count)), Decimal::parse(argument(first + 1, count))};
  }
};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  std::optional<Command> next() {
    if (!skip_space()) return std::nullopt;
    Command command{line_, {}};
    const auto refuse = [&](const char* cause) { throw BadInput("line " + std::to_string(command.line) + cause); };
    if (take(1) != "(") refuse(": expected a command in brackets, such as (view 0 0 2.5 2.5)");
    while (skip_space() && rest_.front() != ')' && rest_.front() != '(') command.words.push_back(word());
    if (take(1) != ")") refuse(": the bracket is not closed");
    if (command.words.empty()) refuse(": the brackets are empty");
    return command;
  }

 private:
  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    line_ += std::ranges::count(taken, '\n');
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // And comments. False at the end.
  bool skip_space() {
    while (take(rest_.find_first_not_of(" \t\r\n")), rest_.starts_with(';')) take(rest_.find_first_of("\r\n"));
    return !rest_.empty();
  }

  std::string word() {
    if (rest_.front() != '"') {
      const std::string_view bare = take(rest_.find_first_of(" \t\r\n();"));
      return lower_case(bare.substr(bare.starts_with('\'') ? 1 : 0));
    }
    take(1);
    std::string text;
    for (std::string_view next; !(next = take(1)).empty() && next != "\"";) text += next == "\\" ? take(1) : next;
    return text;
  }

  std::string_view rest_;
  size_t line_ = 1;
};

struct Position {
  Position() { choose("mandel"); }

  void choose(const std::string& name) {
    const XaosView view = formula.choose(name);
    center = DecimalComplex::parse(view.center);
    width = Decimal::parse(view.width);
    height = Decimal::parse(view.height);
    degrees = 0;
  }

  XaosFormula formula;
  DecimalComplex center;
  Decimal width, height;
  double degrees = 0;
  u32 iterations = 170;
  XaosColouring colouring;
  std::vector<std::string> lost;
};

bool read_flag(const std::string& text) {
  if (text != "#t" && text != "#f") throw BadInput(quoted_excerpt(text) + " is not #t or #f");
  return text == "#t";
}

// Each is six hexadecimal digits.
std::vector<GradientStop> read_colours(const Command& command) {
  if (command.words.size() == 1) throw BadInput("expected colours after its name");
  std::vector<Rgba> colours;
  for (const std::string& word : std::span(command.words).subspan(1)) {
    u32 bits = 0;
    const char* end = word.data() + word.size();
    if (word.size() != 6 || std::from_chars(word.data(), end, bits, 16).ptr != end) {
      throw BadInput(quoted_excerpt(word) + " is not a colour such as \"ff8000\"");
    }
    colours.push_back({u8(bits >> 16), u8(bits >> 8), u8(bits), 255});
  }
  return evenly_spaced(colours);
}

void lose(const std::string& name, Position& position) {
  constexpr size_t most_named = 20;
  if (position.lost.size() < most_named && std::ranges::count(position.lost, name) == 0) position.lost.push_back(name);
}

void obey(const Command& command, Position& position) {
  const std::string& name = command.words.front();
  XaosFormula& formula = position.formula;
  if (name == "initstate") {
    position = {};
  } else if (name == "formula") {
    position.choose(command.argument(1));
  } else if (name == "usrform") {
    formula.user_step = {command.argument(1), command.place()};
  } else if (name == "usrforminit") {
    formula.user_start = {command.argument(1), command.place()};
  } else if (name == "julia") {
    formula.is_julia = read_flag(command.argument(1));
  } else if (name == "juliaseed") {
    formula.julia_seed = command.point(1, 2);
  } else if (name == "perturbation") {
    formula.start_offset = command.point(1, 2);
  } else if (name == "plane") {
    formula.plane = read_count(command.argument(1), 0, XaosFormula::last_plane);
  } else if (name == "bailout") {
    formula.squared_bailout = read_number(command.argument(1), 0, 1e300);
  } else if (name == "maxiter") {
    position.iterations = read_count(command.argument(1), 1, 4'000'000'000);
  } else if (name == "angle") {
    position.degrees = read_number(command.argument(1));
  } else if (name == "view") {
    position.center = command.point(1, 4);
    position.width = Decimal::parse(command.argument(3, 4));
    position.height = Decimal::parse(command.argument(4, 4));
  } else if (name == "incoloring") {
    position.colouring.inside_mode = read_count(command.argument(1), 0, XaosColouring::last_inside_mode);
  } else if (name == "palettecolors") {
    position.colouring.gradient = read_colours(command);
    std::erase(position.lost, "palette");
  } else if (name == "palette" || name == "defaultpalette") {
    position.colouring.gradient.clear();
    if (name == "palette") lose(name, position);
  } else {
    lose(name, position);
  }
}

Decimal span_to_hold(const Decimal& width, const Decimal& height, Size picture) {
  const BigFloat for_width = BigFloat(width, 128) * BigFloat(picture.height, 128) / BigFloat(picture.width, 128);
  return BigFloat(height, 128) < for_width ? for_width.to_decimal(17) : height;
}

}  // namespace

Scene import_xaos(std::string_view text, Size picture, Warnings& warnings) {
  Scanner scanner(text);
  std::optional<Command> command = scanner.next();
  if (!command) throw BadInput("it holds no XaoS commands");
  Position position;
  for (; command; command = scanner.next()) {
    at_place(command->place(), [&] { obey(*command, position); });
  }
  FractalLayer layer = layer_of(position.formula, position.colouring.inside_mode != 0, warnings);
  layer.iterations = position.iterations;
  layer.colouring = colouring_of(position.colouring, position.iterations, warnings);

  Scene scene{.layers = {{layer}}, .view = {position.center, span_to_hold(position.width, position.height, picture)}};
  scene.view.rotation_degrees = position.degrees;
  scene.view.transform = upside_down({});
  warn_of_losses(position.lost, warnings);
  return scene;
}

}  // namespace fieldscope
