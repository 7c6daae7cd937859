#include "core/escape/map_graph.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/formula/pixel/complex_ops.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

using Bindings = std::map<Variable, NodeId>;

Formula parse_start(const MapText& text) {
  std::string start = text.plane == Plane::mandelbrot || names_state(text.start) ? text.start : "0";
  try {
    const DecimalComplex number = DecimalComplex::parse(start);  // Also takes "0.5,0.1", as c does.
    start = number.im.sign() == 0 ? number.re.text() : std::format("{}+({})*i", number.re.text(), number.im.text());
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): then it is a formula.
  }
  return *shared_formula(start, Dialect::start);
}

Term as_product(Term base, long long exponent) {
  if (exponent == 0) return base.number(1);
  if (exponent < 0) return base.number(1) / as_product(base, -exponent);
  if (exponent == 1) return base;
  const Term even = square(as_product(base, exponent / 2));
  return exponent % 2 == 0 ? even : even * base;
}

// The real y for which a node is i y, if it plainly is.
std::optional<Term> imaginary_part(Graph& graph, NodeId id) {
  const Node node = graph[id];
  if (node.op == Op::imaginary_unit) return Term{&graph, graph.constant(1)};
  if (node.op != Op::multiply || graph.is_real(node.a) == graph.is_real(node.b)) return std::nullopt;
  const auto [real, other] = graph.is_real(node.a) ? std::pair(node.a, node.b) : std::pair(node.b, node.a);
  const std::optional<Term> rest = imaginary_part(graph, other);
  return rest ? std::optional(*rest * Term{&graph, real}) : std::nullopt;
}

// x + i y becomes one operation that costs nothing.
NodeId add_sum(Graph& graph, const Node& node) {
  const Term a{&graph, node.a}, b{&graph, node.b};
  if (const auto y = imaginary_part(graph, b.id); y && a.is_real()) return complex(a, node.op == Op::add ? *y : -*y).id;
  if (const auto y = imaginary_part(graph, a.id); y && b.is_real()) return complex(node.op == Op::add ? b : -b, *y).id;
  return graph.add(node);
}

class Joiner {
 public:
  explicit Joiner(MapGraph& map) : map_(&map), graph_(&map.graph), start_(parse_start(map.text)) {
    const MapText& text = map.text;
    for (const std::string& formula : text.maps) maps_.push_back(shared_formula(formula, Dialect::map, text.start));
    if (!text.until.empty()) until_ = shared_formula(text.until, Dialect::condition, text.start);
  }

  void join() {
    begin_state();
    Bindings next = take_step();
    if (until_) {
      map_->until = copy(*until_, until_->root, constants_);
      map_->first_stop = copy(*until_, until_->root, with_constants(first_));
      map_->stop = copy(*until_, until_->root, with_constants(next));
    }
    next.erase(Variable::z);
    keep_what_is_read(next);
  }

 private:
  Term term(NodeId id) const { return {graph_, id}; }
  Term variable(Variable name) const { return term(graph_->add(name)); }
  Term number(size_t value) const { return term(graph_->constant(static_cast<int>(value))); }
  bool is_julia() const { return map_->text.plane == Plane::julia; }

  Bindings with_constants(Bindings bindings) const {
    bindings.insert(constants_.begin(), constants_.end());
    return bindings;
  }

  NodeId copy(const Formula& formula, NodeId root, const Bindings& bindings) const {
    return copy_for_iteration(*graph_, formula, root, map_->text.complex_parameters, [&](NodeId id) {
      const auto bound = bindings.find(Variable(formula.graph[id].integer));
      return formula.graph[id].op == Op::variable && bound != bindings.end() ? bound->second : no_node;
    });
  }

  bool is_assigned(size_t name) const {
    return std::ranges::any_of(
        maps_, [&](const auto& map) { return name < map->state.size() && map->state[name].value != no_node; });
  }

  // A start that does not set z leaves it 0. But if its names serve nothing else, the last is the first z.
  NodeId first_z_in_start() const {
    if (!start_.graph[start_.root].is(Variable::z) || start_.state.empty()) return start_.root;
    const auto reads_a_name = [](const std::shared_ptr<const Formula>& formula) {
      for (NodeId id = 0; formula && id < std::ssize(formula->graph); ++id) {
        if (formula->graph[id].op == Op::variable && formula->graph[id].integer < 0) return true;
      }
      return false;
    };
    return std::ranges::any_of(maps_, reads_a_name) || reads_a_name(until_) ? no_node : start_.state.back().value;
  }

