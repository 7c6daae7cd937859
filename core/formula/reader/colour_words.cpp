#include "core/formula/reader/colour_words.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"

namespace fieldscope {
namespace {

constexpr Builtin tallies[] = {{"mean", Op::mean}, {"least", Op::least}, {"most", Op::most}};
constexpr auto first_of_colouring = static_cast<int>(Variable::second_previous_z);

bool is_of_each_step(Variable variable) {
  return variable == Variable::second_previous_z || variable == Variable::slope;
}
bool is_of_whole_orbit(Variable variable) {
  return variable >= Variable::multiplier && variable < Variable::first_free;
}

}  // namespace

const std::vector<std::string>& colour_words() {
  static const auto words = [] {
    std::vector<std::string> all(variable_names.begin() + first_of_colouring, variable_names.end());
    all.emplace_back("zprev2");
    for (const Builtin& tally : tallies) all.emplace_back(tally.names);
    return all;
  }();
  return words;
}

std::optional<Variable> colour_variable(std::string_view lower) {
  if (lower == "zprev2" || lower == "z_n-2") return Variable::second_previous_z;
  const auto at = std::ranges::find(variable_names, lower) - variable_names.begin();
  return at >= first_of_colouring && at < std::ssize(variable_names) ? std::optional(Variable(at)) : std::nullopt;
}

const Builtin* find_tally(std::string_view name) {
  const auto* found = std::ranges::find(tallies, lower_case(name), &Builtin::names);
  return found == std::end(tallies) ? nullptr : found;
}

std::string fault_in_colouring(const Graph& graph, NodeId root) {
  if (is_truth_valued(graph[root].op))
    return "a colouring is a number, and no condition; write one such as {y < 0: 0.5, 0}";
  std::vector<bool> is_within(graph.size()), is_without(graph.size());
  is_without[root] = true;
  for (NodeId id = root; id >= 0; --id) {
    const Node& node = graph[id];
    if (!is_within[id] && !is_without[id]) continue;
    if (is_tally(node.op) && is_within[id]) return "mean, least and most cannot stand inside one another";
    if (is_tally(node.op) && graph.free_indices(id) != 0)
      return "mean, least and most cannot use the index of a sum round them; put the sum inside";
    if (node.op == Op::variable) {
      const auto variable = Variable(node.integer);
      if (is_without[id] && is_of_each_step(variable)) {
        return std::format("{} has a value at each step, so it must stand inside mean, least or most",
                           variable_names[node.integer]);
      }
      if (is_within[id] && is_of_whole_orbit(variable)) {
        return std::format("{} is known only when the orbit has ended, so it cannot stand inside mean, least or most",
                           variable_names[node.integer]);
      }
    }
    for (const NodeId operand : operands_of(node)) {
      is_within[operand] = is_within[operand] || is_within[id] || is_tally(node.op);
      is_without[operand] = is_without[operand] || (is_without[id] && !is_tally(node.op));
    }
  }
  return "";
}

}  // namespace fieldscope
