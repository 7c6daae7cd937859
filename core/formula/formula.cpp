#include "core/formula/formula.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/definitions.h"
#include "core/formula/geometry.h"
#include "core/formula/reader/bars.h"
#include "core/formula/reader/builtins.h"
#include "core/formula/reader/called_functions.h"
#include "core/formula/reader/colour_words.h"
#include "core/formula/reader/lexer.h"
#include "core/formula/reader/locus.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/parser.h"
#include "core/formula/reader/polar.h"
#include "core/formula/reader/statements.h"
#include "core/formula/written_formula.h"

namespace fieldscope {
namespace {

constexpr size_t max_function_parameters = 16, max_state_names = 1000;

// Relations never meet conj, re, im or arg.
NodeId make_real(Builder& build, const Node& node) {
  switch (node.op) {
    case Op::conj:
    case Op::re: return node.a;
    case Op::im: return build.make(Op::multiply, build.number(0), node.a);
    case Op::arg: return build.make(Op::atan2, build.number(0), node.a);
    default: return build.make(node);
  }
}

// A graph of just what `root` and the state need.
Formula finish(const Graph& graph, NodeId root, FormulaKind kind, Dialect dialect, std::vector<NamedState> state = {}) {
  const bool may_be_complex = kind == FormulaKind::complex || is_iterated(dialect) || graph.uses(root, Op::image) ||
                              graph.uses(root, Variable::z) || graph.uses(root, Op::imaginary_unit);
  std::vector<NodeId> roots{root};
  for (const NamedState& one : state) {
    if (one.value != no_node) roots.push_back(one.value);
  }
  Builder build;
  std::vector<NodeId> copies(graph.size());
  for (const NodeId id : graph.reachable(roots)) {
    const Node node = with_operands_from(copies, graph[id]);
    copies[id] = node.op == Op::constant    ? build.number(graph.constants()[node.integer])
                 : node.op == Op::parameter ? build.parameter(graph.parameters()[node.integer])
                 : is_comparison(node.op)   ? build.within_restrictions(node)
                 : may_be_complex           ? build.make(node)
                                            : make_real(build, node);
  }
  if (build.graph().size() > Formula::max_nodes) refuse_size();
  if (build.graph().parameters().size() > Formula::max_parameters) refuse_parameter_count();
  for (NamedState& one : state) one.value = one.value == no_node ? no_node : copies[one.value];
  return {.graph = build.take_graph(), .root = copies[root], .kind = kind, .state = std::move(state)};
}

class Reader {
 public:
  explicit Reader(Dialect dialect) : dialect_(dialect), names_(build_, dialect) {}

  // Takes in the names of a map's start. False if that has a mistake.
  bool learn(std::string_view start) {
    try {
      const std::vector<Tokens> statements = statements_of(start);
      read_start(statements);
      if (is_first_z(statements.back())) names_.forget_functions();
    } catch (const FormulaError&) {
      return false;
    }
    names_.leave_start(names_.keeps_as_written() ? std::span<const std::string>() : state_names_);
    written_.clear();
    return true;
  }

  Formula read(std::string_view text) { return conclude(read_statements(text)); }

  void keep_as_written() { names_.keep_as_written(); }

  // `kind` is what read gives, which cannot be told from names that hide their meanings.
  WrittenFormula read_as_written(std::string_view text, FormulaKind kind) {
    read_statements(text);
    if (only_defines_) written_.pop_back();
    if (auto& [name, result] = written_.back(); name == no_node) {
      if (kind == FormulaKind::relation && !build_.is_truth(result))
        result = build_.make(Op::equal, result, build_.number(0));
      if (kind != FormulaKind::relation && build_[result].op == Op::equal) result = build_[result].b;
    }
    return {build_.take_graph(), names_.take_mentions(), std::move(written_)};
  }

