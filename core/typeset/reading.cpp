#include "core/typeset/reading.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/formula/geometry.h"
#include "core/formula/reader/parser.h"
#include "core/formula/written_formula.h"
#include "core/typeset/latex.h"

namespace fieldscope {
namespace {

constexpr size_t most_statements = 12, most_digits = 40;
constexpr int most_operations = 160, deepest = 24;
constexpr const char* dots = "\\ldots ";

std::vector<std::string> geometry_in_latex(const Geometry& geometry) {
  std::vector<std::string> lines;
  for (const auto& [pattern, expressions] : geometry.statements) {
    if (lines.size() == most_statements) {
      lines.emplace_back(dots);
      break;
    }
    std::string& line = lines.emplace_back();
    size_t next = 0;
    for (const char letter : pattern)
      line += letter == '#' ? reading_in_latex(expressions[next++], Dialect::field).back() : std::string{letter};
  }
  return lines;
}

// What is `open`, as a sum's sign is, would take in any factor that followed it.
enum class Binding { either, both, comparison, restriction, sum, open, product, power, atom };

struct Written {
  std::string latex;
  Binding binding = Binding::atom;
};

std::string between(const char* opening, const std::string& inside, const char* closing) {
  return "\\left" + (opening + inside) + "\\right" + closing;
}

std::string in_brackets(const std::string& inside) { return between("(", inside, ")"); }

Written number_in_latex(const std::string& text) {
  const size_t mark = std::min(text.find('e'), text.size());
  const std::string digits = mark > most_digits ? text.substr(0, most_digits) + dots : text.substr(0, mark);
  if (mark == text.size()) return {digits, text.starts_with('-') ? Binding::product : Binding::atom};
  const std::string power = "10^{" + text.substr(mark + 1) + "}";
  return digits == "1" ? Written{power, Binding::power} : Written{digits + "\\times " + power, Binding::product};
}

std::string function_in_latex(const std::string& name) {
  constexpr std::pair<std::string_view, const char*> renamed[] = {
      {"log", "\\ln "},  {"log10", "\\log_{10}"}, {"log2", "\\log_{2}"}, {"gamma", "\\Gamma "}, {"re", "\\Re "},
      {"im", "\\Im "},   {"asin", "\\arcsin "},   {"acos", "\\arccos "}, {"atan", "\\arctan "}, {"zeta", "\\zeta "},
      {"lambertw", "W"}, {"polygamma", "\\psi "}, {"digamma", "\\psi "}};
  for (const auto& [plain, latex] : renamed) {
    if (plain == name) return latex;
  }
  return "\\operatorname{" + name + "}";
}

bool ends_in_a_word(const std::string& latex) {
  const size_t word = latex.rfind("\\text{");
  return word != std::string::npos && latex.find('}', word) + 1 == latex.size();
}

class LatexWriter {
 public:
  explicit LatexWriter(const WrittenFormula& formula) : formula_(formula), graph_(formula.graph) {}

  // In brackets if it binds more loosely than is needed.
  std::string write(NodeId id, Binding needed = Binding::either) {
    if (depth_ == deepest || operations_left_-- <= 0) return dots;
    ++depth_;
    const Written written = write(graph_[id]);
    --depth_;
    return written.binding < needed ? in_brackets(written.latex) : written.latex;
  }

  bool is_spent() const { return operations_left_ <= 0; }

 private:
  const Mention* mention_at(NodeId id) const {
    const int number = graph_[id].integer - static_cast<int>(Variable::first_free);
    return graph_[id].op == Op::variable && number >= 0 ? &formula_.mentions[number] : nullptr;
  }

  bool is_open(NodeId id) const {
    if (graph_[id].op == Op::multiply) id = graph_[id].b;
    const Mention* mention = mention_at(id);
    return mention != nullptr && mention->is_built_in &&
           (mention->name == "d" || mention->name == "sum" || mention->name == "product");
  }

  // What "±" stands before, if the node is such a product.
  NodeId after_either_sign(const Node& node) const {
    const bool has_sign = node.op == Op::multiply && graph_[node.a].op == Op::parameter &&
                          graph_.parameters()[graph_[node.a].integer] == either_sign;
    return has_sign ? node.b : no_node;
  }

