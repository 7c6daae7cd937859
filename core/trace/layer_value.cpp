#include "core/trace/layer_value.h"

#include <format>

#include "core/formula/constant.h"
#include "core/formula/definitions.h"
#include "core/formula/loops.h"
#include "core/formula/shared_formula.h"
#include "core/trace/checked_integrals.h"
#include "core/trace/digits.h"
#include "core/trace/precise_values.h"
#include "core/trace/terms.h"

namespace fieldscope {
namespace {

constexpr int value_digits = 12;

struct LoneExpression {
  std::shared_ptr<const Formula> formula;
  NodeId root;
};

std::optional<LoneExpression> lone_expression(const Layer& layer) try {
  const auto* plot = layer.as<PlotLayer>();
  const auto* field = layer.as<FieldLayer>();
  const std::string_view text = plot != nullptr    ? plot->formula
                                : field != nullptr ? field->formula
                                                   : std::string_view();
  if (text.empty()) return std::nullopt;
  LoneExpression lone{shared_formula(text, Dialect::any_plot)};
  // A row such as "A = 2b" shows the value of its name.
  if (const std::string_view own = own_text(text); lone.formula->only_defines)
    lone.formula = shared_formula(std::format("{}\n;{}", text, own.substr(0, own.find('='))), Dialect::any_plot);
  const Graph& graph = lone.formula->graph;
  lone.root = lone.formula->root;
  if (lone.formula->kind == FormulaKind::relation) {
    const Node relation = graph[lone.root];
    if (relation.op != Op::equal || !graph[relation.a].is(Variable::y)) return std::nullopt;
    lone.root = relation.b;
  }
  const Node top = graph[lone.root];
  if (is_given(top.op == Op::negate ? graph[top.a].op : top.op) || graph.uses(lone.root, Op::image))
    return std::nullopt;
  for (const Variable variable : {Variable::x, Variable::y, Variable::z}) {
    if (graph.uses(lone.root, variable)) return std::nullopt;
  }
  return lone;
} catch (const BadInput&) {
  return std::nullopt;  // Its row says why.
}

// Throws BadInput unless it is the same at two precisions.
DecimalComplex precise_value_with_loops(Term value) {
  constexpr long rough_bits = 512, fine_bits = 640;
  constexpr int most_trips = 10'000;
  const NodeId root = value.node();
  const auto at = [&](long bits) {
    const BigFloat unused(0.0, bits);
    return precise_values(*value.graph, {&root, 1}, {unused, unused}, bits, most_trips).front();
  };
  return settled_value(at(rough_bits), at(fine_bits), value_digits);
}

// By MPFR, for where doubles cancel or overflow, and for complex numbers. It takes no integral.
std::optional<std::string> precise_text(Term value) try {
  const Formula formula{.graph = *value.graph, .root = value.node()};
  const DecimalComplex number = has_loops(formula.graph, formula.root)
                                    ? precise_value_with_loops(value)
                                    : evaluate_constant(describe(formula, Formula::max_text_bytes), value_digits);
  return number.im.sign() == 0 ? number.re.text() : number.text();
} catch (const BadInput&) {
  return std::nullopt;
}

}  // namespace

bool has_one_value(const Layer& layer) { return lone_expression(layer).has_value(); }

std::string value_text(const Layer& layer, const Scene& scene) {
  const auto [formula, root] = lone_expression(layer).value();
  Graph graph;
  const Term term = with_values(graph, formula->graph, root, scene);
  const NodeId whole = term.node();
  most_repeats(graph, {&whole, 1}, {});
  if (formula->kind == FormulaKind::complex) {
    const std::optional<std::string> precise = precise_text(term);
    return precise ? "= " + *precise : "has no value that can be proved";
  }
  const Enclosure<double> value = enclosure_with_checked_integrals(term);
  if (value.has(Doubt::nowhere)) return "is undefined";
  if (value.has(Doubt::partial)) return "may be undefined";
  const bool is_sharp = value.range.width() <= value.range.least_magnitude() * std::pow(10.0, -value_digits);
  // On the edge of a step, as floor(sqrt(2)^2) is, no precision would tell.
  const std::optional<std::string> precise = is_sharp || !is_continuous(value) ? std::nullopt : precise_text(term);
  if (precise) return "= " + *precise;
  if (const std::optional<std::string> digits = right_digits(value.range, value_digits)) return "= " + *digits;
  return "has no digit that can be proved";
}

}  // namespace fieldscope
