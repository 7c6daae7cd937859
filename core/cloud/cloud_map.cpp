#include "core/cloud/cloud_map.h"

#include <format>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/cloud/cloud_text.h"
#include "core/escape/map_forms.h"
#include "core/render/kernel.h"

namespace fieldscope {
namespace {

// Copies a graph's nodes within it, with variables replaced. Sums and products of real and imaginary things are kept as
// their two parts, so that "F + i G" costs no more than F and G.
class RealRewriter {
 public:
  RealRewriter(Graph& graph, std::map<NodeId, NodeId> replaced) : graph_(&graph), copies_(std::move(replaced)) {}

  Term operator()(NodeId root) {
    for (const NodeId id : graph_->reachable({&root, 1})) {
      if (copies_.contains(id)) continue;
      Node node = (*graph_)[id];
      for (NodeId* operand : {&node.a, &node.b, &node.c}) {
        if (*operand != no_node) *operand = copies_.at(*operand);
      }
      copies_[id] = rewritten(node).node();
    }
    return term(copies_.at(root));
  }

 private:
  Term term(NodeId id) const { return {graph_, id}; }
  bool is_split(NodeId id) const { return graph_->is_real(id) || (*graph_)[id].op == Op::complex; }

  bool is_never_negative(NodeId id, int depth = 0) const {
    constexpr int deepest_sum = 6;
    const Node node = (*graph_)[id];
    if (node.op == Op::abs || node.op == Op::hypot) return true;
    if (!graph_->is_real(id)) return false;
    if (node.op == Op::constant) return graph_->constants()[node.integer].sign() >= 0;
    if (node.op == Op::add && depth < deepest_sum)
      return is_never_negative(node.b, depth + 1) && is_never_negative(node.a, depth + 1);
    return node.op == Op::square || node.op == Op::exp;
  }

  Term rewritten(const Node& node) const {
    const Term a = term(node.a), b = term(node.b);
    if (node.op == Op::imaginary_unit) return complex(Term{graph_}, a.number(1));
    if (node.op == Op::re || node.op == Op::im) return a.with(node.op);
    if (node.op == Op::negate && is_split(node.a)) return complex(-re(a), -im(a));
    if (operand_count(node.op) == 2 && is_split(node.a) && is_split(node.b)) {
      if (node.op == Op::add) return complex(re(a) + re(b), im(a) + im(b));
      if (node.op == Op::subtract) return complex(re(a) - re(b), im(a) - im(b));
      if (node.op == Op::multiply) return complex(re(a) * re(b) - im(a) * im(b), re(a) * im(b) + im(a) * re(b));
      if (node.op == Op::divide && b.is_real()) return complex(re(a) / b, im(a) / b);
    }
    const Term same = term(graph_->add(node));
    const bool is_root = node.op == Op::sqrt || node.op == Op::log || node.op == Op::power_ratio ||
                         (node.op == Op::power && b.is_real());
    return is_root && is_never_negative(node.a) ? re(same) : same;
  }

  Graph* graph_;
  std::map<NodeId, NodeId> copies_;
};

// Whether the next z depends on this one, at once or through other state.
bool feeds_back(const MapGraph& map) {
  return map.graph.uses(map.step, Variable::z) ||
         std::ranges::any_of(map.others, [&](const Carried& other) { return map.graph.uses(other.next, Variable::z); });
}

Program cloud_program(MapGraph& map, CloudKind kind) {
  Graph& graph = map.graph;
  const Term seed{&graph, graph.add(Variable::c)}, z{&graph, graph.add(Variable::z)};
  Term c = kind == CloudKind::diagram ? re(seed) : seed;
  if (kind == CloudKind::attractor) {
    c = {&graph, graph.parameter("c")};
    if (std::ranges::count(map.text.complex_parameters, "c") > 0)
      c = complex(c, Term{&graph, graph.parameter("c" + std::string(imaginary_suffix))});
  }
  std::vector<Carried> state{{z.id, map.start, map.step}};
  state.insert(state.end(), map.others.begin(), map.others.end());

  // All state is taken for real, until its first or its next value turns out not to be.
  std::set<NodeId> complex_state;
  // A map of the plane may keep the real line, but its attractor need not lie there.
  const auto is_in_step = [&](Op op) { return graph.uses(map.step, op); };
  if (kind == CloudKind::attractor && std::ranges::any_of(std::array{Op::im, Op::conj, Op::arg}, is_in_step))
    complex_state.insert(z.id);
  const auto rewriter = [&] {
    std::map<NodeId, NodeId> replaced{{seed.id, c.id}};
    for (const Carried& one : state) {
      if (!complex_state.contains(one.variable)) replaced[one.variable] = re(Term{&graph, one.variable}).id;
    }
    return RealRewriter(graph, replaced);
  };
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    RealRewriter rewrite = rewriter();
    for (const Carried& one : state) {
      if (!rewrite(one.first).is_real() || !rewrite(one.next).is_real())
        has_grown = complex_state.insert(one.variable).second || has_grown;
    }
  }

