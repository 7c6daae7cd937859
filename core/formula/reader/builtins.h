// The built-in names, in any letter case, and what each function means in operations of the graph.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/formula/reader/builder.h"

namespace fieldscope {

using Arguments = std::span<const NodeId>;

struct Builtin {
  static constexpr size_t any_number = Formula::max_nodes;
  static constexpr size_t longest_name = 11;

  std::string_view names;  // Separated by spaces. describe() writes the first.
  Op op = Op::undefined;   // If the function is one operation. More than two arguments fold from the left.
  size_t fewest = 1, most = 1;
  NodeId (*lower)(Builder&, Arguments) = nullptr;
  size_t conditions = 0;  // How many of the leading arguments are conditions.

  NodeId apply(Builder& builder, Arguments arguments) const;
};

const Builtin* find_function(std::string_view name);
// What sin^-1 and the like mean, or null.
const Builtin* find_inverse(const Builtin& function);

// no_node unless `name` is pi, e or another constant.
NodeId make_constant(Builder& builder, std::string_view name);

bool is_greek(std::string_view name);
// A function, a constant or a Greek letter.
bool is_known_name(std::string_view name);

// Insertions, deletions, changes and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b);
// The built-in name that `word` is probably a slip for, or nothing.
std::string likely_name(std::string_view word);

}  // namespace fieldscope