 private:
  NodeId read_statements(std::string_view text) {
    std::vector<Tokens> statements = statements_of(text);
    if (dialect_ == Dialect::start) return read_start(statements);
    if (dialect_ == Dialect::map) statements = with_parts_joined(std::move(statements));
    for (size_t i = 0; i + 1 < statements.size(); ++i) read_definition(with_operators(statements[i]));
    if (dialect_ == Dialect::map && std::ranges::count(state_names_, assigned_name(statements.back())) > 0) {
      read_definition(with_operators(statements.back()));
      return build_.as_number(value_of("z"));
    }
    const Tokens last =
        with_operators(dialect_ == Dialect::map ? without_recurrence(statements.back()) : statements.back());
    whole_ = {Sign::end, last.front().begin, last.back().end};
    is_recurrence_ = without_recurrence(statements.back()).size() != statements.back().size();
    return read_result(last);
  }

  NodeId read_result(TokenSpan statement) {
    const NodeId result = read_last(statement);
    return written_.emplace_back(no_node, result).value;
  }

  // Notes a definition. Returns what its name is to stand for.
  NodeId note(const std::string& name, const std::vector<NodeId>& parameters, NodeId value) {
    if (!names_.keeps_as_written()) return value;
    written_.push_back({names_.mention({name, parameters}), value});
    return parameters.empty() ? names_.mention({.name = name, .is_condition = build_.is_truth(value)}) : value;
  }

  std::vector<Tokens> statements_of(std::string_view text) {
    text_ = text;
    std::vector<Tokens> statements = split_statements(without_environments(tokenise(text)));
    if (statements.empty()) throw FormulaError("the formula is empty", 0, 0);
    whole_ = {Sign::end, statements.back().front().begin, statements.back().back().end};
    return statements;
  }

  // Empty unless the statement gives a name a value.
  static std::string assigned_name(TokenSpan statement) {
    const auto heading = find_heading(statement);
    return heading && heading->name && heading->parameters.empty() ? canonical_name(heading->name->text) : "";
  }

  NodeId value_of(const std::string& name) { return names_.value({Sign::value, 0, 0, name}); }

  // Whether a start's last statement is a value, as c/2 and f(c) = c/2 are, and no definition.
  static bool is_first_z(TokenSpan statement) {
    const auto heading = find_heading(statement);
    const auto is_c = [](const Token& parameter) { return lower_case(parameter.text) == "c"; };
    return !heading || !heading->name || std::ranges::any_of(heading->parameters, is_c);
  }

  // Gives the first z, which is the variable itself if no statement sets it. After the last one that does, z is that
  // variable again, so that the rest holds in the Julia plane too.
  NodeId read_start(const std::vector<Tokens>& statements) {
    const NodeId z = build_.make(Variable::z);
    NodeId first_z = z;
    auto settings_left = std::ranges::count(statements, "z", assigned_name);
    for (const Tokens& statement : statements) {
      const auto heading = find_heading(statement);
      if (&statement == &statements.back() && is_first_z(statement)) {
        if (first_z != z) names_.define({Sign::value, 0, 0, "z"}, first_z);
        return read_result(with_operators(statement));
      }
      read_definition(with_operators(statement));
      const std::string name = assigned_name(statement);
      if (name == "z" && --settings_left == 0) {
        first_z = value_of(name);
        names_.define(*heading->name, z);
      }
      if (name.empty() || name == "z" || std::ranges::count(state_names_, name) > 0) continue;
      if (state_names_.size() == max_state_names) refuse(*heading->name, "a start may assign at most 1000 names");
      state_names_.push_back(name);
    }
    return first_z;
  }

  std::vector<NamedState> state() {
    std::vector<NamedState> all;
    for (const std::string& name : state_names_) {
      const bool is_value = names_.user_function(name) == nullptr;
      const NodeId value = is_value ? build_.as_number(value_of(name)) : no_node;
      const bool is_kept = is_value && build_[value].is(state_variable(static_cast<int>(all.size())));
      all.push_back({name, is_kept ? no_node : value});
    }
    return all;
  }

  Tokens with_operators(const Tokens& statement) const {
    Tokens tokens = without_sympy_calls(statement, names_);
    resolve_bars(tokens);
    return tokens;
  }

  NodeId parse(TokenSpan tokens) {
    return parse_tokens(names_.resolve(with_calculus_signs(tokens, names_)), text_, names_, build_);
  }

