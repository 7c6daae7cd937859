// Reads a formula, as people type or paste it, into an expression graph.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/formula/graph.h"

namespace fieldscope {

// Decides which letters are variables and what the result must be.
enum class Dialect {
  relation,   // In x and y, r and theta, or z. The root is a truth value; a bare expression means `= 0`.
  field,      // A real expression in x and y, or a complex one in z or i.
  any_plot,   // The formula box: a relation if it has one, else a field.
  map,        // Statements, or one complex expression, that give the next z from z, c and the start's names.
  start,      // Statements that give the first values of z and of a map's other state; or just the first z.
  condition,  // A truth value in the same names as a map.
  curve,      // Curves in t, points and labels. Its root means nothing; see geometry.h.
  flow,       // Differential equations and their starts, likewise.
  colour,     // A place on the palette, from what became of an orbit; see reader/colour_words.h.
};

constexpr bool is_geometry(Dialect dialect) { return dialect == Dialect::curve || dialect == Dialect::flow; }

constexpr bool is_iterated(Dialect dialect) {
  return dialect == Dialect::map || dialect == Dialect::start || dialect == Dialect::condition ||
         dialect == Dialect::colour;
}

enum class FormulaKind { relation, real, complex };

// A place where the text has a meaning, but probably not the one intended.
struct FormulaDoubt {
  std::string message;
  size_t begin, end;  // The bytes of the text to underline.
};

// One of the names that a start assigns. Number k is state_variable(k).
struct NamedState {
  std::string name;
  NodeId value = no_node;  // After the formula has run, or no_node if that leaves it alone.
};

struct Geometry;

struct Formula {
  static constexpr size_t max_text_bytes = 1 << 20;
  static constexpr size_t max_nodes = 100'000;
  static constexpr int max_nesting = 1'000;
  static constexpr size_t max_parameters = 64;
  static constexpr size_t max_doubts = 4;

  Graph graph;
  NodeId root = no_node;
  FormulaKind kind = FormulaKind::real;
  // For describe(): the formula before r and theta, or a relation's z and i, were rewritten in x and y. Else null.
  std::shared_ptr<const Formula> as_typed;
  std::shared_ptr<const Geometry> geometry;  // Of a curve or a flow.
  std::vector<FormulaDoubt> doubts;
  std::vector<NamedState> state;
  bool only_defines = false;  // As "a = 2" does. It is then a relation that holds nowhere.
};

struct FormulaError : BadInput {
  FormulaError(const std::string& message, size_t first, size_t past_last)
      : BadInput(message), begin(first), end(past_last) {}

  size_t begin, end;  // The bytes of the text to underline. Both are 0 if no one place is to blame.
};

// Throws FormulaError, whose message gives the cause and the likely name but not the place.
// A map or a condition knows the names of its `start`, if that can be read.
Formula parse_formula(std::string_view text, Dialect dialect, std::string_view start = {});

// How the formula was read, in plain notation that parses to the same graph. Cut short with "..." past `max_bytes`.
std::string describe(const Formula& formula, size_t max_bytes = 2'000);

// For a terminal: the message with its line and column, the line itself, and the place underlined.
std::string explain(const FormulaError& error, std::string_view text);
std::string explain(const FormulaDoubt& doubt, std::string_view text);

}  // namespace fieldscope