  void begin_state() {
    const NodeId zero = number(0).id, pixel = variable(is_julia() ? Variable::z : Variable::c).id;
    first_ = {{Variable::iter, zero}, {Variable::previous_z, zero}, {Variable::pixel, pixel}};
    const NodeId first_z = is_julia() ? no_node : first_z_in_start();
    if (first_z != no_node &&
        (start_.graph.uses(first_z, Variable::z) || start_.graph.uses(first_z, Variable::previous_z))) {
      throw FormulaError("the start value is the first z, so it may use c but not z", 0, map_->text.start.size());
    }
    map_->start = first_z == no_node ? zero : copy(start_, first_z, first_);
    first_[Variable::z] = is_julia() ? pixel : map_->start;
    if (!is_julia()) constants_[Variable::pixel] = pixel;
    for (size_t name = 0; name < start_.state.size(); ++name) {
      const NodeId value = start_.state[name].value;
      const NodeId first = value == no_node ? zero : copy(start_, value, first_);
      const bool is_state = is_assigned(name) || graph_->uses(first, Variable::z);
      (is_state ? first_ : constants_)[state_variable(static_cast<int>(name))] = first;
    }
  }

  // Neighbouring turns that agree share one test.
  NodeId by_turn(const std::vector<NodeId>& values) const {
    NodeId chosen = values.back();
    for (size_t turn = values.size() - 1; turn > 0; --turn) {
      if (values[turn - 1] == values[turn]) continue;
      chosen = select(less(variable(turn_variable), number(turn)), term(values[turn - 1]), term(chosen)).id;
    }
    return chosen;
  }

  Bindings take_step() {
    for (const auto& map : maps_) map_->turn_steps.push_back(copy(*map, map->root, constants_));
    map_->step = by_turn(map_->turn_steps);
    Bindings next{{Variable::z, map_->step},
                  {Variable::previous_z, variable(Variable::z).id},
                  {Variable::iter, (variable(Variable::iter) + number(1)).id}};
    if (is_julia()) next[Variable::pixel] = variable(Variable::pixel).id;
    for (size_t name = 0; name < start_.state.size(); ++name) {
      const Variable own = state_variable(static_cast<int>(name));
      if (!first_.contains(own)) continue;
      std::vector<NodeId> values;
      for (const auto& map : maps_) {
        const NodeId value = name < map->state.size() ? map->state[name].value : no_node;
        values.push_back(value == no_node ? variable(own).id : copy(*map, value, constants_));
      }
      next[own] = by_turn(values);
    }
    return next;
  }

  void keep_what_is_read(Bindings next) {
    const Term turn = variable(turn_variable);
    first_[turn_variable] = number(0).id;
    next[turn_variable] = select(less(turn, number(maps_.size() - 1)), turn + number(1), number(0)).id;
    Bindings kept;
    for (std::vector<NodeId> waiting{map_->step, until_ ? map_->stop : map_->step}; !waiting.empty();) {
      for (const NodeId id : graph_->reachable(std::exchange(waiting, {}))) {
        const Node& node = (*graph_)[id];
        const auto found = next.find(Variable(node.integer));
        if (node.op == Op::variable && found != next.end() && kept.insert(*found).second)
          waiting.push_back(found->second);
      }
    }
    for (const auto [name, value] : kept) map_->others.push_back({variable(name).id, first_[name], value});
  }

  MapGraph* map_;
  Graph* graph_;
  Formula start_;
  std::vector<std::shared_ptr<const Formula>> maps_;
  std::shared_ptr<const Formula> until_;
  Bindings first_, constants_;  // The first values of the state, and the values that no step changes.
};

// As StopTest has it. Where there is nothing to measure, it is 0.
Term nearness(Graph& graph, NodeId condition, const std::function<Term(NodeId)>& value_of) {
  const Node node = graph[condition];
  if (node.op == Op::less || node.op == Op::less_equal) {
    const Term a = re(value_of(node.a)), b = re(value_of(node.b));
    return (b - a) / (abs(a) + abs(b));
  }
  if (node.op != Op::both && node.op != Op::either) return {&graph};
  const Term a = nearness(graph, node.a, value_of), b = nearness(graph, node.b, value_of);
  return node.op == Op::both ? select(less(a, b), a, b) : select(less(a, b), b, a);
}

}  // namespace

std::vector<std::string> complex_names(const std::vector<Parameter>& parameters) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    if (parameter.imaginary) names.push_back(parameter.name);
  }
  return names;
}