  NodeId parse_body(TokenSpan statement, const Heading& heading, std::span<const NodeId> arguments) {
    if (statement[heading.length].sign == Sign::end) refuse(statement[heading.length - 1], "a value must follow");
    names_.set_locals(TokenSpan(heading.parameters).first(arguments.size()), arguments);
    const NodeId body = parse(statement.subspan(heading.length));
    names_.set_locals({}, {});
    return body;
  }

  bool uses(NodeId root, auto what) const { return build_.graph().uses(root, what); }
  bool is_complex(NodeId root) const { return uses(root, Variable::z) || uses(root, Op::imaginary_unit); }

  void read_definition(TokenSpan statement) {
    const auto heading = find_heading(statement);
    const std::string name = heading && heading->name ? canonical_name(heading->name->text) : "";
    if (name.empty() && is_iterated(dialect_)) {
      throw FormulaError("this value is never used; each line but the last must assign a name, as in w = z^2",
                         statement.front().begin, statement.back().end);
    }
    if (name.empty() || (!is_iterated(dialect_) && (name == "x" || name == "y"))) {
      throw FormulaError(
          "only the last line is drawn, and those before it define names, as in a = 2; join relations with 'or'",
          statement.front().begin, statement.back().end);
    }
    if (heading->parameters.empty()) {
      return names_.define(*heading->name, note(name, {}, parse_body(statement, *heading, {})));
    }
    if (heading->parameters.size() > max_function_parameters) {
      refuse(*heading->name, "a function may have at most " + std::to_string(max_function_parameters) + " arguments");
    }
    UserFunction function;
    for (size_t i = 0; i < heading->parameters.size(); ++i) {
      function.parameters.push_back(names_.keeps_as_written()
                                        ? names_.mention({canonical_name(heading->parameters[i].text)})
                                        : build_.parameter("#" + std::to_string(i)));
    }
    const NodeId body = parse_body(statement, *heading, function.parameters);
    function.body = build_.nodes_under(note(name, function.parameters, body));
    names_.define(*heading->name, std::move(function));
  }

  NodeId read_last(TokenSpan statement) {
    const auto heading = find_heading(statement);
    if (!heading || dialect_ == Dialect::condition) return parse(statement);
    const std::string name = heading->name ? canonical_name(heading->name->text) : "";
    if (!heading->parameters.empty()) {
      const bool is_call = find_function(name) || names_.is_defined(name) || is_equation_of_call(statement, *heading) ||
                           (name.size() > 2 && !is_greek(name) && !find_called_function(name) &&
                            edit_distance(lower_case(name), likely_name(name)) <= 1);
      if (!is_call && name.size() > 1 && find_called_function(name) != nullptr) {
        names_.note({"this defines " + name + " anew; for an equation in the built-in function, swap the sides",
                     heading->name->begin, heading->name->end});
      }
      if (is_call || heading->parameters.size() <= 2 || name.empty() || !draws_relations())
        return is_call ? parse(statement) : read_function(statement, *heading, name);
      read_definition(statement);
      return nothing_drawn(names_.user_function(name)->body.back());
    }
    // "z = ..." and "w = ..." only give the result a name.
    const bool is_axis = name == "x" || name == "y" || lower_case(name) == "r" || name == "theta";
    const bool names_result = is_iterated(dialect_) || (dialect_ == Dialect::field && !is_axis) ||
                              (dialect_ == Dialect::any_plot && name == "z");
    if (names_result) return parse_body(statement, *heading, {});
    const auto compares = [](const Token& token) { return is_comparison(token.sign); };
    if (dialect_ == Dialect::any_plot && name == "w" && std::ranges::count_if(statement, compares) == 1) {
      if (const NodeId body = parse_body(statement, *heading, {}); is_complex(body)) return body;
    }
    const NodeId relation = parse(statement);
    if (!draws_relations() || !defines_constant(relation, name)) return relation;
    if (names_.keeps_as_written()) return relation;
    return nothing_drawn(build_[relation].b);
  }

  bool draws_relations() const { return dialect_ == Dialect::relation || dialect_ == Dialect::any_plot; }

