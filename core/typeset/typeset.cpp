#include "core/typeset/typeset.h"

#include <algorithm>

namespace fieldscope {
namespace {

// In ems.
constexpr float letter_ascent = 0.76F, letter_descent = 0.2F;
constexpr float line_ascent = 0.98F, line_descent = 0.3F, least_clearance = 0.12F;

// Where the line that starts with the first piece ends.
size_t end_of_line(std::span<const Piece> pieces, float room) {
  float width = pieces.front().ink.width;
  size_t best = 0;
  bool is_best_early = true;
  for (size_t end = 1; end < pieces.size(); ++end) {
    const int cost = pieces[end].break_cost;
    if (best == 0 || cost <= pieces[best].break_cost || (is_best_early && cost < Piece::unbreakable)) {
      best = end;
      is_best_early = width < room / 2;
    }
    width += pieces[end].space_before + pieces[end].ink.width;
    if (width > room) return best;
  }
  return pieces.size();
}

}  // namespace

void Typeset::add(const Typeset& part, glm::vec2 at) {
  for (const Run& run : part.runs) runs.emplace_back(run).pen += at;
  for (const Stroke& stroke : part.strokes) {
    for (glm::vec2& point : strokes.emplace_back(stroke).points) point += at;
  }
  width = std::max(width, at.x + part.width);
  ascent = std::max(ascent, part.ascent - at.y);
  descent = std::max(descent, part.descent + at.y);
}

Typeset text_run(std::string_view text, FontStyle style, float em, const TypeSettings& settings) {
  return {.width = settings.width_of(text, style, em),
          .ascent = letter_ascent * em,
          .descent = letter_descent * em,
          .runs = {{{0, 0}, em, style, std::string(text)}}};
}

Typeset in_one_line(std::span<const Piece> pieces) {
  Typeset line;
  for (const Piece& piece : pieces) {
    line.add(piece.ink, {&piece == pieces.data() ? 0 : line.width + piece.space_before, 0});
  }
  return line;
}

Typeset in_lines(std::span<const Piece> pieces, const TypeSettings& settings, float indent) {
  Typeset lines;
  for (float left = 0; !pieces.empty(); left = indent) {
    const size_t end = end_of_line(pieces, settings.line_width - left);
    stack(lines, in_one_line(pieces.first(end)), {left, 0}, settings.em);
    pieces = pieces.subspan(end);
  }
  return lines;
}

void stack(Typeset& upper, const Typeset& lower, glm::vec2 gap, float em) {
  Typeset padded = lower;
  // What has been stacked before has its room already.
  if (!lower.is_stacked) {
    padded.ascent = std::max(lower.ascent + least_clearance * em, line_ascent * em);
    padded.descent = std::max(lower.descent + least_clearance / 2 * em, line_descent * em);
  }
  upper.add(padded, {gap.x, upper.is_stacked ? upper.descent + gap.y + padded.ascent : 0});
  upper.is_stacked = true;
}

}  // namespace fieldscope
