#include "core/escape/colour_program.h"

#include <algorithm>
#include <format>

#include "core/escape/pixel/formula_places.h"
#include "core/formula/derivative.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

// In the order of PlaceSlot.
constexpr std::array place_variables{Variable::c,        Variable::pixel,  Variable::z,         Variable::previous_z,
                                     Variable::iter,     Variable::count,  Variable::level,     Variable::rank,
                                     Variable::distance, Variable::period, Variable::multiplier};
static_assert(place_variables.size() == first_tally_slot);

std::string exact_text(const Parameter& parameter) {
  return parameter.value.text() + (parameter.imaginary ? "," + parameter.imaginary->text() : "");
}

// Unlike a description, it grows only with the graph.
std::string key_of(const Graph& graph, NodeId root, const std::vector<Parameter>& parameters) {
  const std::vector<NodeId> nodes = graph.reachable({&root, 1});
  std::string key;
  for (const NodeId id : nodes) {
    const Node& node = graph[id];
    if (node.op == Op::constant) {
      key += graph.constants()[node.integer].text();
    } else if (node.op == Op::parameter) {
      const auto found = std::ranges::find(parameters, graph.parameters()[node.integer], &Parameter::name);
      key += exact_text(found != parameters.end() ? *found : Parameter());
    } else {
      key += std::format("{}:{}/{}", names_of(node.op).identifier, node.integer, node.denominator);
    }
    for (const NodeId operand : operands_of(node))
      key += std::format(" {}", std::ranges::lower_bound(nodes, operand) - nodes.begin());
    key += ';';
  }
  return key;
}

BoundTape bound_tape(Graph& graph, Program program, const std::vector<Parameter>& parameters) {
  program.most_trips = most_terms_in_step;
  BoundTape bound{make_tape(graph, fused(graph, program))};
  const std::vector<Decimal> values = parameter_values_in(graph, parameters);
  const bool has_loops = std::ranges::any_of(bound.tape.instructions, is_loop, &Instruction::op);
  const double repeats = repeats_in(graph, values);
  bound.cost = int(std::min(cost_of(bound.tape.instructions, true) * (has_loops ? repeats : 1), 1e9));
  bound.uniforms = evaluate_in(graph, bound.tape.uniforms, values);
  return bound;
}

// Copies one formula, with a variable in the place of each tally.
class SideBuilder {
 public:
  SideBuilder(std::shared_ptr<const Formula> formula, const std::vector<Parameter>& parameters, OrbitNeeds& needs)
      : formula_(std::move(formula)), parameters_(&parameters), needs_(&needs) {}

  ColourProgram::Side build() {
    Program program;
    for (const Variable variable : place_variables) program.inputs.push_back(graph_.add(variable));
    for (int at = 0; at < NoteTaking::most_tallies; ++at) program.inputs.push_back(graph_.add(free_variable(at)));
    const auto stand_in = [&](NodeId id) { return is_tally(formula_->graph[id].op) ? tally_at(id) : no_node; };
    program.outputs = {copy_for_iteration(graph_, *formula_, formula_->root, complex_names(*parameters_), stand_in)};
    const std::vector<NodeId> read = graph_.reachable(program.outputs);
    ColourProgram::Side side{bound_tape(graph_, program, *parameters_)};
    for (size_t slot = 0; slot < program.inputs.size(); ++slot)
      side.inputs |= std::ranges::binary_search(read, program.inputs[slot]) ? 1U << slot : 0;
    if (side.code.cost > ColourProgram::most_cost || side.code.tape.slot_count > InterpretedPlaces::most_slots)
      throw BadInput("this colouring formula is too large to be worked out for every sample");
    return side;
  }

 private:
  Term slot_of(NodeId id, bool is_imaginary) {
    const OrbitTally tally{formula_, id, is_imaginary,
                           key_of(formula_->graph, id, *parameters_) + (is_imaginary ? "i" : "")};
    std::vector<OrbitTally>& all = needs_->tallies;
    const auto at = std::ranges::find(all, tally) - all.begin();
    if (at == NoteTaking::most_tallies) {
      throw BadInput(std::format("a colouring may take at most {} means, leasts and mosts; a complex mean counts twice",
                                 NoteTaking::most_tallies));
    }
    if (at == std::ssize(all)) all.push_back(tally);
    return re(Term{&graph_, graph_.add(free_variable(int(at)))});
  }

  NodeId tally_at(NodeId id) {
    const Term real_part = slot_of(id, false);
    return formula_->graph.is_real(id) ? real_part.id : complex(real_part, slot_of(id, true)).id;
  }

  std::shared_ptr<const Formula> formula_;
  const std::vector<Parameter>* parameters_;
  OrbitNeeds* needs_;
  Graph graph_;
};

// An orbit from 0 goes first to c. But the two reach floats by different roundings, so z - c would be noise.
Term snapped_to(Term c, Term z) {
  constexpr int roundings_in_one = 1 << 21;
  return select(less(abs(z - c) * z.number(roundings_in_one), abs(c)), c, z);
}

Term slope_of_step(const IteratedMap& map, Graph& graph) {
  const auto is_known = [&](const Carried& other) {
    const Node& name = graph[other.variable];
    return name.is(turn_variable) || name.is(Variable::iter) || name.is(Variable::pixel);
  };
  const std::optional<Term> slope = std::ranges::all_of(map.others, is_known)
                                        ? derivative({&graph, map.step}, {&graph, graph.add(Variable::z)})
                                        : std::nullopt;
  if (slope) return *slope;
  throw BadInput(
      "slope, multiplier and the distance inside need a map that has a derivative, and carries no state but z");
}

}  // namespace

