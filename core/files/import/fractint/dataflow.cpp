#include "core/files/import/fractint/dataflow.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/base/error.h"
#include "core/files/import/fractint/functions.h"
#include "core/scene/scene.h"

namespace fieldscope::fractint {
namespace {

using Kind = Step::Kind;
using Variables = std::map<std::string, Value>;

// Branches copy every variable, and the loop is run again for each layer of variables that it changes.
constexpr size_t max_work = 5'000'000;
constexpr std::complex<double> ordinary_pixel(0.3719, 0.2357);

// Holds the value of the latest statement or condition. No formula can name it.
constexpr const char* latest = "";

bool has_step(const Code& code, Kind kind, const std::string& name) {
  const auto matches = [&](const Step& step) { return step.kind == kind && step.name == name; };
  return std::ranges::any_of(code.init, matches) || std::ranges::any_of(code.loop, matches);
}

class Tracer {
 public:
  Tracer(const Code& code, const Arguments& arguments)
      : code_(code),
        arguments_(arguments),
        values_(arguments.folds),
        keeps_lastsqr_(has_step(code, Kind::load, "lastsqr")) {}

  Dataflow trace() {
    predefine();
    run(code_.init);
    first_ = variables_;
    is_in_loop_ = true;
    add_changing("z");
    while (run_loop()) {
    }
    const NodeId stop = values_.is_false(variables_.at(latest));
    keep("z");
    flow_.radius = radius_in(stop);
    if (!flow_.radius) flow_.stop = after_step(stop);
    std::erase_if(flow_.unset, [&](const std::string& name) { return !has_step(code_, Kind::store, name); });
    flow_.graph = std::move(values_.graph());
    return std::move(flow_);
  }

 private:
  struct Branching {
    Value condition;
    Variables other;  // As they were before it, and then as its first branch left them.
  };

  Graph& graph() { return values_.graph(); }

  void predefine() {
    variables_["pixel"] = values_.input(Variable::pixel, ordinary_pixel, of_orbit);
    variables_["pi"] = {graph().add(Op::pi), std::numbers::pi};
    variables_["e"] = {graph().add(Op::euler), std::numbers::e};
    for (int k = 0; k < parameter_count; ++k) {
      const Value number = values_.number(arguments_.parameters[k]);
      const bool is_fixed = (arguments_.fixed >> k & 1) != 0;
      variables_["p" + std::to_string(k + 1)] =
          is_fixed ? number : values_.input(parameter_variable(k), number.sample, 1U << k);
    }
  }

  Value value_in(const Variables& variables, const std::string& name) {
    const auto found = variables.find(name);
    return found == variables.end() ? values_.number(0) : found->second;
  }

  Variable new_variable() { return state_variable(variables_made_++); }

  void add_changing(const std::string& name) {
    changing_[name] =
        values_.input(name == "z" ? Variable::z : new_variable(), value_in(first_, name).sample, of_orbit);
  }

  // Takes every other variable to keep its first value. True if one did not.
  bool run_loop() {
    variables_ = first_;
    for (const auto& [name, value] : changing_) variables_[name] = value;
    flow_.deciding = 0;
    run(code_.loop);
    const size_t known = changing_.size();
    for (const auto& [name, value] : variables_) {
      if (name != latest && !changing_.contains(name) && value.node != value_in(first_, name).node) add_changing(name);
    }
    return changing_.size() > known;
  }

  void spend(size_t work) {
    work_ += work;
    if (work_ > max_work) throw BadInput("the formula has too many branches and variables");
  }

  Value pop() {
    const Value top = stack_.back();
    stack_.pop_back();
    return top;
  }

  void run(const std::vector<Step>& steps) {
    spend(steps.size());
    for (const Step& step : steps) {
      switch (step.kind) {
        case Kind::number: stack_.push_back(values_.number(step.number)); break;
        case Kind::load: load(step.name); break;
        case Kind::store: store(step.name, stack_.back()); break;
        case Kind::call: apply(step.name); break;
        case Kind::operation: {
          const Value right = pop();
          stack_.back() = operate(values_, step.name, stack_.back(), right);
          break;
        }
        case Kind::end_statement: variables_[latest] = pop(); break;
        case Kind::begin_if: begin_if(); break;
        case Kind::begin_else: std::swap(variables_, branchings_.back().other); break;
        case Kind::end_if: end_if(); break;
      }
    }
  }

  void load(const std::string& name) {
    if (!is_in_loop_ && !variables_.contains(name)) flow_.unset.insert(name);
    stack_.push_back(value_in(variables_, name));
  }

  void store(const std::string& name, Value value) {
    variables_[name] = value;
    if (operand_count(graph()[value.node].op) > 0) flow_.labels[value.node].push_back({name, !branchings_.empty()});
  }

  void apply(std::string_view function) {
    if (function.starts_with("fn")) function = arguments_.functions[function[2] - '1'];
    if (function == "sqr" && keeps_lastsqr_) variables_["lastsqr"] = call(values_, "|", stack_.back());
    stack_.back() = call(values_, function, stack_.back());
  }

  void begin_if() {
    const Value condition = variables_[latest] = pop();
    if (is_in_loop_ && (condition.inputs & of_orbit) == 0) flow_.deciding |= condition.inputs;
    spend(variables_.size());
    branchings_.push_back({condition, variables_});
  }