  Written write(const Node& node) {
    switch (node.op) {
      case Op::constant: return number_in_latex(graph_.constants()[node.integer].text());
      case Op::parameter: return {name_in_latex(graph_.parameters()[node.integer])};
      case Op::variable: return variable(node);
      case Op::pi: return {"\\pi "};
      case Op::euler: return {"e"};
      case Op::infinity: return {"\\infty "};
      case Op::imaginary_unit: return {"i"};
      case Op::undefined: return {"\\text{undefined}"};
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::both:
      case Op::either: return chain(node);
      case Op::divide: return quotient(node);
      case Op::negate:
        return {"-" + following(node.a, Binding::open), is_open(node.a) ? Binding::open : Binding::product};
      case Op::square: return power(node.a, "2");
      case Op::power_int: return power(node.a, std::to_string(node.integer));
      case Op::power_ratio: return power(node.a, std::to_string(node.integer) + "/" + std::to_string(node.denominator));
      case Op::power: return power(node.a, exponent(node.b));
      case Op::exp: return {"e^{" + exponent(node.a) + "}", Binding::power};
      case Op::sqrt: return {"\\sqrt{" + write(node.a) + "}", Binding::power};
      case Op::cbrt: return {"\\sqrt[3]{" + write(node.a) + "}", Binding::power};
      case Op::abs: return {between("|", write(node.a), "|")};
      case Op::floor: return {between("\\lfloor ", write(node.a), "\\rfloor ")};
      case Op::ceil: return {between("\\lceil ", write(node.a), "\\rceil ")};
      case Op::conj: return {"\\overline{" + write(node.a) + "}"};
      case Op::binomial: {
        const std::string top = write(node.a);
        return {"\\binom{" + top + "}{" + write(node.b) + "}"};
      }
      case Op::select: return choice(node);
      default: break;
    }
    if (is_comparison(node.op)) return comparison(node);
    const Operands operands = operands_of(node);
    return {function_in_latex(std::string(name_of(node.op))) + arguments({operands.begin(), operands.end()})};
  }

  std::string arguments(std::span<const NodeId> ids) {
    std::string list;
    for (size_t at = 0; at < ids.size() && !list.ends_with(dots); ++at) list += (at > 0 ? ", " : "") + write(ids[at]);
    return in_brackets(list);
  }

  Written variable(const Node& node) {
    const int number = node.integer - static_cast<int>(Variable::first_free);
    if (number < 0) return {name_in_latex(variable_names.at(node.integer))};
    const Mention& mention = formula_.mentions[number];
    if (mention.is_built_in && mention.name == "d") return derivative(mention);
    if (mention.is_built_in && mention.arguments.size() == 4) return loop(mention);
    if (mention.is_built_in && mention.name == "factorial" && mention.primes == 0)
      return {write(mention.arguments[0], Binding::atom) + "!", Binding::power};
    if (const std::string name = indexed_name(mention); !name.empty()) return {name};
    const bool has_degree = mention.is_built_in && mention.primes == 0 && mention.arguments.size() == 2;
    if (has_degree && (mention.name == "log" || mention.name == "nthroot")) {
      const std::string degree = exponent(mention.arguments[1]), value = write(mention.arguments[0]);
      return mention.name == "log" ? Written{"\\log_{" + degree + "}" + in_brackets(value)}
                                   : Written{"\\sqrt[{" + degree + "}]{" + value + "}", Binding::power};
    }
    const std::string name = mention.is_built_in ? function_in_latex(mention.name) : name_in_latex(mention.name);
    return {name + std::string(mention.primes, '\'') + (mention.arguments.empty() ? "" : arguments(mention.arguments))};
  }

  // J_n(x), W_k(x) and the polygamma functions; else nothing.
  std::string indexed_name(const Mention& mention) {
    if (!mention.is_built_in || mention.arguments.size() != 2) return "";
    const std::string& name = mention.name;
    const bool is_bessel = name == "besselj" || name == "bessely", is_lettered = name == "J" || name == "Y";
    if (!is_bessel && !is_lettered && name != "lambertw" && name != "polygamma") return "";
    const Node last = graph_[mention.arguments[1]];
    const bool is_numbered = (last.op == Op::negate ? graph_[last.a] : last).op == Op::constant;
    const size_t index = is_lettered || (name == "lambertw" && is_numbered) ? 1 : 0;
    const std::string letter = is_lettered         ? name
                               : !is_bessel        ? function_in_latex(name)
                               : name == "besselj" ? "J"
                                                   : "Y";
    const std::string script = exponent(mention.arguments[index]);
    return letter + (name == "polygamma" ? "^{(" + script + ")}" : "_{" + script + "}") +
           std::string(mention.primes, '\'') + in_brackets(write(mention.arguments[1 - index]));
  }