bool OrbitNeeds::covers(const OrbitNeeds& other) const {
  const auto is_taken = [&](const OrbitTally& tally) { return std::ranges::count(tallies, tally) > 0; };
  return (takes_notes() || !other.last_points) && periods >= other.periods && multiplier >= other.multiplier &&
         whole_interior >= other.whole_interior && std::ranges::all_of(other.tallies, is_taken);
}

std::optional<OrbitNeeds> OrbitNeeds::joined(const OrbitNeeds& other) const {
  OrbitNeeds both{last_points || other.last_points, periods || other.periods, multiplier || other.multiplier,
                  whole_interior || other.whole_interior, tallies};
  std::ranges::copy_if(other.tallies, std::back_inserter(both.tallies),
                       [&](const OrbitTally& tally) { return std::ranges::count(tallies, tally) == 0; });
  return std::ssize(both.tallies) <= NoteTaking::most_tallies ? std::optional(both) : std::nullopt;
}

ColourProgram::ColourProgram(const FractalLayer& layer, const std::vector<Parameter>& parameters) {
  const FractalColouring& colouring = layer.colouring;
  needs.periods = colouring.interior_by_period;
  if (colouring.shade == Shade::indexed) return;
  for (const auto& [text, side] : {std::pair(&colouring.outside, &outside), std::pair(&colouring.inside, &inside)}) {
    key += '|';
    if (text->empty()) continue;
    const std::shared_ptr<const Formula> formula = shared_formula(*text, Dialect::colour);
    *side = SideBuilder(formula, parameters, needs).build();
    key += key_of(formula->graph, formula->root, parameters);
    if (side == &inside) needs.whole_interior = formula->graph.uses(formula->root, Op::mean);
  }
  const auto is_read_inside = [&](int slot) { return inside && (inside->inputs >> slot & 1U) != 0; };
  needs.last_points = reads(place_z_slot) || reads(place_previous_slot);
  needs.multiplier = is_read_inside(place_multiplier_slot) || is_read_inside(place_distance_slot);
  needs.periods = needs.periods || needs.multiplier || is_read_inside(place_period_slot);
  needs.whole_interior = needs.whole_interior || is_read_inside(place_z_slot) || is_read_inside(place_previous_slot);
}

bool ColourProgram::reads(int slot) const {
  return (((outside ? outside->inputs : 0) | (inside ? inside->inputs : 0)) >> slot & 1U) != 0;
}

// The tape is over the map's own graph, in which z is the point that the step starts from.
TermProgram::TermProgram(const IteratedMap& map, OrbitNeeds wanted, bool has_slope_law,
                         const std::vector<Parameter>& parameters)
    : needs(std::move(wanted)),
      runs_tape(!needs.tallies.empty() || (needs.multiplier && !has_slope_law)),
      turn_count(map.takes_turns() ? u32(map.turn_steps.size()) : 1) {
  Graph graph = map.graph;
  const auto variable = [&](Variable name) { return Term{&graph, graph.add(name)}; };
  const Term to = variable(free_variable(0)), zero{&graph};
  std::vector<Term> terms(NoteTaking::most_tallies, zero);
  for (size_t at = 0; at < needs.tallies.size(); ++at) {
    const auto& [formula, node, is_imaginary, key] = needs.tallies[at];
    const bool has_c = formula->graph.uses(node, Variable::c) || formula->graph.uses(node, Variable::pixel);
    const auto stand_in = [&, &own = formula->graph](NodeId id) {
      if (own[id].is(Variable::z)) return has_c ? snapped_to(variable(Variable::c), to).node() : to.id;
      if (own[id].is(Variable::previous_z)) return variable(Variable::z).id;
      if (own[id].is(Variable::second_previous_z)) return variable(Variable::previous_z).id;
      if (own[id].is(Variable::iter)) return (variable(Variable::iter) + to.number(1)).id;
      return own[id].is(Variable::slope) ? slope_of_step(map, graph).node() : no_node;
    };
    const Node tally = formula->graph[node];
    const Term term{&graph, copy_for_iteration(graph, *formula, tally.a, complex_names(parameters), stand_in)};
    terms[at] = is_imaginary ? im(term) : term;
    means |= tally.op == Op::mean ? 1U << at : 0;
    leasts |= tally.op == Op::least ? 1U << at : 0;
  }
  Program program;
  for (const Term input : {variable(Variable::c), variable(Variable::pixel), to, variable(Variable::z),
                           variable(Variable::previous_z), variable(Variable::iter), variable(turn_variable)})
    program.inputs.push_back(input.id);
  for (size_t at = 0; at < terms.size(); at += 2)
    program.outputs.push_back(terms[at + 1].is_zero() ? terms[at].node() : complex(terms[at], terms[at + 1]).node());
  program.outputs.push_back((needs.multiplier && !has_slope_law ? slope_of_step(map, graph) : zero).node());
  code = bound_tape(graph, program, parameters);
  if (code.cost > most_cost * std::max<int>(std::ssize(needs.tallies), 1) + 4 * cost_of(map.tape.instructions, true) ||
      code.tape.slot_count > InterpretedTerms::most_slots)
    throw BadInput("what mean, least and most range over is too large to be worked out at every step");
  source = generate_code("TermCode", code.tape) +
           std::format("using Terms = CompiledTerms<TermCode, {}, {}, {}, {}, {}, {}>;\n", needs.multiplier, runs_tape,
                       needs.tallies.size(), means, leasts, turn_count);
}

}  // namespace fieldscope
