// Writes a graph back as text, and an error beside its place.
#include <algorithm>
#include <format>
#include <ranges>
#include <variant>

#include "core/formula/definitions.h"
#include "core/formula/formula.h"
#include "core/formula/reader/builtins.h"
#include "core/formula/reader/token.h"
#include "core/formula/written_formula.h"

namespace fieldscope {
namespace {

enum class Binding { either, both, comparison, sum, product, sign, power, atom };

struct Infix {
  Op op;
  const char* text;
  Binding binding;
};

constexpr Infix infixes[] = {
    {Op::either, " or ", Binding::either},   {Op::both, " and ", Binding::both},
    {Op::less, " < ", Binding::comparison},  {Op::less_equal, " <= ", Binding::comparison},
    {Op::equal, " = ", Binding::comparison}, {Op::not_equal, " != ", Binding::comparison},
    {Op::add, " + ", Binding::sum},          {Op::subtract, " - ", Binding::sum},
    {Op::multiply, "*", Binding::product},   {Op::divide, "/", Binding::product},
};

struct Operand {
  NodeId id;
  Binding needed = Binding::either;  // It gets brackets if it binds more loosely.
};

// A loop's variable, and the name that it has in the text.
struct BoundName {
  Variable index;
  std::string name;
};

// The body of the innermost loop ends here.
struct EndOfBody {};

using Piece = std::variant<std::string, Operand, BoundName, EndOfBody>;

struct Layout {
  Binding binding;
  std::vector<Piece> pieces;
};

// Without braces, a_{2n} would read as a_2 times n.
std::string parameter_text(const std::string& name) {
  const size_t mark = name.find('_');
  if (mark == std::string::npos) return name;
  const std::string subscript = name.substr(mark + 1);
  const bool is_plain = std::ranges::all_of(subscript, is_digit) || std::ranges::all_of(subscript, is_letter);
  return is_plain ? name : name.substr(0, mark) + "_{" + subscript + "}";
}

std::string leaf_name(const Formula& formula, const Node& node) {
  const Graph& graph = formula.graph;
  switch (node.op) {
    case Op::constant: return graph.constants()[node.integer].text();
    case Op::parameter: return parameter_text(graph.parameters()[node.integer]);
    case Op::pi: return "pi";
    case Op::euler: return "e";
    case Op::infinity: return "inf";
    case Op::imaginary_unit: return "i";
    case Op::variable:
      if (node.integer < 0) return parameter_text(formula.state.at(~node.integer).name);
      return variable_names.at(node.integer);
    default: return "undefined";
  }
}

Layout power_layout(const Graph& graph, const Node& node) {
  std::string number = node.op == Op::square ? "2" : std::to_string(node.integer);
  if (node.op == Op::power_ratio) number += "/" + std::to_string(node.denominator);
  const bool is_number = node.op != Op::power;
  // A typed power of e is read as exp, and so is shown as one.
  if (graph[node.a].op == Op::euler) return {Binding::atom, {"exp(", is_number ? Piece(number) : Operand{node.b}, ")"}};
  if (node.op == Op::power_ratio || node.integer < 0) number = "(" + number + ")";
  return {Binding::power,
          {Operand{node.a, Binding::atom}, "^", is_number ? Piece(number) : Operand{node.b, Binding::atom}}};
}

Layout loop_layout(const Formula& formula, const Node& node, std::span<const BoundName> outer) {
  const std::string_view letters = node.op == Op::integral ? "tuvw" : "knmj";
  std::string name;
  const auto is_taken = [&] {
    return std::ranges::count(formula.graph.parameters(), name) + std::ranges::count(outer, name, &BoundName::name) +
               std::ranges::count(formula.state, name, &NamedState::name) >
           0;
  };
  for (size_t tried = 0; name.empty() || is_taken(); ++tried) {
    name = tried < letters.size() ? std::string(1, letters[tried]) : std::format("{}_{}", letters[0], tried);
  }
  return {Binding::atom,
          {std::format("{}({}, ", names_of(node.op).identifier, name), Operand{node.a}, ", ", Operand{node.b}, ", ",
           BoundName{Variable(node.integer), name}, Operand{node.c}, EndOfBody(), ")"}};
}

Layout layout_of(const Formula& formula, const Node& node, std::span<const BoundName> bound) {
  const Graph& graph = formula.graph;
  if (is_loop(node.op)) return loop_layout(formula, node, bound);
  for (const auto& [index, name] : std::views::reverse(bound)) {
    if (node.is(index)) return {Binding::atom, {name}};
  }
  if (operand_count(node.op) == 0) return {Binding::atom, {leaf_name(formula, node)}};
  if (reads_better_reversed(graph, node)) {
    return {Binding::comparison, {Operand{node.b}, node.op == Op::less ? " > " : " >= ", Operand{node.a}}};
  }
  if (const auto* infix = std::ranges::find(infixes, node.op, &Infix::op); infix != std::end(infixes)) {
    // "1/3*x" is right, but "(1/3)*x" leaves no doubt.
    const bool after_quotient = node.op == Op::multiply && graph[node.a].op == Op::divide;
    const auto tighter = static_cast<Binding>(int(infix->binding) + 1);
    return {infix->binding,
            {Operand{node.a, after_quotient ? tighter : infix->binding}, infix->text, Operand{node.b, tighter}}};
  }
  if (node.op == Op::negate) return {Binding::sign, {"-", Operand{node.a, Binding::power}}};
  if (node.op == Op::square || node.op == Op::power_int || node.op == Op::power_ratio || node.op == Op::power) {
    return power_layout(graph, node);
  }
  const std::string number = std::to_string(node.integer);
  if (node.op == Op::sinc)
    return {Binding::atom, {"sinc" + std::string(node.integer, '\'') + "(", Operand{node.a}, ")"}};
  if (node.op == Op::polygamma) return {Binding::atom, {"polygamma(" + number + ", ", Operand{node.a}, ")"}};
  if (node.op == Op::lambertw && node.integer != 0)
    return {Binding::atom, {"lambertw(", Operand{node.a}, ", " + number + ")"}};
  Layout call{Binding::atom, {std::string(name_of(node.op)) + "(", Operand{node.a}}};
  for (const NodeId id : {node.b, node.c}) {
    if (id != no_node) call.pieces.insert(call.pieces.end(), {", ", Operand{id}});
  }
  call.pieces.emplace_back(")");
  return call;
}

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }
size_t count_characters(std::string_view text) { return std::ranges::count_if(text, starts_character); }

}  // namespace

