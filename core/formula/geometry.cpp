#include "core/formula/geometry.h"

#include <algorithm>
#include <format>

#include "core/formula/derivative.h"
#include "core/formula/reader/geometry_syntax.h"

namespace fieldscope {
namespace {

using Form = GeometryStatement::Form;
using Statements = std::span<const GeometryStatement>;

bool is_plain_number(TokenSpan tokens) {
  return !tokens.empty() && tokens.back().sign == Sign::number &&
         (tokens.size() == 1 || (tokens.size() == 2 && tokens[0].sign == Sign::minus));
}

bool begins_coordinates(Statements rest) {
  return rest.size() > 1 && rest[0].form == Form::coordinate && rest[1].form == Form::coordinate &&
         rest[0].name != rest[1].name;
}

Statements after_definitions(Statements statements) {
  while (!statements.empty() && statements[0].form == Form::other) statements = statements.subspan(1);
  return statements;
}

class GeometryReader {
 public:
  GeometryReader(std::string_view text, Statements statements) : text_(text), rest_(after_definitions(statements)) {
    for (const Variable variable : {Variable::x, Variable::y, Variable::z, time_variable}) graph().add(variable);
    if (rest_.size() < statements.size() && !rest_.empty())
      definitions_ = std::string(text.substr(0, rest_[0].whole.begin)) + ";";
  }

  Geometry read_shapes() {
    if (rest_.empty()) throw FormulaError("expected a curve such as (cos t, sin t), or a point such as (1, 2)", 0, 0);
    while (!rest_.empty()) result_.shapes.push_back(read_shape());
    return std::move(result_);
  }

  Geometry read_flow() {
    TypedFlow flow;
    read_rates(flow);
    std::vector<const GeometryStatement*> unpaired;
    for (const GeometryStatement& statement : rest_) {
      if (statement.label) refuse(*statement.label, "a flow takes no label; put it in a row of its own");
      if (statement.form == Form::pair) {
        begin_statement("");
        flow.starts.push_back({point(statement.parts, statement.whole)});
      } else if (statement.form == Form::initial) {
        read_initial(statement, flow, unpaired);
      } else if (statement.form != Form::rate && statement.form != Form::range) {
        refuse(statement.whole, "after an equation come only starts, such as y(0) = 1 or (1, 2); definitions go first");
      }
    }
    if (!unpaired.empty()) refuse(unpaired[0]->whole, "a flow's solution needs both, as in x(0) = 2; y(0) = 1");
    for (const GeometryStatement& statement : rest_) {
      if (!statement.range_variable) continue;
      if (!flow.is_slope_field && statement.range_variable->text != "t")
        refuse(*statement.range_variable, "a flow's range is one of t, such as {0 < t < 25}");
      begin_statement("");
      flow.range = range(statement);
    }
    result_.flow = std::move(flow);
    return std::move(result_);
  }

 private:
  Graph& graph() { return result_.graph; }
  void begin_statement(const std::string& latex) { result_.statements.push_back({latex}); }
  void write(std::string_view latex) { result_.statements.back().pattern += latex; }

  // `variables` has the letters of those that it may use.
  NodeId expression(const Token& place, const Token& whole, std::string_view variables) {
    if (place.begin == place.end) refuse(whole, "a value is missing here");
    if (++expressions_ > Geometry::max_expressions)
      refuse(place, std::format("a layer may have at most {} coordinates and values", Geometry::max_expressions));
    if (expressions_ * definitions_.size() > Formula::max_text_bytes)
      refuse(place, "the definitions may come to at most 1 MB, counted once for each coordinate and value");
    const std::string text = text_for(place);
    const auto typed_place = [&](size_t at) {
      return at < definitions_.size()
                 ? at
                 : std::min(place.begin + std::max(at - definitions_.size(), size_t{1}) - 1, place.end);
    };
    Formula formula;
    try {
      formula = parse_formula(text, Dialect::field);
    } catch (const FormulaError& error) {
      if (error.end == 0) refuse(place, error.what());
      throw FormulaError(error.what(), typed_place(error.begin), typed_place(error.end));
    }
    for (const FormulaDoubt& doubt : formula.doubts) {
      if (result_.doubts.size() < Formula::max_doubts && (expressions_ == 1 || doubt.begin >= definitions_.size()))
        result_.doubts.push_back({doubt.message, typed_place(doubt.begin), typed_place(doubt.end)});
    }
    // Here r and theta are sliders like any other.
    return copy_in(formula.as_typed ? *formula.as_typed : formula, place, variables);
  }