  // "a = 2b" does, but "a = x^2 + y^2" is a curve with a slider.
  bool defines_constant(NodeId relation, const std::string& name) {
    const Node node = build_[relation];
    if (node.op != Op::equal || !may_name_constant(name) || node.a != build_.find_parameter(name)) return false;
    return std::ranges::none_of(build_.nodes_under(node.b), [&](NodeId id) {
      const bool is_coordinate = build_[id].op == Op::variable && build_[id].integer <= int(Variable::z);
      return is_coordinate || id == node.a || id == build_.find_parameter("r") ||
             id == build_.find_parameter("theta") || id == build_.find_parameter(either_sign);
    });
  }

  // A relation that holds nowhere, and has the sliders of `value`.
  NodeId nothing_drawn(NodeId value) {
    only_defines_ = true;
    const NodeId one = build_.number(1);
    NodeId relation = build_.make(Op::less, one, build_.number(0));
    for (const NodeId id : build_.nodes_under(value)) {
      if (build_[id].op != Op::parameter || build_.graph().parameters()[build_[id].integer].starts_with('#')) continue;
      relation = build_.make(Op::both, relation, build_.make(Op::less, id, one));
    }
    return relation;
  }

  // A function on the last line is drawn: f(t) as a curve, f(u, v) as a field.
  NodeId read_function(TokenSpan statement, const Heading& heading, const std::string& name) {
    const Tokens& parameters = heading.parameters;
    if (parameters.size() > 2) refuse(parameters[2], "only a function of one or two variables can be drawn");
    const auto is_variable = [&](const Token& parameter) {
      const std::string letter = lower_case(parameter.text);
      if (is_iterated(dialect_)) return letter == "z" || letter == "c";
      return letter == "x" || letter == "y" || letter == "z" || letter == "theta" || letter == "r";
    };
    std::vector<NodeId> arguments;
    if (!std::ranges::all_of(parameters, is_variable)) {
      arguments = {build_.make(is_iterated(dialect_) ? Variable::z : Variable::x),
                   build_.make(is_iterated(dialect_) ? Variable::c : Variable::y)};
      arguments.resize(parameters.size());
    }
    const NodeId body = parse_body(statement, heading, arguments);
    const bool is_curve = parameters.size() == 1 && (dialect_ == Dialect::relation || dialect_ == Dialect::any_plot) &&
                          !build_.is_truth(body) && !is_complex(body) && canonical_name(parameters[0].text) != "r";
    if (!is_curve) return body;
    const std::string variable = canonical_name(parameters[0].text);
    if (variable == "theta") return build_.make(Op::equal, build_.parameter("r"), body);
    const Variable axis = variable == "y" || name == "x" ? Variable::x : Variable::y;
    if (uses(body, axis)) refuse(whole_, "this function of one variable uses both x and y; write f(x, y) =");
    // Other layers may call it by its name, so that is what a reading shows.
    const bool shows_name = names_.keeps_as_written() && axis == Variable::y && !name.empty() && name != "y";
    return build_.make(Op::equal, shows_name ? names_.mention({name, {build_.make(Variable::x)}}) : build_.make(axis),
                       body);
  }

  FormulaKind kind_of(NodeId root) {
    const bool is_relation = build_.is_truth(root);
    const auto samples = [&](const NamedState& one) { return one.value != no_node && uses(one.value, Op::image); };
    if (is_iterated(dialect_) && (uses(root, Op::image) || std::ranges::any_of(state(), samples))) {
      refuse(whole_, "an iterated map cannot use image(); it works in a field, and as an image trap");
    }
    if ((dialect_ == Dialect::relation || (is_relation && dialect_ == Dialect::any_plot)) && uses(root, Op::image)) {
      refuse(whole_, "a relation cannot use image(); draw a field such as {image(x, -y) > 0.5: 1, 0} instead");
    }
    if (dialect_ == Dialect::condition) {
      if (!is_relation) refuse(whole_, "a stop test is a condition, such as |z| > 10");
      return FormulaKind::relation;
    }
    if (dialect_ == Dialect::colour) {
      if (const std::string fault = fault_in_colouring(build_.graph(), root); !fault.empty()) refuse(whole_, fault);
      return FormulaKind::complex;
    }
    if (is_iterated(dialect_)) {
      if (is_relation)
        refuse(whole_, "an iterated map is an expression such as z^2 + c, not an equation or inequality");
      return FormulaKind::complex;
    }
    if (uses(root, Variable::previous_z)) refuse(whole_, "only an iterated map has a previous z");
    if (is_relation && dialect_ == Dialect::field) {
      refuse(whole_, "a field is an expression such as x^2 - y^2; draw an equation or inequality as a plot");
    }
    if (!is_relation && dialect_ != Dialect::relation)
      return is_complex(root) ? FormulaKind::complex : FormulaKind::real;
    if (is_complex(root) && is_recurrence_) refuse(whole_, "a recurrence is an iterated map, and no plot");
    if (is_complex(root) && !is_relation)
      refuse(whole_, "z and i are complex; draw this as a field, or compare it, as in |z| = 1");
    return FormulaKind::relation;
  }

