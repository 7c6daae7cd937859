#include "core/trace/box_function.h"

#include "core/plot/lower.h"
#include "core/plot/plot_tape.h"

namespace fieldscope {
namespace {

Enclosure<double> coordinate(Span span, int axis) {
  if (span.lo == span.hi) return exactly(span.lo);
  const double half = span.width() / 2;
  return {span, span.middle(), axis == 0 ? half : 0, axis == 0 ? 0 : half, rounding_error(span.magnitude(), 2)};
}

}  // namespace

BoxFunction::BoxFunction(Term term) {
  Graph& graph = *term.graph;
  const NodeId root = lower_relation(graph, term.node());
  tape_ = make_tape(graph, {.inputs = {graph.add(Variable::x), graph.add(Variable::y)}, .outputs = {root}});
  EvaluationState state{};
  uniforms_ = evaluate_nodes(EnclosureArithmetic<double>{state}, graph, tape_.uniforms, [&](const Node& leaf) {
    return leaf.op == Op::constant ? flat(enclose(graph.constants()[leaf.integer])) : exactly(0.0, Doubt::all);
  });
}

Enclosure<double> BoxFunction::operator()(const PlaneBox& box) const {
  std::vector<Enclosure<double>> slots(static_cast<size_t>(std::max(tape_.slot_count, 2)));
  slots[0] = coordinate(box[0], 0);
  slots[1] = coordinate(box[1], 1);
  // No comparison has this number, so none is watched.
  EvaluationState state{.watched = ~0U};
  Enclosure<double> results[1]{};
  Interpreted<0>::run(Run<Part::step>(), EnclosureArithmetic<double>{state},
                      tape_.view<Enclosure<double>>(tape_.instructions.data(), uniforms_.data(), {}), slots.data(),
                      results);
  return results[0];
}

}  // namespace fieldscope
