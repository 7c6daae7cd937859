#include "core/trace/checked_integrals.h"

#include <optional>
#include <queue>

#include "core/formula/loops.h"

namespace fieldscope {
namespace {

// A stretch of an integral, which lies within `error` of `area`.
struct Strip {
  Span span;
  double area, error;

  bool operator<(const Strip& other) const { return error < other.error; }
};

Strip strip_over(const BoxFunction& integrand, Span span) {
  const Enclosure<double> value = integrand(span);
  // A plane's tilt adds nothing to its integral. Far out on a tail, the range is the closer bound.
  const bool uses_plane = value.slack < value.range.width() / 2;
  const double height = uses_plane ? value.mid : value.range.middle();
  const double error = (uses_plane ? value.slack : value.range.width() / 2) * span.width();
  const bool is_bounded = !value.has(Doubt::nowhere) && std::isfinite(height + error);
  return is_bounded ? Strip{span, height * span.width(), error} : Strip{span, 0, infinity<double>()};
}

// Slow to converge, but enclosures see every spike. Nothing if a bound or the integrand is unbounded.
std::optional<Span> proved_integral(Graph& graph, NodeId integral) {
  constexpr int splits = 4'000;
  const Loop loop = loop_at(graph, integral);
  if (has_loops(graph, loop.body)) return std::nullopt;
  const Span from = BoxFunction({&graph, loop.from})(Span{0, 0}).range,
             to = BoxFunction({&graph, loop.to})(Span{0, 0}).range;
  const Span whole = hull(from, to);
  if (!std::isfinite(whole.width())) return std::nullopt;
  const BoxFunction integrand({&graph, with_index_replaced(graph, loop.body, loop.index, graph.add(Variable::x))});
  std::priority_queue<Strip> strips;
  strips.push(strip_over(integrand, whole));
  for (int split = 0; split < splits && strips.top().error > 0; ++split) {
    const Span span = strips.top().span;
    strips.pop();
    strips.push(strip_over(integrand, {span.lo, span.middle()}));
    strips.push(strip_over(integrand, {span.middle(), span.hi}));
  }
  double area = 0, error = 0;
  for (const Span bound : {from, to})
    error += bound.width() > 0 ? bound.width() * integrand(bound).range.magnitude() : 0;
  for (; !strips.empty(); strips.pop()) {
    area += strips.top().area;
    error += strips.top().error + rounding_error(fabs(strips.top().area) + strips.top().error, 2 * splits);
  }
  if (!std::isfinite(area + error)) return std::nullopt;
  return span_around(from.middle() <= to.middle() ? area : -area, error);
}

}  // namespace

Enclosure<double> enclosure_with_checked_integrals(Term value) {
  Graph& graph = *value.graph;
  const NodeId root = value.node();
  // x and y stand in for them.
  PlaneBox checked{};
  size_t count = 0;
  std::vector<NodeId> copies(graph.size(), no_node);
  for (const NodeId id : graph.reachable({&root, 1})) {
    copies[id] = graph.add(with_operands_from(copies, graph[id]));
    if (graph[id].op != Op::integral || graph.free_indices(id) != 0 || count == checked.size()) continue;
    const Enclosure<double> estimate = BoxFunction({&graph, id})(Span{0, 0});
    if (!is_continuous(estimate)) continue;
    const std::optional<Span> proved = proved_integral(graph, id);
    if (!proved) continue;
    checked[count] = overlap(*proved, estimate.range) ? intersection(*proved, estimate.range) : *proved;
    copies[id] = graph.add(count++ == 0 ? Variable::x : Variable::y);
  }
  return BoxFunction({&graph, copies[root]})(checked);
}

}  // namespace fieldscope