  std::string text_for(const Token& place) const {
    return definitions_ + "(" + std::string(text_.substr(place.begin, place.end - place.begin)) + ")";
  }

  NodeId copy_in(const Formula& formula, const Token& place, std::string_view variables) {
    std::vector<NodeId> copies(formula.graph.size());
    for (const NodeId id : formula.graph.reachable({&formula.root, 1})) {
      const Node node = with_operands_from(copies, formula.graph[id]);
      const bool is_time = node.op == Op::parameter && formula.graph.parameters()[node.integer] == "t";
      const char letter = is_time                ? 't'
                          : node.is(Variable::x) ? 'x'
                          : node.is(Variable::y) ? 'y'
                          : node.is(Variable::z) ? 'z'
                                                 : '\0';
      if (letter != '\0' && variables.find(letter) == std::string_view::npos)
        refuse(place, std::format("{} has no value here; use another letter for a slider", letter));
      if (node.op == Op::image) refuse(place, "a curve or a flow cannot use image()");
      copies[id] = is_time ? graph().add(time_) : graph().add_from(formula.graph, node);
    }
    if (graph().size() > Formula::max_nodes)
      refuse(place, std::format("a formula may have at most {} operations", Formula::max_nodes));
    if (graph().parameters().size() > Formula::max_parameters)
      refuse(place, std::format("a formula may have at most {} parameters", Formula::max_parameters));
    return copies[formula.root];
  }

  // An expression that also goes into the reading.
  NodeId value(TokenSpan tokens, const Token& whole, std::string_view variables = "") {
    const NodeId node = expression(span_of(tokens), whole, variables);
    write("#");
    result_.statements.back().expressions.push_back(text_for(span_of(tokens)));
    return node;
  }

  TypedPoint point(const std::vector<Tokens>& sides, const Token& whole, std::string_view variables = "") {
    TypedPoint made;
    write("\\left(");
    made.x = value(sides[0], whole, variables);
    write(",");
    made.y = value(sides[1], whole, variables);
    write("\\right)");
    if (is_plain_number(sides[0]) && is_plain_number(sides[1])) {
      made.begins = {sides[0].front().begin, sides[1].front().begin};
      made.ends = {sides[0].back().end, sides[1].back().end};
    }
    return made;
  }

  TypedRange range(const GeometryStatement& statement) {
    TypedRange made;
    if (!statement.low.empty()) {
      made.low = value(statement.low, statement.whole);
      write("\\le ");
    }
    write(statement.range_variable->text);
    if (!statement.high.empty()) {
      write("\\le ");
      made.high = value(statement.high, statement.whole);
    }
    return made;
  }

  std::vector<LabelPart> label(const Token& place) {
    if (place.end - place.begin > Geometry::max_label_bytes)
      refuse(place, std::format("a label may be at most {} bytes long", Geometry::max_label_bytes));
    const std::string_view text = text_.substr(0, place.end);
    std::vector<LabelPart> parts;
    size_t at = place.begin;
    while (const std::optional<Token> value = next_label_value(text, at, place)) {
      parts.push_back({std::string(text.substr(at, value->begin - 2 - at)), expression(*value, place, "")});
      at = value->end + 1;
    }
    parts.push_back({std::string(text.substr(at))});
    return parts;
  }

