// Splits a Fractint file into its blocks, `name { ... }`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fieldscope::fractint {

// Without its comment, and joined to the lines that continue it.
struct Line {
  int number;
  std::string text;
};

struct Block {
  enum class Kind { parameters, formula };

  Kind kind;
  std::string name;
  int line;
  std::vector<Line> body;
  bool is_closed = false;
};

// Leaves out comments, other kinds of block, and any text between blocks.
std::vector<Block> blocks_of(std::string_view text);

// Throws BadInput.
void require_closed(const Block& block);

[[noreturn]] void refuse_line(int line, const std::string& cause);

// Whether it holds an entry, wherever in a message, or starts with a formula.
bool is_fractint(std::string_view text);

}  // namespace fieldscope::fractint
