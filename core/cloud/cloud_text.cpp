#include "core/cloud/cloud_text.h"

#include <algorithm>

#include "core/escape/critical_point.h"
#include "core/formula/reader/lexer.h"
#include "core/formula/reader/names.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

std::vector<std::string> maps_of(const CloudLayer& cloud) {
  std::vector<std::string> maps{cloud.formula};
  maps.insert(maps.end(), cloud.turns.begin(), cloud.turns.end());
  return maps;
}

// Whether a statement begins "name =".
bool has_assignment(const std::string& text, std::string_view name) try {
  const Tokens tokens = tokenise(text);
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    const bool is_first = at == 0 || tokens[at - 1].sign == Sign::semicolon || tokens[at - 1].sign == Sign::line_break;
    if (is_first && canonical_name(tokens[at].text) == name && tokens[at + 1].sign == Sign::equal) return true;
  }
  return false;
} catch (const FormulaError&) {
  return false;
}

NodeId value_named(const Formula& formula, std::string_view name) {
  const auto found = std::ranges::find(formula.state, name, &NamedState::name);
  return found == formula.state.end() ? no_node : found->value;
}

bool leaves_z_alone(const Formula& formula) { return formula.graph[formula.root].is(Variable::z); }

// In "x = F; y = G", G sees the new x. A formula that has saved the old one under another name is left in peace.
bool reads_new_x(const Formula& map) {
  const NodeId x = value_named(map, "x"), y = value_named(map, "y");
  return x != no_node && y != no_node && !is_given(map.graph[x].op) &&
         std::ranges::count(map.graph.reachable({&y, 1}), x) > 0;
}

// A start that names x, or x and y, means them as the parts of z, unless the formulas set z in some other way.
void join_x_and_y(FractalLayer& fractal) {
  if (!names_state(fractal.start)) return;
  const std::shared_ptr<const Formula> start = shared_formula(fractal.start, Dialect::start);
  if (value_named(*start, "x") == no_node || !leaves_z_alone(*start)) return;
  const bool has_y = value_named(*start, "y") != no_node;
  const std::string point = has_y ? "x + i y" : "x", parts = has_y ? "x = re(z); y = im(z);" : "x = z;";
  FractalLayer joined = fractal;
  std::vector<std::string*> maps{&joined.formula};
  for (std::string& turn : joined.turns) maps.push_back(&turn);
  for (std::string* text : maps) {
    const std::shared_ptr<const Formula> map = shared_formula(*text, Dialect::map, fractal.start);
    const bool assigns = value_named(*map, "x") != no_node || value_named(*map, "y") != no_node;
    if (assigns && !leaves_z_alone(*map)) return;
    *text = parts + *text + (assigns ? "\n;" + point : "");
  }
  if (!joined.until.empty()) joined.until.insert(0, parts);
  joined.start += "\n;z = " + point;
  fractal = joined;
}

std::string automatic_start(const CloudLayer& cloud) {
  if (cloud.cloud == CloudKind::attractor) return "0.01";  // 0 is often a fixed point, a pole or a basin's edge.
  const MapGraph from_zero({.plane = Plane::mandelbrot, .formula = cloud.formula, .turns = cloud.turns});
  if (!is_start_useless(from_zero)) return "0";
  // Maps of an interval mostly peak in its middle. One that is typed in x has no complex critical points to look for.
  const bool is_diagram = cloud.cloud == CloudKind::diagram;
  const bool looks = cloud.turns.empty() && !(is_diagram && from_zero.graph.uses(from_zero.step, Op::re));
  return (looks ? better_start(cloud.formula) : std::nullopt).value_or(is_diagram ? "1/2" : "0");
}

}  // namespace

std::string_view naming_start(const CloudLayer& cloud) {
  if (!cloud.start.empty()) return cloud.start;
  return has_assignment(cloud.formula, "x") && has_assignment(cloud.formula, "y") ? "x = 0; y = 0" : "";
}

bool mentions_c(const CloudLayer& cloud) try {
  const auto has_c = [&](std::string_view text, Dialect dialect) {
    if (text.empty()) return false;
    const auto formula = shared_formula(text, dialect, dialect == Dialect::start ? "" : naming_start(cloud));
    for (NodeId id = 0; id < std::ssize(formula->graph); ++id) {
      if (formula->graph[id].is(Variable::c) || formula->graph[id].is(Variable::pixel)) return true;
    }
    return false;
  };
  return has_c(cloud.start, Dialect::start) || has_c(cloud.until, Dialect::condition) ||
         std::ranges::any_of(maps_of(cloud), [&](const std::string& map) { return has_c(map, Dialect::map); });
} catch (const FormulaError&) {
  return false;
}

CloudText read_cloud_text(const CloudLayer& cloud) {
  CloudText text{{.plane = Plane::mandelbrot,
                  .formula = cloud.formula,
                  .start = std::string(naming_start(cloud)),
                  .turns = cloud.turns,
                  .until = cloud.until}};
  for (const std::string& map : maps_of(cloud)) {
    if (reads_new_x(*shared_formula(map, Dialect::map, text.fractal.start)))
      text.doubt =
          "Statements run in order, so y is found from the new x. To change both at once, write x' = F; y' = G.";
  }
  if (text.fractal.start.empty()) text.fractal.start = automatic_start(cloud);
  join_x_and_y(text.fractal);
  return text;
}

}  // namespace fieldscope
