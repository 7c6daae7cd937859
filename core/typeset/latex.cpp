#include "core/typeset/latex.h"

#include <utf8.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/formula/reader/token.h"
#include "core/typeset/latex_symbols.h"

namespace fieldscope {
namespace {

using Kind = MathNode::Kind;
using Role = MathNode::Role;
using Symbols = std::span<const latex::Symbol>;

constexpr int max_nesting = 100;
// Longer numbers come in parts, between which a line may break.
constexpr size_t digits_in_a_part = 10;

struct SymbolTable {
  Symbols symbols;
  Role role;
  FontStyle style = FontStyle::regular;
};

constexpr SymbolTable symbol_tables[] = {{latex::small_greek, Role::ordinary, FontStyle::italic},
                                         {latex::capital_greek, Role::ordinary},
                                         {latex::ordinary, Role::ordinary},
                                         {latex::binary, Role::binary},
                                         {latex::relations, Role::relation},
                                         {latex::openings, Role::opening},
                                         {latex::closings, Role::closing},
                                         {latex::large, Role::large},
                                         {latex::functions, Role::function}};

MathNode text_node(std::string_view text, Role role = Role::ordinary, FontStyle style = FontStyle::regular) {
  return {.kind = Kind::text, .role = role, .text = std::string(text), .style = style};
}

MathNode node_of(Kind kind, auto... parts) {
  MathNode node{.kind = kind};
  (node.parts.push_back(std::move(parts)), ...);
  return node;
}

// By its command, or by what it shows.
std::optional<MathNode> find_symbol(std::string_view wanted, std::string_view latex::Symbol::* key) {
  for (const auto& [symbols, role, style] : symbol_tables) {
    const auto found = std::ranges::find(symbols, wanted, key);
    if (found != symbols.end()) return text_node(found->text, role, style);
  }
  return std::nullopt;
}

void restyle(MathNode& node, FontStyle style) {
  node.style = style;
  for (MathNode& part : node.parts) restyle(part, style);
}

// Between double quotes, TOML takes the start of \frac, \theta, \beta and \rho for a control character.
std::string with_backslashes_restored(std::string_view typed) {
  constexpr std::string_view controls = "\f\t\b\r", letters = "ftbr";
  std::string text;
  for (size_t at = 0; at < typed.size(); ++at) {
    const size_t control = controls.find(typed[at]);
    const bool was_command = control != std::string_view::npos && at + 1 < typed.size() && is_letter(typed[at + 1]);
    text += was_command ? std::string{'\\', letters[control]} : std::string(1, typed[at]);
  }
  return text;
}

class LatexReader {
 public:
  LatexReader(std::string_view text, std::vector<std::string>& problems) : rest_(text), problems_(problems) {}

  MathNode read_all() {
    MathNode all = row();
    while (!rest_.empty()) {
      const std::string stray = take("\\") ? "\\" + std::string(command_name()) : std::string(take_character());
      all.parts.push_back(complain(stray, " closes nothing"));
      all.parts.push_back(row());
    }
    return all;
  }

 private:
  std::string_view take_first(size_t count) { return std::exchange(rest_, rest_.substr(count)).substr(0, count); }
  bool take(std::string_view wanted) { return rest_.starts_with(wanted) && !take_first(wanted.size()).empty(); }
  size_t count_while(bool (*wanted)(char)) const { return std::ranges::find_if_not(rest_, wanted) - rest_.begin(); }
  void skip_blanks() {
    take_first(count_while([](char c) { return c >= 0 && c <= ' '; }));
  }

  std::string_view take_character() {
    auto end = rest_.begin();
    if (!rest_.empty()) utf8::unchecked::next(end);
    return take_first(end - rest_.begin());
  }

  std::string_view command_name() {
    const size_t letters = count_while(is_letter);
    return letters > 0 ? take_first(letters) : take_character();
  }

  bool is_at_command(std::string_view command) const {
    return rest_.starts_with(command) && (rest_.size() == command.size() || !is_letter(rest_[command.size()]));
  }

  MathNode complain(const std::string& typed, const char* cause) {
    problems_.push_back(quoted_excerpt(typed) + cause);
    return text_node(typed);
  }

  bool is_at_end_of_row(char closer) {
    skip_blanks();
    return rest_.empty() || rest_[0] == '}' || rest_[0] == '&' || rest_[0] == closer || rest_.starts_with("\\\\") ||
           is_at_command("\\right") || is_at_command("\\end");
  }

  MathNode row(char closer = '}') {
    MathNode group;
    while (!is_at_end_of_row(closer)) {
      const bool is_script = rest_[0] == '^' || rest_[0] == '_';
      if (!is_script) {
        group.parts.push_back(atom(false));
        continue;
      }
      const size_t slot = take_character() == "_" ? 1 : 2;
      if (group.parts.empty()) group.parts.emplace_back();
      const MathNode& last = group.parts.back();
      if (last.kind == Kind::scripts && !last.parts[slot].is_empty()) group.parts.emplace_back();
      MathNode& base = group.parts.back();
      if (const Role role = base.role; base.kind != Kind::scripts) {
        base = node_of(Kind::scripts, std::move(base), MathNode(), MathNode());
        base.role = role;
      }
      base.parts[slot] = argument();
    }
    return group;
  }

  MathNode argument() {
    if (!is_at_end_of_row('}')) return atom(true);
    problems_.emplace_back("a fraction, a root or a script lacks a part");
    return {};
  }

  MathNode closed_by(MathNode inside, std::string_view closer, const char* opener) {
    if (!take(closer)) complain(opener, " is never closed");
    return inside;
  }