  Written derivative(const Mention& mention) {
    const std::string order = mention.primes == 1 ? "" : "^{" + std::to_string(mention.primes) + "}";
    const std::string sign = "\\frac{d" + order + "}{d" + write(mention.arguments[0]) + order + "}";
    return {sign + following(mention.arguments[1], Binding::power), Binding::open};
  }

  Written loop(const Mention& mention) {
    const std::string index = write(mention.arguments[0]), from = exponent(mention.arguments[1]);
    const std::string limits = from + "}^{" + exponent(mention.arguments[2]) + "}";
    const std::string body = following(mention.arguments[3], Binding::open);
    if (mention.name == "integral") return {"\\int_{" + limits + body + "\\,d" + index, Binding::product};
    return {(mention.name == "sum" ? "\\sum_{" : "\\prod_{") + index + "=" + limits + body, Binding::open};
  }

  // After a sign, another would be hard to see.
  std::string following(NodeId id, Binding needed) {
    const std::string latex = write(id, needed);
    return latex.starts_with('-') || latex.starts_with("\\pm") ? in_brackets(latex) : latex;
  }

  // Factors stand side by side, unless they might then be taken for one number, one name or a call.
  std::string times(const std::string& left, NodeId last, const std::string& right) const {
    const auto is_name = [&](NodeId id) {
      const Mention* mention = mention_at(id);
      const bool is_given = graph_[id].op == Op::parameter || graph_[id].op == Op::variable;
      return is_given && (mention == nullptr || mention->arguments.empty());
    };
    const bool needs_dot = is_digit(right[0]) || right.starts_with("\\frac") || right.starts_with("\\text") ||
                           right.starts_with("\\begin") || left.ends_with("{cases}") ||
                           (is_name(last) && (right.starts_with("\\left(") || ends_in_a_word(left)));
    return (needs_dot ? "\\cdot " : "") + right;
  }

  // Long sums lean to the left, and are walked without recursion.
  Written chain(const Node& top) {
    if (const NodeId signed_part = after_either_sign(top); signed_part != no_node) {
      return {"\\pm " + following(signed_part, Binding::product), Binding::product};
    }
    const auto binding_of = [](Op op) {
      return op == Op::add || op == Op::subtract ? Binding::sum
             : op == Op::multiply                ? Binding::product
             : op == Op::both                    ? Binding::both
             : op == Op::either                  ? Binding::either
                                                 : Binding::atom;
    };
    const Binding binding = binding_of(top.op);
    std::vector<Node> links{top};
    while (binding_of(graph_[links.back().a].op) == binding && after_either_sign(graph_[links.back().a]) == no_node) {
      links.push_back(graph_[links.back().a]);
    }
    NodeId last = links.back().a;
    const bool starts_range = top.op == Op::both && goes_on_from(last, links.back().b);
    std::string latex = starts_range ? in_order(graph_[last]) : write(last, binding);
    for (; !links.empty() && !is_spent(); links.pop_back()) {
      latex += link(links.back(), last, latex, links.size() == 1);
      last = links.back().b;
    }
    const bool ends_open = top.op == Op::multiply && is_open(top.b);
    return {links.empty() ? latex : latex + "\\;" + dots, ends_open ? Binding::open : binding};
  }

  std::string link(const Node& node, NodeId last, const std::string& before, bool is_final) {
    if (node.op == Op::multiply)
      return times(before, last, following(node.b, is_final ? Binding::open : Binding::product));
    if (node.op == Op::either) return "\\mathrel{\\text{ or }}" + write(node.b, Binding::comparison);
    if (node.op == Op::both) {
      const bool is_range = goes_on_from(last, node.b) && before.ends_with(last_in_order_);
      return is_range ? and_then(graph_[node.b]) : "\\mathrel{\\text{ and }}" + write(node.b, Binding::both);
    }
    if (const NodeId signed_part = after_either_sign(graph_[node.b]); signed_part != no_node && node.op == Op::add) {
      return " \\pm " + following(signed_part, Binding::product);
    }
    return (node.op == Op::add ? " + " : " - ") + following(node.b, Binding::open);
  }

  // As "x < 1" does from "0 < x".
  bool goes_on_from(NodeId first, NodeId second) const {
    const auto orders = [&](NodeId id) { return graph_[id].op == Op::less || graph_[id].op == Op::less_equal; };
    return orders(first) && orders(second) && graph_[first].b == graph_[second].a;
  }

