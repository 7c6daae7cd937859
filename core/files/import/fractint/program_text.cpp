#include "core/files/import/fractint/program_text.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/formula/reader/builtins.h"

namespace fieldscope::fractint {
namespace {

// Longer expressions are broken into statements.
constexpr size_t longest_expression = 100;

// Besides functions and constants, these mean something else in our language.
constexpr std::string_view reserved_names =
    "c i z z_n zprev z_prev iter pixel p1 p2 p3 p4 p5 and or not if else for when where import from return lambda inf "
    "infinity const constexpr let var auto double float int def function symbols sum product integral";

// How tightly an expression holds together.
enum class Rank { either, both, comparison, sum, product, power, atom };

struct Phrase {
  std::string text;
  Rank rank = Rank::atom;
  std::set<NodeId> reads;  // The state variables that it names.
};

class Writer {
 public:
  Writer(const Dataflow& flow, Plane plane)
      : flow_(flow), graph_(flow.graph), plane_(plane), varies_(varying_nodes(graph_)), phrases_(graph_.size()) {
    for (const std::string_view name : split(reserved_names, ' ')) taken_.emplace(name);
    for (const Dataflow::State& one : flow.state) {
      names_[one.variable] = &one == flow.state.data() ? "z" : unused_name(one.name);
    }
  }

  std::string start() {
    std::vector<std::string> lines = definitions(flow_.roots(), false);
    for (size_t k = 1; k < flow_.state.size(); ++k) lines.push_back(assignment(flow_.state[k], flow_.state[k].first));
    if (plane_ == Plane::julia) return lines.empty() ? "0" : joined(lines);
    return ending_in_z(lines, flow_.state[0].first);
  }

  std::string map() {
    std::vector<NodeId> roots;
    std::vector<const Dataflow::State*> waiting;
    for (size_t k = flow_.state.size(); k-- > 0;) {
      roots.push_back(flow_.state[k].next);
      waiting.push_back(&flow_.state[k]);
    }
    std::vector<std::string> lines = definitions(roots, true);
    if (waiting.size() == 1) return ending_in_z(lines, roots[0]);
    // They all change at once, so each must wait for those that read its old value.
    while (!waiting.empty()) {
      const auto free =
          std::ranges::find_if(waiting, [&](const auto* one) { return reader_of(*one, waiting) == nullptr; });
      if (free == waiting.end()) {
        const Dataflow::State& reader = *reader_of(*waiting[0], waiting);
        lines.push_back(definition(reader.next, "next_" + reader.name));
      } else {
        lines.push_back(assignment(**free, (*free)->next));
        waiting.erase(free);
      }
    }
    return joined(lines);
  }

  std::string until() {
    std::vector<std::string> lines = definitions({flow_.stop}, true);
    lines.push_back(phrases_[flow_.stop].text);
    return joined(lines);
  }

 private:
  static std::string joined(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += (text.empty() ? "" : "\n") + line;
    return text;
  }

  std::string ending_in_z(const std::vector<std::string>& lines, NodeId z) const {
    return (lines.empty() ? "" : joined(lines) + "\nz = ") + phrases_[z].text;
  }

  std::string assignment(const Dataflow::State& to, NodeId value) const {
    return names_.at(to.variable) + " = " + phrases_[value].text;
  }

  const Dataflow::State* reader_of(const Dataflow::State& one,
                                   const std::vector<const Dataflow::State*>& others) const {
    const auto found = std::ranges::find_if(
        others, [&](const auto* other) { return other != &one && phrases_[other->next].reads.contains(one.variable); });
    return found == others.end() ? nullptr : *found;
  }

  std::string unused_name(const std::string& wanted) {
    std::string stem = replaced(wanted, "log", "lg");  // We read a subscript of log as its base.
    if (stem.starts_with('_')) stem = "v" + stem;
    std::string name = stem;
    for (int& number = suffixes_[stem];
         find_function(name) != nullptr || (is_known_name(name) && !is_greek(name)) || !taken_.insert(name).second;) {
      name = std::format("{}_{}", stem, ++number);
    }
    return name;
  }

  std::string definition(NodeId id, const std::string& wanted) {
    const std::string name = unused_name(wanted), line = name + " = " + phrases_[id].text;
    phrases_[id] = {name};
    return line;
  }

  // Phrases the nodes under `roots` that vary, or those that do not, and returns the statements that this needs.
  std::vector<std::string> definitions(const std::vector<NodeId>& roots, bool varying) {
    const std::vector<NodeId> nodes = graph_.reachable(roots);
    std::vector<int> uses(graph_.size());
    for (const NodeId root : roots) ++uses[root];
    for (const NodeId id : nodes) {
      for (const NodeId operand : operands_of(graph_[id])) ++uses[operand];
    }
    std::vector<std::string> lines;
    for (const NodeId id : nodes) {
      if (varies_[id] != varying) continue;
      phrases_[id] = phrase(id);
      for (const NodeId operand : operands_of(graph_[id])) {
        phrases_[id].reads.insert(phrases_[operand].reads.begin(), phrases_[operand].reads.end());
      }
      const std::string name = name_for(id, uses[id], std::ranges::count(roots, id) > 0);
      if (name.empty()) continue;
      // A name in the start holds a number.
      const bool needs_number = !varying && is_truth_valued(graph_[id].op);
      if (needs_number) phrases_[id].text = "if(" + phrases_[id].text + ", 1, 0)";
      lines.push_back(definition(id, name));
      if (needs_number) phrases_[id] = {phrases_[id].text + " > 0", Rank::comparison};
    }
    return lines;
  }