  NodeId with_both_signs(NodeId root, FormulaKind kind) {
    const auto sign = build_.find_parameter(either_sign);
    if (!sign) return root;
    if (kind != FormulaKind::relation || is_iterated(dialect_))
      refuse(whole_, "only an equation or inequality can hold a ±");
    const std::vector<NodeId> nodes = build_.nodes_under(root);
    const NodeId one = build_.number(1);
    const NodeId plus = build_.substitute(nodes, {{*sign, one}});
    return build_.make(Op::either, plus, build_.substitute(nodes, {{*sign, build_.make(Op::negate, one)}}));
  }

  NodeId in_x_and_y(NodeId root, FormulaKind kind) {
    const bool is_locus = kind == FormulaKind::relation && is_complex(root);
    const NodeId real = is_locus ? lower_locus(build_, root, whole_) : root;
    // Beside z, as in |z| = r, r and theta are sliders.
    const NodeId cartesian = is_locus && uses(root, Variable::z) ? real : lower_polar(build_, real);
    if (const auto& place = names_.mixed_derivative(); place && (cartesian != real || kind != FormulaKind::relation))
      refuse(*place, "a derivative cannot mix x and y with r and theta");
    return cartesian;
  }

  Formula conclude(NodeId root) {
    const FormulaKind kind = kind_of(root);
    if (kind == FormulaKind::relation && !build_.is_truth(root)) root = build_.make(Op::equal, root, build_.number(0));
    root = with_both_signs(root, kind);
    const NodeId cartesian = is_iterated(dialect_) ? root : in_x_and_y(root, kind);
    Formula formula = finish(build_.graph(), cartesian, kind, dialect_, state());
    if (cartesian != root)
      formula.as_typed = std::make_shared<const Formula>(finish(build_.graph(), root, kind, dialect_));
    formula.doubts = names_.doubts();
    formula.only_defines = only_defines_;
    return formula;
  }

  std::string_view text_;
  Dialect dialect_;
  Builder build_;
  Names names_;
  std::vector<std::string> state_names_;
  std::vector<WrittenStatement> written_;
  bool only_defines_ = false;
  bool is_recurrence_ = false;  // Its z[n + 1] would otherwise be a product in a locus.
  Token whole_;                 // Spans the last statement.
};

}  // namespace

Formula parse_formula(std::string_view text, Dialect dialect, std::string_view start) {
  if (std::max(text.size(), start.size()) > Formula::max_text_bytes)
    throw FormulaError("a formula may be at most 1 MB long", 0, 0);
  if (is_geometry(dialect)) {
    const auto geometry = std::make_shared<const Geometry>(parse_geometry(text, dialect));
    return {.graph = geometry->graph, .root = 0, .geometry = geometry, .doubts = geometry->doubts};
  }
  if (Reader reader(dialect); start.empty() || reader.learn(start)) return reader.read(text);
  return Reader(dialect).read(text);
}

WrittenFormula parse_as_written(std::string_view text, Dialect dialect, std::string_view start) {
  const FormulaKind kind = parse_formula(text, dialect, start).kind;
  Reader reader(dialect);
  reader.keep_as_written();
  if (!start.empty() && !reader.learn(start)) return parse_as_written(text, dialect);
  return reader.read_as_written(text, kind);
}

}  // namespace fieldscope