  TypedShape read_shape() {
    const Statements all = rest_;
    size_t count = begins_coordinates(all) ? 2 : 1;
    const GeometryStatement& first = all[0];
    begin_statement("");
    TypedShape shape{ShapeKind::point};
    if (first.form == Form::call) {
      shape = read_call(first);
    } else if (first.form == Form::pair || count == 2) {
      const size_t x = first.name == "y" ? 1 : 0;
      const TypedPoint place =
          point(count == 1 ? first.parts : std::vector{all[x].parts[0], all[1 - x].parts[0]}, first.whole, "t");
      const bool moves = graph().uses(place.x, time_variable) || graph().uses(place.y, time_variable);
      shape = {moves ? ShapeKind::curve : ShapeKind::point, {place}};
    } else {
      refuse(first.whole, "expected a curve or a point here; definitions go first, and equations in rows of their own");
    }
    if (count < all.size() && all[count].form == Form::range) ++count;
    for (const GeometryStatement& statement : all.first(count)) {
      if (statement.label) shape.label = label(*statement.label);
      if (!statement.range_variable) continue;
      if (shape.kind != ShapeKind::curve || statement.range_variable->text != "t")
        refuse(*statement.range_variable, "only a curve's t takes a range, as in (cos t, sin t) {0 < t < pi}");
      write(",\\quad ");
      shape.range = range(statement);
    }
    rest_ = all.subspan(count);
    return shape;
  }

  TypedShape read_call(const GeometryStatement& call) {
    const size_t count = call.parts.size();
    size_t next = 0;
    std::string usage;
    const auto expect = [&](bool holds, const char* example) {
      usage = std::string("write it as ") + example;
      if (!holds) refuse(call.whole, usage);
    };
    const auto argument = [&]() -> const Tokens& {
      if (next > 0) write(",");
      return call.parts[next++];
    };
    TypedShape shape{};
    const auto read_points = [&](size_t how_many) {
      for (; how_many > 0; --how_many) {
        const Tokens& tokens = argument();
        const auto sides = sides_of_pair(tokens);
        if (!sides) refuse(tokens.empty() ? call.whole : span_of(tokens), "expected a point; " + usage);
        shape.points.push_back(point(*sides, call.whole));
      }
    };
    write("\\text{" + call.name + "}\\left(");
    if (call.name == "cobweb") {
      expect(count == 2 || count == 3, "cobweb(r x (1 - x), 0.2, 50): a map, the first x and the number of steps");
      shape = {.kind = ShapeKind::cobweb, .map = {graph().add(Variable::x), value(argument(), call.whole, "x")}};
      shape.first_x = value(argument(), call.whole);
    } else if (call.name == "grid") {
      expect(count >= 1 && count <= 4, "grid(z^2), or with corners and a count as grid(z^2, (0, 0), (1, 2), 8)");
      const NodeId image = value(argument(), call.whole, "xyz");
      shape = {.kind = ShapeKind::grid, .map = {graph().add(Op::re, image), graph().add(Op::im, image)}};
      if (count > 2) read_points(2);
    } else if (call.name == "label") {
      expect(count == 1 && call.label, "label((1, 2), \"text\")");
      shape.kind = ShapeKind::label;
      read_points(1);
    } else {
      const bool is_arrow = call.name == "arrow";
      expect(is_arrow ? count == 2 : count >= 2, is_arrow ? "arrow((0, 0), (1, 2))" : "segment((0, 0), (1, 2))");
      shape.kind = is_arrow ? ShapeKind::arrow : ShapeKind::segment;
      read_points(count);
    }
    if (next < count) shape.count = value(argument(), call.whole);
    write("\\right)");
    return shape;
  }

