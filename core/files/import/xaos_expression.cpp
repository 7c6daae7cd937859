#include "core/files/import/xaos_expression.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formula/formula.h"

namespace fieldscope {
namespace {

// Names that mean the same in both languages.
constexpr std::array shared_values{"z", "c", "i", "pi", "e"};
constexpr std::array shared_functions{"re",    "im",   "abs",  "sin",  "cos",  "tan",  "cot",
                                      "asin",  "acos", "atan", "sinh", "cosh", "tanh", "coth",
                                      "log10", "log2", "exp",  "log",  "sqrt", "pow",  "complex"};

constexpr std::array<std::pair<std::string_view, const char*>, 4> renamed_values{
    {{"p", "zprev"}, {"n", "max(iter,1)"}, {"pi_2", "(pi/2)"}, {"pi2", "(2pi)"}}};

struct Definition {
  std::string_view name, rest, warning;
};

constexpr auto definitions = std::to_array<Definition>({
    {"rabs", "(w) = abs(re(w))"},
    {"sqr", "(w) = w^w", "XaoS computes sqr(w) as w^w, and so does this scene; write w^2 for the square"},
    {"inv", "(w) = 1/w"},
    {"logn", "(b, w) = ln(w)/ln(b)"},
    {"logcn", "(b, w) = ln(w)/ln(b)"},
    {"acot", "(w) = atan(1/w)"},
    {"powi", "(w, n) = w^n"},
    {"powd", "(w, n) = w^re(n)"},
    {"powdc", "(w, n) = w^n"},
    {"rtni", "(w, n, k) = exp((ln(w)+2pi*i*k)/n)",
     "rtni is drawn as the root that it stands for, but XaoS overwrites its argument, so its picture may differ"},
});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

// Spells out what the two languages would read differently. In XaoS a product without a sign binds like any other,
// powers group from the left, and a minus belongs to the number that follows it.
class Translator {
 public:
  explicit Translator(Warnings& warnings) : warnings_(warnings) {}

  std::string translated(std::string_view text) {
    while (!text.empty()) text.remove_prefix(take(text));
    return preamble_ + result_;
  }

 private:
  // The powers under way within one pair of brackets.
  struct Tower {
    size_t start = 0;
    int height = 0;
  };

  // Returns the length of the token taken.
  size_t take(std::string_view text) {
    const char first = text.front();
    const bool may_have_sign = result_.empty() || std::string_view("(*/^").find(result_.back()) != std::string::npos;
    if (is_digit(first) || first == '.' || (first == '-' && may_have_sign && text.size() > 1 && is_digit(text[1]))) {
      double unused = 0;
      const size_t length = std::from_chars(text.data(), text.data() + text.size(), unused).ptr - text.data();
      if (length == 0) throw BadInput("it cannot be read");
      const std::string number(text.substr(0, length));
      add_operand(first == '-' ? "(" + number + ")" : number, true);
      return length;
    }
    if (is_letter(first)) {
      const auto* end = std::ranges::find_if(text, [](char c) { return !is_letter(c) && !is_digit(c) && c != '_'; });
      add_name({text.begin(), end});
      return end - text.begin();
    }
    add_sign(first);
    return 1;
  }

  void add_operand(const std::string& text, bool is_whole) {
    if (follows_operand_) add_sign('*');
    result_ += text;
    follows_operand_ = is_whole;
  }

  // Only known names pass: any other would turn into a slider, and draw something else.
  void add_name(const std::string& name) {
    for (const auto& [theirs, ours] : renamed_values) {
      if (name == theirs) return add_operand(ours, true);
    }
    const bool is_value = std::ranges::count(shared_values, name) > 0;
    if (const auto* defined = std::ranges::find(definitions, name, &Definition::name); defined != definitions.end()) {
      const std::string line = name + std::string(defined->rest) + "\n";
      if (preamble_.find(line) == std::string::npos) {
        preamble_ += line;
        if (!defined->warning.empty()) warnings_.emplace_back(defined->warning);
      }
    } else if (!is_value && std::ranges::count(shared_functions, name) == 0) {
      throw BadInput(quoted_excerpt(name) + " cannot be imported");
    }
    add_operand(name, is_value);
  }

  void add_sign(char sign) {
    if (sign == '(') {
      add_operand("(", false);
      towers_.push_back({result_.size()});
      return;
    }
    if (std::string_view("+-*/^,)").find(sign) == std::string::npos || (sign == ')' && towers_.size() == 1)) {
      throw BadInput("it cannot be read");
    }
    Tower& tower = towers_.back();
    if (sign == '^' && tower.height++ > 0) result_.insert(tower.start, "(").append(")");
    result_ += sign;
    if (sign != '^' && follows_operand_) tower = {result_.size()};
    if (sign == ')') towers_.pop_back();
    follows_operand_ = sign == ')';
  }

  Warnings& warnings_;
  std::string preamble_, result_;
  std::vector<Tower> towers_{1};
  bool follows_operand_ = false;
};

}  // namespace

std::string translate_xaos(const std::string& formula, Warnings& warnings) {
  constexpr size_t longest_formula = 20'000;
  return at_place(quoted_excerpt(formula), [&] {
    if (formula.size() > longest_formula) throw BadInput("it is too long");
    std::string text = replaced(replaced(replaced(lower_case(formula), ";", ","), "{", "(complex("), "}", "))");
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
    text = Translator(warnings).translated(text);
    if (!parse_formula(text, Dialect::map).graph.parameters().empty()) throw BadInput("it cannot be read");
    return text;
  });
}

}  // namespace fieldscope
