#include "core/trace/precise_values.h"

#include "core/formula/big_ops.h"
#include "core/formula/tape.h"

namespace fieldscope {
namespace {

// MPFR would spend minutes on the sine of such a number.
bool is_immense(const BigComplex& a) {
  constexpr long most_bits = 4'000;
  const auto is_so = [&](mpfr_srcptr part) {
    return mpfr_regular_p(part) && (is_real(a) ? mpfr_get_exp(part) : std::abs(mpfr_get_exp(part))) > most_bits;
  };
  return is_so(a.re()) || is_so(a.im());
}

struct PreciseEvaluator {
  const Graph& graph;
  const PrecisePoint& point;
  std::vector<BigComplex> values;
  double trips_left;

  // Its needs must have their values.
  void compute(NodeId id) {
    const Node& node = graph[id];
    if (is_loop(node.op)) return compute_loop(id);
    if (node.op == Op::constant) {
      const BigFloat number(graph.constants()[node.integer], mpfr_get_prec(values[id].re()));
      mpc_set_fr(values[id].get(), number.get(), MPC_RNDNN);
    } else if (is_given(node.op)) {
      mpc_set_fr(values[id].get(), point[node.is(Variable::y) ? 1 : 0].get(), MPC_RNDNN);
    } else {
      const auto operand = [&](NodeId of) -> const BigComplex& { return values[of == no_node ? 0 : of]; };
      const bool is_slow = has_any(node.op, Property::slow) || node.op == Op::mod;
      if (is_slow && (is_immense(operand(node.a)) || is_immense(operand(node.b)))) return mpc_set_nan(values[id].get());
      execute_big(instruction_for(graph, id), operand(node.a), operand(node.b), operand(node.c), values[id]);
    }
  }

  void compute_loop(NodeId id) {
    const Loop loop = loop_at(graph, id);
    const auto bound = [&](NodeId of) { return std::round(mpfr_get_d(values[of].re(), MPFR_RNDN)); };
    const double first = bound(loop.from), count = bound(loop.to) - first + 1;
    const auto total = values[id].get();
    if (loop.op == Op::integral || !(count <= trips_left) || !(std::abs(first) < 0x1p52)) return mpc_set_nan(total);
    trips_left -= std::max(count, 0.0);
    const std::vector<NodeId> parts = trip_nodes(graph, id);
    mpc_set_ui(total, loop.op == Op::sum ? 0 : 1, MPC_RNDNN);
    for (int trip = 0; trip < count; ++trip) {
      for (const NodeId part : parts)
        graph[part].is(loop.index) ? void(mpc_set_d(values[part].get(), first + trip, MPC_RNDNN)) : compute(part);
      (loop.op == Op::sum ? mpc_add : mpc_mul)(total, total, values[loop.body].get(), MPC_RNDNN);
    }
  }
};

}  // namespace

std::vector<BigComplex> precise_values(const Graph& graph, std::span<const NodeId> nodes, const PrecisePoint& point,
                                       long bits, int most_trips) {
  PreciseEvaluator evaluator{graph, point, std::vector(graph.size(), BigComplex(bits)), double(most_trips)};
  for (const NodeId id : graph.reachable(nodes)) {
    if (graph.free_indices(id) == 0) evaluator.compute(id);
  }
  std::vector<BigComplex> wanted;
  wanted.reserve(nodes.size());
  for (const NodeId id : nodes) wanted.push_back(evaluator.values[id]);
  return wanted;
}

}  // namespace fieldscope