  RealRewriter rewrite = rewriter();
  const bool scatters_z = feeds_back(map);
  int scattered = 0;
  for (Carried& one : state) {
    Term first = rewrite(one.first);
    const bool is_named = graph[one.variable].integer < 0;
    // Off the real line, the orbits of a real map would be another map's.
    if (kind == CloudKind::attractor && (scatters_z ? one.variable == z.id : is_named))
      first = first + (complex_state.contains(one.variable) ? seed : scattered++ % 2 == 0 ? re(seed) : im(seed));
    const NodeId next = rewrite(one.next).node();
    // This tells the compiler that the imaginary part is 0, so that nothing computes it.
    one = {one.variable, first.node(), complex_state.contains(one.variable) ? next : graph.add(Op::re, next)};
  }
  Program program{.inputs = {seed.id},
                  .state = {z.id},
                  .init = {state[0].first},
                  .step = {state[0].next},
                  .carried = {state.begin() + 1, state.end()},
                  .most_trips = most_terms_in_step};
  if (map.stops()) {
    program.init.push_back(rewrite(map.first_stop).node());
    program.outputs = {rewrite(map.stop).node()};
  }
  return program;
}

std::string doubt_about_map(const MapGraph& map, CloudKind kind) {
  if (map.graph[map.step].is(Variable::z))
    return "The map never changes z, whose visits are counted. End it with the point to draw, such as u + i v.";
  if (kind == CloudKind::attractor || map.uses(Variable::c)) return "";
  return kind == CloudKind::diagram
             ? "The map has no c, so nothing changes from left to right. Write c for the parameter, as in c x (1 - x)."
             : "The map has no c, so every orbit is the same. To begin each at its random point, make the start c.";
}

std::vector<std::string> complex_names_in(const std::vector<Parameter>& parameters) {
  return MapText({}, parameters).complex_parameters;
}

}  // namespace

CloudMap::CloudMap(const CloudLayer& cloud, const std::vector<Parameter>& parameters)
    : kind(cloud.cloud), layer_(cloud), complex_parameters_(complex_names_in(parameters)), map_([&] {
        const CloudText text = read_cloud_text(cloud);
        doubt = text.doubt;
        return MapGraph(text.fractal, parameters);
      }()) {
  Graph& graph = map_.graph;
  if (const std::string graver = doubt_about_map(map_, kind); !graver.empty()) doubt = graver;
  has_stop = map_.stops();
  is_quadratic = (map_.start == graph.constant(0) || graph[map_.start].is(Variable::c)) && !has_stop &&
                 is_z_squared_plus_c(graph, map_.step);
  state_slots = CloudSlot::others + static_cast<int>(map_.others.size());
  Program program = fused(graph, cloud_program(map_, kind));
  tape = make_tape(graph, program);
  if (tape.slot_count > CloudSlot::most) {
    // With the seed as state, nothing is hoisted, and so nothing has to wait in a slot.
    program.state.insert(program.state.begin(), std::exchange(program.inputs, {}).front());
    tape = make_tape(graph, program);
  }
  if (tape.instructions.size() + graph.reachable(tape.uniforms).size() > MapGraph::max_operations)
    throw BadInput(std::format("an iterated map may have at most {} operations", MapGraph::max_operations));
  if (tape.slot_count > CloudSlot::most)
    throw BadInput(std::format("an iterated map may hold at most {} values at once", int{CloudSlot::most}));
}

bool CloudMap::serves(const CloudLayer& cloud, const std::vector<Parameter>& parameters) const {
  const auto text = [](const CloudLayer& one) {
    return std::tie(one.cloud, one.formula, one.start, one.turns, one.until);
  };
  return text(cloud) == text(layer_) && complex_names_in(parameters) == complex_parameters_;
}

std::vector<Complex<double>> CloudMap::uniforms(const std::vector<Parameter>& parameters) const {
  return map_.evaluate(tape.uniforms, map_.parameter_values(parameters));
}

double CloudMap::cost(const std::vector<Parameter>& parameters) const {
  const double repeats = map_.repeats(map_.parameter_values(parameters));
  const auto cost_of_part = [&](Part part) {
    const std::span<const Instruction> code = tape.instructions_of(part);
    return cost_of(code, true) * (std::ranges::any_of(code, is_loop, &Instruction::op) ? repeats : 1);
  };
  const double step = cost_of_part(Part::step),
               whole = cost_of_part(Part::init) + cost_of_part(Part::invariants) + step;
  if (whole > most_cost) {
    throw BadInput(
        std::format("a step of a cloud's map may cost as much as {} additions, and this costs {:.0f}; "
                    "use fewer terms",
                    most_cost, whole));
  }
  return std::max(step, 1.0);
}

std::string CloudMap::source(bool floats) const {
  // Four blocks leave a thread 64 registers, and two leave it 128.
  constexpr int most_slots_in_few_registers = 8;
  const int blocks = tape.slot_count <= most_slots_in_few_registers * (floats ? 2 : 1) ? 4 : 2;
  const std::string code = std::format(
      "struct Code : Steps {{\nstatic constexpr int blocks_per_multiprocessor = {};\n"
      "FS_INLINE static constexpr CloudKind kind(CloudKind) {{ return CloudKind({}); }}\n"
      "FS_INLINE static constexpr int state_slots(int) {{ return {}; }}\n}};\n",
      blocks, static_cast<int>(kind), state_slots);
  return kernel_source("cloud", generate_code("Steps", tape) + code,
                       std::format("CloudLaunch<{}, Code>", floats ? "float" : "double"));
}

}  // namespace fieldscope
