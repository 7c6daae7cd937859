// Text and mathematics that has been laid out, as runs of letters and strokes that any painter can draw.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/vectors.h"

namespace fieldscope {

enum class FontStyle { regular, italic, bold, bold_italic };

// All lengths are in the painter's units.
struct TypeSettings {
  float em;
  float line_width;
  std::function<float(std::string_view text, FontStyle style, float em)> width_of;
  float word_space = 0.28F;  // In ems.
};

// Places count from the left end of the first baseline, with y downward.
struct Typeset {
  struct Run {
    glm::vec2 pen;
    float em;
    FontStyle style;
    std::string text;
  };
  struct Stroke {
    std::vector<glm::vec2> points;
    float thickness;
  };

  float width = 0, ascent = 0, descent = 0;
  std::vector<Run> runs;
  std::vector<Stroke> strokes;
  bool is_stacked = false;  // Its ascent and descent then include the room between lines.

  float height() const { return ascent + descent; }
  // Grows to hold it.
  void add(const Typeset& part, glm::vec2 at);
};

// What stays on one line.
struct Piece {
  static constexpr int unbreakable = 1000;

  Typeset ink;
  float space_before = 0;
  int break_cost = unbreakable;  // Of starting a line with it.
};

Typeset text_run(std::string_view text, FontStyle style, float em, const TypeSettings& settings);

Typeset in_one_line(std::span<const Piece> pieces);

// Breaks each line at its cheapest place that leaves it at least half full. Lines after the first are indented.
Typeset in_lines(std::span<const Piece> pieces, const TypeSettings& settings, float indent = 0);

// Adds `lower` as the next lines of `upper`, which starts empty, and moves it right and down by `gap`.
void stack(Typeset& upper, const Typeset& lower, glm::vec2 gap, float em);

}  // namespace fieldscope
