#include "core/trace/branches.h"

#include <algorithm>

#include "core/curve/plane_function.h"
#include "core/formula/shared_formula.h"
#include "core/plot/algebra.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// A spiral has a branch for each half turn. Longer formulas are not taken apart at all.
constexpr size_t most_branches = 64, most_traced_nodes = 5'000;
constexpr int deepest_logic = 256;

class Brancher {
 public:
  explicit Brancher(Graph& graph) : graph_(graph) {}

  std::vector<Branch> operator()(Term relation) {
    add(relation.node(), {}, 0);
    return branches_;
  }

 private:
  // As opposed to a region.
  bool is_curve(NodeId id) const {
    const Op op = graph_[id].op;
    if (op != Op::both && op != Op::either) return op == Op::equal;
    const auto is_part_curve = [&](NodeId part) { return is_curve(part); };
    const std::vector<NodeId> parts = chain_operands(graph_, id);
    return op == Op::both ? std::ranges::any_of(parts, is_part_curve) : std::ranges::all_of(parts, is_part_curve);
  }

  void add(NodeId id, const Branch& limits, int depth) {
    const Node node = graph_[id];
    if (branches_.size() >= most_branches || depth > deepest_logic) return;
    if (is_comparison(node.op)) return add_equation(side(node.a), side(node.b), limits);
    if (node.op != Op::both && node.op != Op::either) return;
    for (const auto& [own, other] : {std::pair(node.a, node.b), std::pair(node.b, node.a)}) {
      if (node.op == Op::both && is_curve(other)) continue;
      Branch narrower = limits;
      if (!is_curve(other)) (node.op == Op::both ? narrower.within : narrower.outside).push_back({&graph_, other});
      add(own, narrower, depth + 1);
    }
  }

  Term side(NodeId id) { return {&graph_, id == graph_.constant(0) ? no_node : id}; }

  void add_equation(Term left, Term right, Branch branch) {
    const Term x{&graph_, graph_.add(Variable::x)};
    for (const auto& [lone, rest] : {std::pair(left, right), std::pair(right, left)}) {
      for (const Variable variable : {Variable::y, Variable::x}) {
        if (lone.id != graph_.add(variable) || depends_on(rest, variable)) continue;
        const Term height = substituted(rest, x, x);
        branch.level = lone - rest;
        branch.path = variable == Variable::y ? Branch::Path{{x, height}, 0} : Branch::Path{{height, x}, 1};
        return branches_.push_back(branch);
      }
    }
    for (const Factor& factor : factors_of(left - right)) {
      Branch& own = branches_.emplace_back(branch);
      own.level = factor.base;
      for (const Term other : factor.others) own.within.push_back(defined(other));
    }
  }

  Graph& graph_;
  std::vector<Branch> branches_;
};

std::vector<Branch> parametric_branches(const CurveLayer& layer, const Scene& scene, Graph& graph) {
  if (layer.formula.empty()) return {};
  const std::shared_ptr<const Geometry> geometry = shared_formula(layer.formula, Dialect::curve)->geometry;
  if (geometry->graph.size() > most_traced_nodes) return {};
  const auto coordinate = [&](NodeId root) {
    return with_x_for_time(with_values(graph, geometry->graph, root, scene));
  };
  std::vector<Branch> branches;
  for (const TypedShape& shape : geometry->shapes) {
    if (shape.kind != ShapeKind::curve || branches.size() == most_branches) continue;
    const auto [low, high] = range_of_curve(geometry->graph, shape.range, scene.parameters);
    if (!(low < high) || !std::isfinite(high - low)) continue;
    branches.push_back(
        {.path = Branch::Path{{coordinate(shape.points[0].x), coordinate(shape.points[0].y)}, {}, {low, high}}});
  }
  return branches;
}

}  // namespace

std::vector<Branch> branches_of(const Layer& layer, const Scene& scene, Graph& graph) try {
  if (!layer.visible || is_covered(layer, scene)) return {};
  if (const auto* curve = layer.as<CurveLayer>()) return parametric_branches(*curve, scene, graph);
  const auto* plot = layer.as<PlotLayer>();
  if (plot == nullptr || plot->formula.empty()) return {};
  const std::shared_ptr<const Formula> formula = shared_formula(plot->formula, Dialect::relation);
  if (formula->graph.size() > most_traced_nodes) return {};
  return Brancher(graph)(with_values(graph, formula->graph, formula->root, scene));
} catch (const BadInput&) {
  return {};  // Its row says why.
}

Restriction::Restriction(const Branch& branch)
    : within_(branch.within.begin(), branch.within.end()), outside_(branch.outside.begin(), branch.outside.end()) {}

bool Restriction::surely_allows(const PlaneBox& box) const {
  return std::ranges::all_of(within_, [&](const BoxFunction& holds) { return holds(box).has(Truth::everywhere); }) &&
         std::ranges::all_of(outside_, [&](const BoxFunction& holds) { return holds(box).has(Truth::nowhere); });
}

}  // namespace fieldscope