// People write "y > 0" rather than "0 < y", but "0 < y" where "y < 1" follows.
bool reads_better_reversed(const Graph& graph, const Node& node) {
  const auto is_number = [&](NodeId id) {
    return graph[graph[id].op == Op::negate ? graph[id].a : id].op == Op::constant;
  };
  return (node.op == Op::less || node.op == Op::less_equal) && !is_number(node.b) &&
         (is_number(node.a) || (graph[node.b].is(Variable::y) && !graph[node.a].is(Variable::x)));
}

std::string describe(const Formula& formula, size_t max_bytes) {
  if (formula.as_typed) return describe(*formula.as_typed, max_bytes);
  std::string text;
  std::vector<Piece> pending;
  std::vector<BoundName> bound;
  for (const NamedState& one : std::views::reverse(formula.state)) {
    if (one.value != no_node) pending.insert(pending.end(), {Operand{one.value}, ", with " + one.name + " = "});
  }
  pending.emplace_back(Operand{formula.root});
  while (!pending.empty() && text.size() <= max_bytes) {
    const Piece piece = std::move(pending.back());
    pending.pop_back();
    if (const auto* written = std::get_if<std::string>(&piece)) {
      text += *written;
      continue;
    }
    if (const auto* name = std::get_if<BoundName>(&piece)) bound.push_back(*name);
    if (std::holds_alternative<EndOfBody>(piece)) bound.pop_back();
    if (!std::holds_alternative<Operand>(piece)) continue;
    const auto [id, needed] = std::get<Operand>(piece);
    const Layout layout = layout_of(formula, formula.graph[id], bound);
    if (layout.binding < needed) {
      text += '(';
      pending.emplace_back(")");
    }
    pending.insert(pending.end(), layout.pieces.rbegin(), layout.pieces.rend());
  }
  return text.size() > max_bytes ? text.substr(0, max_bytes) + "..." : text;
}

std::string explain(const FormulaError& error, std::string_view text) {
  if (const size_t borrowed = text.size() - own_text(text).size(); borrowed > 0 && error.begin >= borrowed)
    return explain(FormulaError(error.what(), error.begin - borrowed, error.end - borrowed), own_text(text));
  const size_t begin = std::min(error.begin, text.size());
  if (error.end == 0) return error.what();
  const size_t line_begin = text.substr(0, begin).find_last_of("\r\n") + 1;
  const size_t line_end = std::min(text.find_first_of("\r\n", begin), text.size());
  const auto line = 1 + std::ranges::count(text.substr(0, begin), '\n');
  const size_t column = 1 + count_characters(text.substr(line_begin, begin - line_begin));

  constexpr size_t context = 50;  // Bytes shown on each side, so that a long line fits a terminal.
  size_t first = std::max(line_begin, begin - std::min(begin, context)), last = std::min(line_end, begin + context);
  while (first < begin && !starts_character(text[first])) ++first;
  while (last > begin && last < line_end && !starts_character(text[last])) --last;
  const std::string before = (first > line_begin ? "..." : "") + std::string(text.substr(first, begin - first));
  std::string shown = before + std::string(text.substr(begin, last - begin)) + (last < line_end ? "..." : "");
  std::ranges::replace_if(shown, [](char c) { return c >= 0 && c < ' '; }, ' ');
  const size_t width = count_characters(text.substr(begin, std::clamp(error.end, begin, last) - begin));
  return "line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + error.what() + "\n  " + shown +
         "\n  " + std::string(count_characters(before), ' ') + std::string(std::max<size_t>(width, 1), '^');
}

std::string explain(const FormulaDoubt& doubt, std::string_view text) {
  return explain(FormulaError(doubt.message, doubt.begin, doubt.end), text);
}

}  // namespace fieldscope