  void end_if() {
    const auto& [condition, taken] = branchings_.back();
    for (const auto& [name, value] : taken) variables_.try_emplace(name, value_in(variables_, name));
    for (auto& [name, value] : variables_) value = values_.choose(condition, value_in(taken, name), value);
    for (const auto& [name, value] : variables_) {
      const bool is_merged = graph()[value.node].op == Op::select && !flow_.labels.contains(value.node);
      if (is_merged && name != latest) flow_.labels[value.node].push_back({name, true});
    }
    branchings_.pop_back();
  }

  void keep(const std::string& name) {
    flow_.state.push_back({name, changing_.at(name).node, value_in(first_, name).node, variables_.at(name).node});
    keep_sources(flow_.state.size() - 1);
  }

  // Adds to the state each variable that its members from `first` on read.
  void keep_sources(size_t first) {
    for (size_t at = first; at < flow_.state.size(); ++at) {
      const NodeId next = flow_.state[at].next;
      const std::vector<NodeId> read = graph().reachable({&next, 1});
      spend(read.size() + changing_.size());
      for (const auto& [name, value] : changing_) {
        if (!std::ranges::binary_search(read, value.node)) continue;
        if (!first_.contains(name)) flow_.unset.insert(name);
        if (std::ranges::count(flow_.state, value.node, &Dataflow::State::variable) > 0) continue;
        flow_.state.push_back({name, value.node, value_in(first_, name).node, variables_.at(name).node});
      }
    }
  }

  // Most tests are no more than a bailout, which is quicker than a condition.
  std::optional<double> radius_in(NodeId test) {
    const Node order = graph()[test];
    const bool is_order = order.op == Op::less || order.op == Op::less_equal;
    const std::optional<double> limit = is_order ? values_.threshold(order.a) : std::nullopt;
    const Value z = variables_.at("z");
    const bool is_squared = order.b == call(values_, "|", z).node;
    if (!limit || (!is_squared && order.b != call(values_, "cabs", z).node)) return std::nullopt;
    const double radius = is_squared ? std::sqrt(*limit) : *limit;
    const bool is_allowed = radius >= FractalLayer::min_bailout && radius <= FractalLayer::max_bailout;
    return is_allowed ? std::optional(radius) : std::nullopt;
  }

  // Something that holds, after a step, what `node` was during it.
  NodeId remembered(NodeId node) {
    if (graph()[node].is(Variable::z)) return graph().add(Variable::previous_z);
    const NodeId variable = graph().add(new_variable());
    const auto label = flow_.labels.find(node);
    flow_.state.push_back(
        {label == flow_.labels.end() ? "before" : label->second.front().name, variable, graph().constant(0), node});
    keep_sources(flow_.state.size() - 1);
    return variable;
  }

  // Fractint's test is the last statement of a step, and ours sees only the state that the step leaves.
  NodeId after_step(NodeId test) {
    const std::vector<NodeId> nodes = graph().reachable({&test, 1});
    std::vector<NodeId> copies(graph().size(), no_node);
    std::vector<bool> is_lost(graph().size()), is_needed(graph().size());
    const std::vector<bool> varies = varying_nodes(graph());
    const auto is_orbit = [&](NodeId id) { return graph()[id].op == Op::variable; };
    for (const NodeId id : nodes) {
      const auto held = std::ranges::find(flow_.state, id, &Dataflow::State::next);
      if (!varies[id] || held != flow_.state.end()) {
        copies[id] = varies[id] ? held->variable : id;
      } else {
        is_lost[id] = is_orbit(id) ||
                      std::ranges::any_of(operands_of(graph()[id]), [&](NodeId one) { return bool(is_lost[one]); });
      }
    }
    is_needed[test] = true;
    for (auto id = test; id >= 0; --id) {
      if (!is_needed[id] || copies[id] != no_node) continue;
      if (is_lost[id] && (is_orbit(id) || flow_.labels.contains(id))) {
        copies[id] = remembered(id);
      } else {
        for (const NodeId operand : operands_of(graph()[id])) is_needed[operand] = true;
      }
    }
    for (const NodeId id : nodes) {
      if (is_needed[id] && copies[id] == no_node) copies[id] = graph().add(with_operands_from(copies, graph()[id]));
    }
    return copies[test];
  }

  const Code& code_;
  const Arguments& arguments_;
  Values values_;
  bool keeps_lastsqr_, is_in_loop_ = false;
  Dataflow flow_;

  Variables variables_, first_;
  Variables changing_;  // As the loop finds them.
  std::vector<Value> stack_;
  std::vector<Branching> branchings_;
  int variables_made_ = 0;
  size_t work_ = 0;
};

}  // namespace

std::vector<NodeId> Dataflow::roots() const {
  std::vector<NodeId> all;
  if (stop != no_node) all.push_back(stop);
  for (const State& one : state) all.insert(all.end(), {one.first, one.next});
  return all;
}

std::vector<bool> varying_nodes(const Graph& graph) {
  std::vector<bool> varies(graph.size());
  for (NodeId id = 0; id < std::ssize(varies); ++id) {
    const Node& node = graph[id];
    varies[id] = node.is(Variable::z) || node.is(Variable::previous_z) ||
                 (node.op == Op::variable && node.integer < 0) ||
                 std::ranges::any_of(operands_of(node), [&](NodeId operand) { return bool(varies[operand]); });
  }
  return varies;
}

Dataflow trace(const Code& code, const Arguments& arguments) { return Tracer(code, arguments).trace(); }

}  // namespace fieldscope::fractint