  MathNode atom(bool is_argument) {
    if (depth_ == max_nesting) return complain(std::string(take_first(rest_.size())), " is nested too deeply");
    ++depth_;
    MathNode node = take("{") ? closed_by(row(), "}", "{") : take("\\") ? command() : character(is_argument);
    --depth_;
    return node;
  }

  MathNode character(bool is_alone) {
    if (const size_t digits = count_while(is_digit); digits > 0) {
      return text_node(take_first(is_alone ? 1 : std::min(digits, digits_in_a_part)));
    }
    if (const size_t letters = count_while(is_letter); letters > 0) {
      const bool is_function = std::ranges::count(latex::functions, rest_.substr(0, letters), &latex::Symbol::text) > 0;
      if (is_function && !is_alone) return text_node(take_first(letters), Role::function);
      return text_node(take_first(1), Role::ordinary, FontStyle::italic);
    }
    for (const auto& [symbols, role, style] :
         {SymbolTable{latex::typed_relations, Role::relation}, SymbolTable{latex::typed_binary, Role::binary}}) {
      for (const latex::Symbol& symbol : symbols) {
        if (take(symbol.command)) return text_node(symbol.text, role);
      }
    }
    const std::string_view typed = take_character();
    if (typed == "'") return text_node("′");
    if (typed == "~") return {.kind = Kind::space, .ems = 0.28F};
    if (typed == "−") return text_node(typed, Role::binary);
    if (typed == "(" || typed == "[") return text_node(typed, Role::opening);
    if (typed == ")" || typed == "]" || typed == "!") return text_node(typed, Role::closing);
    if (typed == "," || typed == ";") return text_node(typed, Role::punctuation);
    return find_symbol(typed, &latex::Symbol::text).value_or(text_node(typed));
  }

  std::string_view words_in_braces() {
    skip_blanks();
    if (!take("{")) return take_character();
    const std::string_view words = take_first(std::min(rest_.find('}'), rest_.size()));
    closed_by({}, "}", "{");
    return words;
  }

  MathNode command() {
    const std::string name(command_name());
    if (auto symbol = find_symbol(name, &latex::Symbol::command)) return *std::move(symbol);
    if (const auto* space = std::ranges::find(latex::spaces, name, &latex::Space::command);
        space != std::end(latex::spaces)) {
      return {.kind = Kind::space, .ems = space->ems};
    }
    if (name == "frac" || name == "dfrac" || name == "tfrac" || name == "binom") {
      MathNode top = argument();
      return node_of(name == "binom" ? Kind::binomial : Kind::fraction, std::move(top), argument());
    }
    if (name == "sqrt") {
      MathNode degree = take("[") ? closed_by(row(']'), "]", "[") : MathNode();
      return node_of(Kind::root, argument(), std::move(degree));
    }
    if (name == "overline" || name == "bar") return node_of(Kind::overline, argument());
    if (name == "left") return fenced();
    if (name == "begin") return cases();
    if (name == "operatorname") return text_node(words_in_braces(), Role::function);
    if (name == "text" || name == "textrm") return text_node(words_in_braces());
    if (name == "mathrm" || name == "mathit" || name == "mathbf") {
      MathNode styled = argument();
      restyle(styled, name == "mathrm" ? FontStyle::regular : name == "mathit" ? FontStyle::italic : FontStyle::bold);
      return styled;
    }
    if (name == "mathrel") {
      MathNode relation = node_of(Kind::group, argument());
      relation.role = Role::relation;
      return relation;
    }
    if (name == "mathbb") {
      const std::string_view letter = words_in_braces();
      const auto* found = std::ranges::find(latex::blackboard, letter, &latex::Symbol::command);
      return found != std::end(latex::blackboard) ? text_node(found->text)
                                                  : text_node(letter, Role::ordinary, FontStyle::bold);
    }
    return complain("\\" + name, " is not a LaTeX command that Fieldscope typesets");
  }

  std::string bracket() {
    skip_blanks();
    return rest_.empty() || take(".") ? "" : atom(true).text;
  }

  MathNode fenced() {
    MathNode fence{.kind = Kind::fenced, .text = bracket()};
    fence.parts.push_back(row());
    if (take("\\right")) {
      fence.closing = bracket();
    } else {
      complain("\\left", " has no \\right");
    }
    return fence;
  }

  MathNode cases() {
    const std::string environment(words_in_braces());
    if (environment != "cases") complain(environment, " is not an environment that Fieldscope typesets; 'cases' is");
    MathNode table{.kind = Kind::cases};
    do {
      MathNode cells;
      do cells.parts.push_back(row());
      while (take("&"));
      table.parts.push_back(std::move(cells));
    } while (take("\\\\") && !(skip_blanks(), is_at_command("\\end")));
    if (take("\\end")) {
      words_in_braces();
    } else {
      complain("\\begin", " has no \\end");
    }
    return table;
  }

  std::string_view rest_;
  std::vector<std::string>& problems_;
  int depth_ = 0;
};

}  // namespace

MathNode read_latex(std::string_view text, std::vector<std::string>& problems) {
  return LatexReader(with_backslashes_restored(utf8::replace_invalid(text)), problems).read_all();
}

bool is_latex_letter(std::string_view name) {
  const auto holds = [&](Symbols symbols) { return std::ranges::count(symbols, name, &latex::Symbol::command) > 0; };
  return holds(latex::small_greek) || holds(latex::capital_greek);
}

}  // namespace fieldscope
