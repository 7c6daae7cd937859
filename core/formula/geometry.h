// Reads curves, points, labels and differential equations. It cuts their text into expressions for parse_formula.
#pragma once

#include <optional>

#include "core/formula/formula.h"

namespace fieldscope {

// A curve's or a flow's t.
constexpr Variable time_variable = Variable::iter;

struct TypedPoint {
  NodeId x = no_node, y = no_node;
  // The bytes of each coordinate in the text, if both are plain numbers; else all 0.
  std::array<size_t, 2> begins{}, ends{};

  bool is_literal() const { return ends[0] > 0; }
};

// Either end may be missing.
struct TypedRange {
  NodeId low = no_node, high = no_node;
};

struct LabelPart {
  std::string text;
  NodeId value = no_node;  // Shown after the text.
};

enum class ShapeKind { curve, point, label, segment, arrow, cobweb, grid };

struct TypedShape {
  static constexpr int max_cobweb_steps = 100'000, max_grid_lines = 1'000;

  ShapeKind kind;
  std::vector<TypedPoint> points;  // A curve's is in t. A grid has its corners, if they are given.
  TypedRange range;
  TypedPoint map;  // Of a grid, the parts of its function. Of a cobweb, x and its function.
  NodeId first_x = no_node, count = no_node;
  std::vector<LabelPart> label;
};

struct TypedStart {
  TypedPoint point;
  NodeId time = no_node;
};

struct TypedFlow {
  bool is_slope_field = false;  // Then the velocity's x is 1, and the range is of x.
  TypedPoint velocity;
  std::array<NodeId, 4> jacobian{no_node, no_node, no_node, no_node};  // Row by row, if it has derivatives.
  std::vector<TypedStart> starts;
  TypedRange range;
};

struct Geometry {
  static constexpr size_t max_expressions = 2'000, max_label_bytes = 1'000;

  // LaTeX, in which each # stands for the next expression. Those have the layer's definitions before them.
  struct Statement {
    std::string pattern;
    std::vector<std::string> expressions;
  };

  Graph graph;  // It has the variables x, y, z and t, in that order, as its first nodes.
  std::vector<TypedShape> shapes;
  std::optional<TypedFlow> flow;
  std::vector<Statement> statements;
  std::vector<FormulaDoubt> doubts;
};

// Dialect::curve or Dialect::flow, if the text has the form of one, even with a mistake in it.
std::optional<Dialect> geometry_dialect(std::string_view text);

// Throws FormulaError.
Geometry parse_geometry(std::string_view text, Dialect dialect);

}  // namespace fieldscope
