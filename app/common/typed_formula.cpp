#include "app/common/typed_formula.h"

#include <algorithm>

#include "core/formula/geometry.h"
#include "core/formula/reader/lexer.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/statements.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

bool is_map(std::string_view text) {
  if (!parses_as(text, Dialect::map)) return false;
  const bool is_plot_too = parses_as(text, Dialect::any_plot);
  const std::shared_ptr<const Formula> formula = shared_formula(text, is_plot_too ? Dialect::any_plot : Dialect::map);
  const auto uses = [&](Variable variable) { return formula->graph.uses(formula->root, variable); };
  if (!is_plot_too) return uses(Variable::previous_z);
  return uses(Variable::z) && !uses(Variable::x) && !uses(Variable::y) &&
         std::ranges::count(formula->graph.parameters(), "c") > 0;
}

}  // namespace

bool parses_as(std::string_view text, Dialect dialect) {
  try {
    shared_formula(text, dialect);
    return true;
  } catch (const FormulaError&) {
    return false;
  }
}

bool is_real_expression(std::string_view text) {
  return parses_as(text, Dialect::relation) && parses_as(text, Dialect::field) && parses_as(text, Dialect::any_plot) &&
         shared_formula(text, Dialect::any_plot)->kind == FormulaKind::real;
}

std::string as_graph(std::string_view text) {
  const size_t last_line = split_statements(without_environments(tokenise(text))).back().front().begin;
  return std::string(text).insert(last_line, "y = ");
}

Meaning meaning_of(std::string_view text) {
  if (const std::optional<Dialect> dialect = geometry_dialect(text)) {
    shared_formula(text, *dialect);
    return Meaning::geometry;
  }
  if (is_map(text)) return Meaning::map;
  const std::shared_ptr<const Formula> formula = shared_formula(text, Dialect::any_plot);
  if (formula->kind == FormulaKind::relation) return Meaning::relation;
  const bool is_in_x = formula->kind == FormulaKind::real && !formula->graph.uses(formula->root, Variable::y);
  // "z = x" names a surface, and y = z = x is no relation.
  return is_in_x && parses_as(as_graph(text), Dialect::relation) ? Meaning::graph : Meaning::field;
}

std::optional<std::string> as_curve(std::string_view text) {
  if (const auto dialect = geometry_dialect(text); dialect && parses_as(text, *dialect)) return std::string(text);
  if (!parses_as(text, Dialect::any_plot)) return std::nullopt;
  const std::shared_ptr<const Formula> formula = shared_formula(text, Dialect::any_plot);
  if (!formula->graph.uses(formula->root, Variable::x) && !formula->graph.uses(formula->root, Variable::y))
    return std::nullopt;
  const Meaning meaning = meaning_of(text);
  if (meaning == Meaning::graph) return as_graph(text);
  return meaning == Meaning::relation ? std::optional(std::string(text)) : std::nullopt;
}

}  // namespace fieldscope
