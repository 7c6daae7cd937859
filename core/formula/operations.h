// The names in the table of operations.
#pragma once

#include <string_view>

#include "core/formula/pixel/op.h"

namespace fieldscope {

struct OpNames {
  Op op;
  std::string_view identifier;  // As in source code.
  std::string_view spellings;   // Separated by spaces; empty if it is not typed as a function.
};

constexpr OpNames operation_names[] = {
#define FS_NAMES(name, spellings, ...) {Op::name, #name, spellings},
    FS_OPERATIONS(FS_NAMES)
#undef FS_NAMES
};

constexpr const OpNames& names_of(Op op) { return operation_names[static_cast<int>(op)]; }

// The name that descriptions and messages use.
constexpr std::string_view name_of(Op function) {
  const std::string_view spellings = names_of(function).spellings;
  return spellings.substr(0, spellings.find(' '));
}

constexpr bool is_tally(Op op) { return op == Op::mean || op == Op::least || op == Op::most; }
constexpr bool is_truth_valued(Op op) { return has_any(op, Property::truth); }
constexpr bool is_comparison(Op op) { return has_any(op, Property::compares); }

}  // namespace fieldscope