  // Empty if it reads better in place.
  std::string name_for(NodeId id, int uses, bool is_root) const {
    constexpr size_t longest_repeated = 12;
    if (operand_count(graph_[id].op) == 0 || (is_root && uses == 1 && varies_[id])) return "";
    std::string name = is_truth_valued(graph_[id].op) ? "test" : "t";
    if (const auto found = flow_.labels.find(id); found != flow_.labels.end()) {
      for (const auto& [label, is_in_branch] : found->second) {
        const bool is_state = std::ranges::count(flow_.state, label, &Dataflow::State::name) > 0;
        if (!is_in_branch && !(is_state && is_root)) return label;
      }
      name = found->second.front().name;
    }
    const size_t length = phrases_[id].text.size();
    return length > (uses > 1 ? longest_repeated : longest_expression) && !(is_root && uses == 1) ? name : "";
  }

  std::string operand(NodeId id, Rank least) const {
    return phrases_[id].rank < least ? "(" + phrases_[id].text + ")" : phrases_[id].text;
  }

  // Brackets keep the order of operations, and so the rounding.
  Phrase infix(NodeId left, std::string_view sign, NodeId right, Rank rank) const {
    return {operand(left, rank) + std::string(sign) + operand(right, Rank(int(rank) + 1)), rank};
  }

  static Phrase sum(const std::string& left, const std::string& right) {
    return {left + (right.starts_with('-') ? " - " + right.substr(1) : " + " + right), Rank::sum};
  }

  Phrase complex(const Node& node) const {
    const std::string factor = operand(node.b, Rank::product);
    const std::string im = factor == "1" ? "i" : factor == "-1" ? "-i" : factor + "*i";
    if (phrases_[node.a].text != "0") return sum(operand(node.a, Rank::sum), im);
    return {im, im == "i" ? Rank::atom : Rank::product};
  }

  Phrase order(const Node& node) const {
    const std::string tail = node.op == Op::less ? " " : "= ";
    if (varies_[node.b] && !varies_[node.a]) return infix(node.b, " >" + tail, node.a, Rank::comparison);
    return infix(node.a, " <" + tail, node.b, Rank::comparison);
  }

  Phrase variable(NodeId id) const {
    const Node& node = graph_[id];
    if (names_.contains(id)) return {names_.at(id), Rank::atom, {id}};
    if (node.is(Variable::previous_z)) return {"z_prev"};
    if (node.is(Variable::pixel)) return {plane_ == Plane::julia ? "pixel" : "c"};
    const int number = node.integer - int(parameter_variable(0));
    return {plane_ == Plane::julia && number == 0 ? "c" : std::format("p{}", number + 1)};
  }

  Phrase phrase(NodeId id) const {
    const Node& node = graph_[id];
    switch (node.op) {
      case Op::constant: {
        const Decimal& value = graph_.constants()[node.integer];
        return {value.text(), value.sign() < 0 ? Rank::product : Rank::atom};
      }
      case Op::variable: return variable(id);
      case Op::pi: return {"pi"};
      case Op::euler: return {"e"};
      case Op::complex: return complex(node);
      case Op::negate: return {"-" + operand(node.a, Rank::power), Rank::product};
      case Op::add: return sum(operand(node.a, Rank::sum), operand(node.b, Rank::product));
      case Op::subtract: return infix(node.a, " - ", node.b, Rank::sum);
      case Op::multiply: return infix(node.a, "*", node.b, Rank::product);
      case Op::divide: return infix(node.a, "/", node.b, Rank::product);
      case Op::square: return {operand(node.a, Rank::atom) + "^2", Rank::power};
      case Op::power: return {operand(node.a, Rank::atom) + "^" + operand(node.b, Rank::atom), Rank::power};
      case Op::less:
      case Op::less_equal: return order(node);
      case Op::equal: return infix(node.a, " == ", node.b, Rank::comparison);
      case Op::not_equal: return infix(node.a, " != ", node.b, Rank::comparison);
      case Op::both: return infix(node.a, " and ", node.b, Rank::both);
      case Op::either: return infix(node.a, " or ", node.b, Rank::either);
      default:
        return {std::format("{}({})", name_of(node.op),
                            listed(operands_of(node), [&](NodeId one) { return phrases_[one].text; }))};
    }
  }

  const Dataflow& flow_;
  const Graph& graph_;
  Plane plane_;
  std::vector<bool> varies_;
  std::vector<Phrase> phrases_;
  std::map<NodeId, std::string> names_;  // Of the state variables.
  std::set<std::string> taken_;
  std::map<std::string, int> suffixes_;
};

}  // namespace

void write_program(const Dataflow& flow, FractalLayer& layer) {
  Writer writer(flow, layer.plane);
  layer.start = writer.start();
  layer.formula = writer.map();
  layer.until = flow.radius ? "" : writer.until();
  layer.bailout = flow.radius;
}

}  // namespace fieldscope::fractint