NodeId copy_for_iteration(Graph& graph, const Formula& formula, NodeId root,
                          std::span<const std::string> complex_parameters,
                          const std::function<NodeId(NodeId)>& stand_in) {
  constexpr size_t most_nodes = 4 * MapGraph::max_operations;
  const std::vector<NodeId> nodes = formula.graph.reachable({&root, 1});
  if (nodes.size() > most_nodes || graph.size() > 8 * most_nodes) {
    throw BadInput(std::format("an iterated map may have at most {} operations", MapGraph::max_operations));
  }
  const auto copy_of = [&](const Node& node) {
    if (node.op == Op::power_int) return as_product({&graph, node.a}, node.integer).node();
    if (node.op == Op::add || node.op == Op::subtract) return add_sum(graph, node);
    const NodeId copy = graph.add_from(formula.graph, node);
    if (node.op != Op::parameter) return copy;
    const std::string& name = formula.graph.parameters()[node.integer];
    if (std::ranges::count(complex_parameters, name) == 0) return copy;
    return graph.add(Op::complex, copy, graph.parameter(name + std::string(imaginary_suffix)));
  };
  std::vector<NodeId> copies(formula.graph.size());
  for (const NodeId id : nodes) {
    copies[id] = stand_in(id);
    if (copies[id] == no_node) copies[id] = copy_of(with_operands_from(copies, formula.graph[id]));
  }
  return copies[root];
}

MapText::MapText(const FractalLayer& layer, const std::vector<Parameter>& parameters)
    : plane(layer.plane),
      start(layer.start),
      until(layer.until),
      maps{layer.formula},
      complex_parameters(complex_names(parameters)) {
  maps.insert(maps.end(), layer.turns.begin(), layer.turns.end());
}

MapGraph::MapGraph(const FractalLayer& layer, const std::vector<Parameter>& parameters) : text(layer, parameters) {
  if (text.maps.size() > FractalLayer::max_turns) {
    throw BadInput(std::format("at most {} maps may take turns", FractalLayer::max_turns));
  }
  Joiner(*this).join();
}

bool MapGraph::uses(Variable variable) const {
  std::vector<NodeId> roots{step, start, stops() ? stop : step};
  for (const Carried& other : others) roots.insert(roots.end(), {other.first, other.next});
  return std::ranges::any_of(graph.reachable(roots), [&](NodeId id) { return graph[id].is(variable); });
}

std::vector<bool> MapGraph::others_of_pixel() const {
  std::vector<Variable> of_pixel{Variable::z};
  if (text.plane == Plane::mandelbrot) of_pixel.push_back(Variable::c);
  std::vector<bool> found(others.size());
  for (size_t known = 0; known < of_pixel.size(); ++known) {
    for (size_t at = 0; at < others.size(); ++at) {
      const auto [variable, first, next] = others[at];
      if (found[at] || !(graph.uses(first, of_pixel[known]) || graph.uses(next, of_pixel[known]))) continue;
      found[at] = true;
      of_pixel.push_back(Variable(graph[variable].integer));
    }
  }
  return found;
}

std::vector<Decimal> parameter_values_in(const Graph& graph, const std::vector<Parameter>& parameters) {
  const Scene scene{.parameters = parameters};
  std::vector<Decimal> values;
  for (const std::string& name : graph.parameters()) values.push_back(parameter_value(scene, name));
  return values;
}

double repeats_in(const Graph& graph, std::span<const Decimal> parameters) {
  std::vector<NodeId> loops;
  for (NodeId id = 0; id < std::ssize(graph); ++id) {
    if (is_loop(graph[id].op)) loops.push_back(id);
  }
  const double most = loops.empty() ? 1 : most_repeats(graph, loops, parameters, most_terms_in_step);
  if (most > most_terms_in_step)
    throw BadInput("in a map, loops may nest only if they are sums or products whose bounds are numbers or sliders");
  return most;
}

std::vector<Complex<double>> evaluate_in(const Graph& graph, std::span<const NodeId> nodes,
                                         std::span<const Decimal> parameters, Complex<double> z, Complex<double> c,
                                         Complex<double> other) {
  repeats_in(graph, parameters);
  return evaluate_nodes(ComplexArithmetic<double>(), graph, nodes, [&](const Node& node) -> Complex<double> {
    if (node.op == Op::variable) return node.is(Variable::z) ? z : node.is(Variable::c) ? c : other;
    return {(node.op == Op::constant ? graph.constants()[node.integer] : parameters[node.integer]).to_double(), 0};
  });
}

Term stop_result(Graph& graph, NodeId condition, const std::function<Term(NodeId)>& value_of) {
  const Term holds = value_of(condition);
  return complex(holds, nearness(graph, condition, value_of));
}

}  // namespace fieldscope