  std::string and_then(const Node& node) {
    const char* sign = node.op == Op::less         ? " < "
                       : node.op == Op::less_equal ? " \\le "
                       : node.op == Op::equal      ? " = "
                                                   : " \\ne ";
    return last_in_order_ = sign + write(node.b, Binding::restriction);
  }

  std::string in_order(const Node& node) {
    const std::string left = write(node.a, Binding::sum);
    return left + and_then(node);
  }

  Written comparison(const Node& node) {
    if (node.a == node.b && mention_at(node.a) != nullptr && mention_at(node.a)->is_condition) {
      return {(node.op == Op::equal ? "\\text{not }" : "") + write(node.a), Binding::comparison};
    }
    if (!reads_better_reversed(graph_, node)) return {in_order(node), Binding::comparison};
    const std::string left = write(node.b, Binding::sum);
    return {left + (node.op == Op::less ? " > " : " \\ge ") + write(node.a, Binding::restriction), Binding::comparison};
  }

  Written quotient(const Node& node) {
    // The sign of -a/b goes before the bar.
    const bool is_negative = graph_[node.a].op == Op::negate;
    const std::string top =
        write(is_negative ? graph_[node.a].a : node.a, is_raised_ ? Binding::product : Binding::either);
    const std::string bottom = write(node.b, is_raised_ ? Binding::power : Binding::either);
    const std::string sign = is_negative ? "-" : "";
    if (is_raised_) return {sign + top + "/" + bottom, Binding::sum};
    return {sign + "\\frac{" + top + "}{" + bottom + "}", Binding::product};
  }

  std::string exponent(NodeId id) {
    const bool was_raised = std::exchange(is_raised_, true);
    std::string latex = write(id);
    is_raised_ = was_raised;
    return latex;
  }

  Written power(NodeId base, const std::string& raised) {
    return {write(base, Binding::atom) + "^{" + raised + "}", Binding::power};
  }

  Written choice(Node node) {
    if (graph_[node.c].op == Op::undefined) {
      const std::string value = write(node.b, Binding::restriction);
      return {value + "\\;" + between("\\{", write(node.a), "\\}"), Binding::restriction};
    }
    std::string rows;
    for (;; node = graph_[node.c]) {
      rows += write(node.b);
      rows += " & \\text{if }" + write(node.a);
      if (graph_[node.c].op != Op::select || is_spent()) break;
      rows += " \\\\ ";
    }
    if (graph_[node.c].op != Op::undefined) rows += " \\\\ " + write(node.c) + " & \\text{otherwise}";
    return {"\\begin{cases}" + rows + "\\end{cases}", Binding::product};
  }

  const WrittenFormula& formula_;
  const Graph& graph_;
  int operations_left_ = most_operations, depth_ = 0;
  bool is_raised_ = false;     // A fraction in an exponent would be too small to read.
  std::string last_in_order_;  // The end of the last comparison that was written from left to right.
};

}  // namespace

std::vector<std::string> reading_in_latex(std::string_view text, Dialect dialect, std::string_view start) {
  if (is_geometry(dialect)) return geometry_in_latex(parse_geometry(text, dialect));
  const WrittenFormula formula = parse_as_written(text, dialect, start);
  LatexWriter writer(formula);
  std::vector<std::string> lines;
  for (const auto& [name, value] : formula.statements) {
    if (lines.size() == most_statements || writer.is_spent()) {
      lines.emplace_back(dots);
      break;
    }
    const std::string heading = name != no_node           ? writer.write(name) + " = "
                                : dialect == Dialect::map ? "z \\mapsto "
                                                          : "";
    lines.push_back(heading + writer.write(value));
  }
  return lines;
}

std::string name_in_latex(std::string_view name) {
  const auto word = [](std::string_view letters) {
    if (is_latex_letter(letters)) return "\\" + std::string(letters) + " ";
    const bool is_plain = letters.size() == 1 || std::ranges::all_of(letters, is_digit);
    return is_plain ? std::string(letters) : "\\text{" + std::string(letters) + "}";
  };
  // "a1" is shown as "a_1" is.
  const size_t mark = name.find('_'), digits = name.find_last_not_of("0123456789") + 1;
  if (mark > 0 && mark + 1 < name.size() && mark != std::string_view::npos) {
    return word(name.substr(0, mark)) + "_{" + word(name.substr(mark + 1)) + "}";
  }
  if (digits == 1 && name.size() > 1) return word(name.substr(0, 1)) + "_{" + word(name.substr(1)) + "}";
  return word(name);
}

}  // namespace fieldscope
