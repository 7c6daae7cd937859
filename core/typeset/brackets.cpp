#include "core/typeset/brackets.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

// In ems. The font's brackets do for a power, but not for a fraction.
constexpr float tallest_glyph = 1.5F, side_bearing = 0.12F;

// An opening bracket, from 0 to 1 each way.
using Outline = std::vector<glm::vec2>;

Outline round_outline() {
  constexpr int segments = 12;
  Outline points;
  for (int at = 0; at <= segments; ++at) {
    const float y = float(at) / segments;
    points.emplace_back(std::pow(std::abs(2 * y - 1), 2.4F), y);
  }
  return points;
}

// `turn` is the share of the height that a bend takes.
Outline brace_outline(float turn) {
  Outline points{{1, 0},   {0.65F, 0.25F * turn}, {0.5F, turn}, {0.5F, 0.5F - turn}, {0.35F, 0.5F - 0.25F * turn},
                 {0, 0.5F}};
  for (size_t at = points.size() - 1; at-- > 0;) points.emplace_back(points[at].x, 1 - points[at].y);
  return points;
}

}  // namespace

Typeset bracket_round(std::string_view bracket, float ascent, float descent, float em, const TypeSettings& settings) {
  if (bracket.empty()) return {};
  const float top = -std::max(ascent, 0.8F * em), height = std::max(descent, 0.16F * em) - top;
  const bool is_tall = height > tallest_glyph * em;
  const auto is = [&](std::string_view opening, std::string_view closing) {
    return bracket == opening || bracket == closing;
  };
  Outline outline;
  float depth = 0.22F * em;
  if (bracket == "|") outline = {{0, 0}, {0, 1}}, depth = 0.06F * em;
  if (is("⌊", "⌋")) outline = {{0, 0}, {0, 1}, {1, 1}};
  if (is("⌈", "⌉")) outline = {{1, 0}, {0, 0}, {0, 1}};
  if (is_tall && is("[", "]")) outline = {{1, 0}, {0, 0}, {0, 1}, {1, 1}};
  if (is_tall && is("⟨", "⟩")) outline = {{1, 0}, {0, 0.5F}, {1, 1}};
  if (is_tall && is("(", ")")) outline = round_outline(), depth = 0.3F * em;
  if (is_tall && is("{", "}")) outline = brace_outline(0.25F * em / height), depth = 0.45F * em;
  if (outline.empty()) return text_run(bracket, FontStyle::regular, em, settings);

  const bool closes = std::string_view(")]}⌋⌉⟩").find(bracket) != std::string_view::npos;
  for (glm::vec2& point : outline) {
    point = {side_bearing * em + depth * (closes ? 1 - point.x : point.x), top + height * point.y};
  }
  return {.width = depth + 2 * side_bearing * em,
          .ascent = -top,
          .descent = top + height,
          .strokes = {{outline, stroke_ems * em}}};
}

Typeset under_root(const Typeset& inside, const Typeset& degree, float em) {
  const float top = -inside.ascent - 0.14F * em, bottom = inside.descent - 0.1F * em;
  const float hook = bottom - std::min(0.45F * (bottom - top), 0.7F * em);
  const float left = std::max(degree.width - 0.3F * em, 0.05F * em), right = left + 0.58F * em;
  Typeset root{.ascent = -top + stroke_ems * em};
  if (degree.width > 0) root.add(degree, {0, hook - 0.15F * em});
  root.add(inside, {right + 0.06F * em, 0});
  root.width += 0.12F * em;
  root.strokes.push_back({{{left, hook + 0.08F * em},
                           {left + 0.12F * em, hook},
                           {left + 0.3F * em, bottom},
                           {right, top},
                           {root.width - 0.04F * em, top}},
                          stroke_ems * em});
  return root;
}

}  // namespace fieldscope
