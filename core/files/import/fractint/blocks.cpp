#include "core/files/import/fractint/blocks.h"

#include <algorithm>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope::fractint {
namespace {

constexpr char dos_end_of_file = '\x1A';

std::vector<Line> joined_lines(std::string_view text) {
  std::vector<Line> lines;
  int number = 0;
  bool continues = false;
  for (std::string_view line : split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n')) {
    ++number;
    line = trimmed(line.substr(0, std::min(line.find(';'), line.find(dos_end_of_file))));
    if (line.empty()) continue;
    if (!continues) lines.push_back({number, ""});
    continues = line.ends_with('\\');
    lines.back().text += line.substr(0, line.size() - (continues ? 1 : 0));
  }
  return lines;
}

bool holds_settings(const Block& block) {
  return std::ranges::any_of(block.body, [](const Line& line) {
    return std::ranges::any_of(split(replaced(lower_case(line.text), "\t", " "), ' '), [](std::string_view word) {
      return word == "reset" || word.starts_with("reset=") || word.starts_with("corners=") ||
             word.starts_with("center-mag=") || word.starts_with("colors=") || word.starts_with("type=");
    });
  });
}

// A formula's parameters or variables may be called `type` or `colors`, but settings have no lone colon.
bool holds_formula(const Block& block) {
  return std::ranges::any_of(block.body,
                             [](const Line& line) { return line.text.starts_with(':') || line.text.ends_with(':'); });
}

// Replaces the heading by the name in it. False for a block of no use.
bool classify(Block& block) {
  std::string_view heading = block.name;
  const std::string lower = lower_case(heading);
  if (lower == "comment" || lower.starts_with("ifs:") || lower.starts_with("lsys:")) return false;
  const bool is_marked = lower.starts_with("frm:");
  if (is_marked || holds_formula(block) || !holds_settings(block)) {
    block.kind = Block::Kind::formula;
    heading = trimmed(heading.substr(is_marked ? 4 : 0));
    heading = heading.substr(0, heading.find_first_of("([ \t"));
  }
  block.name = std::string(heading);
  return !block.name.empty() || block.kind == Block::Kind::parameters;
}

}  // namespace

std::vector<Block> blocks_of(std::string_view text) {
  std::vector<Block> blocks;
  std::string_view heading;
  const std::vector<Line> lines = joined_lines(text);
  for (const Line& line : lines) {
    for (std::string_view rest = line.text; !rest.empty();) {
      const size_t brace = std::min(rest.find_first_of("{}"), rest.size());
      const std::string_view before = trimmed(rest.substr(0, brace));
      const bool is_inside = !blocks.empty() && !blocks.back().is_closed;
      if (!before.empty()) heading = before;
      if (rest.substr(brace).starts_with('{')) {
        blocks.push_back({Block::Kind::parameters, std::string(heading), line.number});
      } else if (is_inside) {
        blocks.back().body.push_back({line.number, std::string(before)});
        blocks.back().is_closed = brace < rest.size();
      }
      if (brace < rest.size()) heading = {};
      rest.remove_prefix(std::min(brace + 1, rest.size()));
    }
  }
  std::vector<Block> useful;
  for (Block& block : blocks) {
    if (classify(block)) useful.push_back(std::move(block));
  }
  return useful;
}

void require_closed(const Block& block) {
  if (!block.is_closed) refuse_line(block.line, "its '{' is never closed");
}

void refuse_line(int line, const std::string& cause) { throw BadInput(std::format("line {}: {}", line, cause)); }

bool is_fractint(std::string_view text) {
  const std::vector<Block> blocks = blocks_of(text);
  const auto is_entry = [](const Block& block) {
    return block.kind == Block::Kind::parameters && block.name.find('=') == std::string::npos;
  };
  if (std::ranges::any_of(blocks, is_entry)) return true;
  // Our own scenes have keys before any brace, and Ultra Fractal writes "#pixel".
  const std::string lower = lower_case(text);
  return !blocks.empty() && joined_lines(text).front().text.starts_with(blocks[0].name) &&
         lower.find('=') > lower.find('{') && lower.find("pixel") != std::string::npos &&
         lower.find("#pixel") == std::string::npos && lower.find("fractal:") == std::string::npos;
}

}  // namespace fieldscope::fractint