  void read_rates(TypedFlow& flow) {
    std::array<const GeometryStatement*, 2> rates{};
    for (const GeometryStatement& statement : rest_) {
      if (statement.form != Form::rate) continue;
      if (statement.name.ends_with("''"))
        refuse(statement.whole, "write an equation of second order as two of the first, as in x' = y; y' = -sin x");
      const GeometryStatement*& rate = rates[statement.name == "x'" || statement.name == "dx/dt" ? 0 : 1];
      if (rate != nullptr) refuse(statement.whole, "this derivative is given twice");
      rate = &statement;
    }
    if (rates[1] == nullptr) {
      refuse(rates[0] != nullptr ? rates[0]->whole : Token(),
             "a flow needs both x' and y', as in x' = y; y' = -x, and a slope field is written as dy/dx = x - y");
    }
    const GeometryStatement& rise = *rates[1];
    flow.is_slope_field = rates[0] == nullptr;
    if (flow.is_slope_field) {
      const NodeId slope = expression(span_of(rise.parts[0]), rise.whole, rise.name == "dy/dx" ? "xy" : "xyt");
      const bool is_in_t = graph().uses(slope, time_variable);
      if (is_in_t && graph().uses(slope, Variable::x)) refuse(rise.whole, "this has both x and t; a flow needs x' too");
      time_ = Variable::x;
      begin_statement(is_in_t ? "\\frac{dy}{dt} = " : "\\frac{dy}{dx} = ");
      flow.velocity = {graph().constant(1), value(rise.parts[0], rise.whole, "xyt")};
      return;
    }
    if (rise.name == "dy/dx") refuse(rise.whole, "beside x', write y' or dy/dt");
    begin_statement("\\frac{dx}{dt} = ");
    flow.velocity.x = value(rates[0]->parts[0], rates[0]->whole, "xyt");
    begin_statement("\\frac{dy}{dt} = ");
    flow.velocity.y = value(rise.parts[0], rise.whole, "xyt");
    std::array<NodeId, 4> jacobian{};
    for (size_t entry = 0; entry < jacobian.size(); ++entry) {
      const std::optional<Term> rate = derivative({&graph(), entry < 2 ? flow.velocity.x : flow.velocity.y},
                                                  {&graph(), graph().add(entry % 2 == 0 ? Variable::x : Variable::y)});
      if (!rate) return;
      jacobian[entry] = rate->node();
    }
    flow.jacobian = jacobian;
  }

  void read_initial(const GeometryStatement& given, TypedFlow& flow, std::vector<const GeometryStatement*>& unpaired) {
    if (flow.is_slope_field) {
      if (given.name != "y") refuse(given.whole, "a slope field's solution starts as in y(0) = 1");
      begin_statement("");
      return flow.starts.push_back({point(given.parts, given.whole)});
    }
    if (unpaired.empty() || unpaired.front()->name == given.name) return unpaired.push_back(&given);
    const GeometryStatement &x = given.name == "x" ? given : *unpaired.front(),
                            &y = given.name == "x" ? *unpaired.front() : given;
    unpaired.erase(unpaired.begin());
    begin_statement("");
    const TypedPoint place = point({x.parts[1], y.parts[1]}, given.whole);
    write("\\text{ at }t = ");
    const NodeId time = value(x.parts[0], x.whole);
    if (time != expression(span_of(y.parts[0]), y.whole, "")) refuse(given.whole, "give x and y at the same time");
    flow.starts.push_back({place, time});
  }

  std::string_view text_;
  Statements rest_;
  std::string definitions_;
  Variable time_ = time_variable;
  size_t expressions_ = 0;
  Geometry result_;
};

}  // namespace

std::optional<Dialect> geometry_dialect(std::string_view text) {
  if (text.size() > Formula::max_text_bytes) return {};
  std::vector<GeometryStatement> statements;
  try {
    statements = geometry_statements(text);
  } catch (const FormulaError&) {
    // Only a label explains a lone quote.
    return std::ranges::count(text, '"') % 2 != 0 ? std::optional(Dialect::curve) : std::nullopt;
  }
  if (std::ranges::count(statements, Form::rate, &GeometryStatement::form) > 0) return Dialect::flow;
  const Statements rest = after_definitions(statements);
  if (rest.empty()) return {};
  if (rest[0].form == Form::pair || rest[0].form == Form::call) return Dialect::curve;
  if (!begins_coordinates(rest)) return {};
  // "x = 1, y = 2x" is a relation.
  const auto succeeds = [](const auto& parse) {
    try {
      parse();
      return true;
    } catch (const FormulaError&) {
      return false;
    }
  };
  const bool is_curve = succeeds([&] { GeometryReader(text, statements).read_shapes(); }) ||
                        !succeeds([&] { parse_formula(text, Dialect::relation); });
  return is_curve ? std::optional(Dialect::curve) : std::nullopt;
}

Geometry parse_geometry(std::string_view text, Dialect dialect) {
  const std::vector<GeometryStatement> statements = geometry_statements(text);
  GeometryReader reader(text, statements);
  return dialect == Dialect::flow ? reader.read_flow() : reader.read_shapes();
}

}  // namespace fieldscope
