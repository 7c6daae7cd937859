#include "core/typeset/math_layout.h"

#include <algorithm>
#include <utility>

#include "core/typeset/brackets.h"

namespace fieldscope {
namespace {

using Kind = MathNode::Kind;
using Role = MathNode::Role;
using Pieces = std::vector<Piece>;

// In ems.
constexpr float axis_height = 0.29F, thin_space = 0.15F, medium_space = 0.22F, thick_space = 0.3F;
constexpr float script_scale = 0.75F, inner_fraction_scale = 0.85F, least_scale = 0.62F;

// Of breaking a line in a formula. Each bracket round the place adds to it.
constexpr int relation_cost = 1, sum_cost = 2, product_cost = 4, bracket_cost = 4;

struct Level {
  float em;
  bool is_display, is_script;
};

void append(Pieces& pieces, Pieces more, float space, int break_cost) {
  if (more.empty()) return;
  more.front().space_before += space;
  more.front().break_cost = break_cost;
  std::ranges::move(more, std::back_inserter(pieces));
}

float width_of(const Pieces& pieces) {
  float width = 0;
  for (const Piece& piece : pieces) width += piece.space_before + piece.ink.width;
  return width;
}

// A sign with nothing before it belongs to what follows.
bool leaves_sign_unary(Role before) { return before != Role::ordinary && before != Role::closing; }

float space_between(Role before, Role after, bool is_bracket, const Level& level) {
  if (before == Role::opening || after == Role::closing || after == Role::punctuation) return 0;
  const float tightness = level.is_script ? 0.25F : 1;
  if (before == Role::relation || after == Role::relation) return before == after ? 0 : thick_space * tightness;
  if (before == Role::binary || after == Role::binary) return medium_space * tightness;
  if (before == Role::function) return is_bracket ? 0 : thin_space;
  const bool is_apart =
      before == Role::punctuation || before == Role::large || after == Role::function || after == Role::large;
  return is_apart ? thin_space : 0;
}

class MathLayout {
 public:
  explicit MathLayout(const TypeSettings& settings) : settings_(settings) {}

  Pieces pieces(const MathNode& node, const Level& level) const {
    switch (node.kind) {
      case Kind::group: return row(node.parts, level);
      case Kind::text: return {{letters(node, level)}};
      case Kind::space: return {{{.width = node.ems * level.em}}};
      case Kind::binomial:
      case Kind::fraction: return fraction(node, level);
      case Kind::root: return root(node, level);
      case Kind::scripts: return scripts(node, level);
      case Kind::fenced: return fence(node.text, pieces(node.parts[0], level), node.closing, level);
      case Kind::overline: return {{overline(whole(node.parts[0], level), level)}};
      case Kind::cases: return {{cases(node, level)}};
    }
    return {};
  }

 private:
  Typeset whole(const MathNode& node, const Level& level) const { return in_one_line(pieces(node, level)); }
  Typeset run(std::string_view text, float em) const { return text_run(text, FontStyle::regular, em, settings_); }
  // A continued line is indented, and a bracket or two may come with it.
  float room() const { return settings_.line_width - 2 * settings_.em; }

  Level smaller(const Level& level, float scale, bool is_script) const {
    return {std::max(level.em * scale, settings_.em * least_scale), false, is_script};
  }

  Pieces row(const std::vector<MathNode>& nodes, const Level& level) const {
    Pieces all;
    Role before = Role::opening;
    for (const MathNode& node : nodes) {
      if (node.kind == Kind::space) {
        append(all, pieces(node, level), 0, Piece::unbreakable);
        continue;
      }
      const bool is_unary = node.role == Role::binary && leaves_sign_unary(before);
      const Role role = is_unary ? Role::ordinary : node.role;
      const float space = space_between(before, role, node.kind == Kind::fenced || role == Role::opening, level);
      const int cost = role == Role::relation                     ? (node.kind == Kind::text ? relation_cost : 0)
                       : role == Role::binary && node.text != "·" ? sum_cost
                       : before == Role::punctuation              ? sum_cost
                       : role == Role::binary || (role == Role::function && before == Role::ordinary)
                           ? product_cost
                           : Piece::unbreakable;
      append(all, pieces(node, level), space * level.em, all.empty() ? Piece::unbreakable : cost);
      before = is_unary ? Role::opening : role;
    }
    return all;
  }

  Typeset letters(const MathNode& node, const Level& level) const {
    if (node.role == Role::large) {
      const float em = level.em * (level.is_display ? 1.6F : 1.15F);
      Typeset sign;
      sign.add(run(node.text, em), {0, axis_height * (em - level.em)});
      return sign;
    }
    // The font's own prime is so slight that it merges with the letter before it.
    if (node.text == "′") {
      Typeset prime;
      prime.add(run(node.text, 1.35F * level.em), {0.07F * level.em, 0.2F * level.em});
      return prime;
    }
    Typeset text = text_run(node.text, node.style, level.em, settings_);
    if (node.style != FontStyle::italic) return text;
    // A slanted letter leans over what follows it, and these two reach under what comes before.
    const bool is_long = node.text == "f" || node.text == "j";
    Typeset letter;
    letter.add(text, {is_long ? 0.1F * level.em : 0, 0});
    letter.width += (node.text == "f" ? 0.14F : 0.05F) * level.em;
    return letter;
  }

  Pieces fence(std::string_view opening, Pieces inside, std::string_view closing, const Level& level) const {
    float ascent = 0, descent = 0;
    for (Piece& piece : inside) {
      ascent = std::max(ascent, piece.ink.ascent);
      descent = std::max(descent, piece.ink.descent);
      piece.break_cost = std::min(piece.break_cost + bracket_cost, Piece::unbreakable);
    }
    inside.insert(inside.begin(), {bracket_round(opening, ascent, descent, level.em, settings_)});
    inside.push_back({bracket_round(closing, ascent, descent, level.em, settings_)});
    return inside;
  }

  Pieces fraction(const MathNode& node, const Level& level) const {
    const Level inner = smaller(level, level.is_display ? 1 : inner_fraction_scale, level.is_script);
    Pieces above = pieces(node.parts[0], inner), below = pieces(node.parts[1], inner);
    if (node.kind == Kind::fraction && std::max(width_of(above), width_of(below)) > room()) {
      const auto bracketed = [&](Pieces part) {
        return part.size() > 1 ? fence("(", std::move(part), ")", level) : part;
      };
      Pieces all = bracketed(std::move(above));
      append(all, {{run("/", level.em)}}, thin_space * level.em, product_cost);
      append(all, bracketed(std::move(below)), thin_space * level.em, Piece::unbreakable);
      return fence("(", std::move(all), ")", level);
    }
    const Typeset top = in_one_line(above), bottom = in_one_line(below);
    const float bar = -axis_height * level.em, gap = 0.12F * level.em, margin = 0.1F * level.em;
    Typeset stacked{.width = std::max(top.width, bottom.width) + 4 * margin};
    stacked.add(top, {(stacked.width - top.width) / 2, bar - gap - top.descent});
    stacked.add(bottom, {(stacked.width - bottom.width) / 2, bar + gap + bottom.ascent});
    if (node.kind == Kind::binomial) return {{in_one_line(fence("(", {{stacked}}, ")", level))}};
    stacked.strokes.push_back({{{margin, bar}, {stacked.width - margin, bar}}, stroke_ems * level.em});
    return {{stacked}};
  }

  Pieces root(const MathNode& node, const Level& level) const {
    Pieces inside = pieces(node.parts[0], level);
    const Typeset degree = whole(node.parts[1], smaller(level, least_scale, true));
    if (width_of(inside) <= room()) return {{under_root(in_one_line(inside), degree, level.em)}};
    Pieces all{{under_root(run("", level.em), degree, level.em)}};
    append(all, fence("(", std::move(inside), ")", level), 0, Piece::unbreakable);
    return all;
  }

  Pieces scripts(const MathNode& node, const Level& level) const {
    Pieces all = pieces(node.parts[0], level);
    if (all.empty()) all.push_back({run("", level.em)});
    const Level small = smaller(level, script_scale, true);
    Pieces raised = pieces(node.parts[2], small);
    const Typeset lower = whole(node.parts[1], small);
    Typeset& base = all.back().ink;
    const std::string& sign = node.parts[0].text;
    if (level.is_display && (sign == "∑" || sign == "∏" || sign == "lim")) {
      base = with_limits(base, lower, in_one_line(raised), level);
      return all;
    }
    const float rise = std::max(0.4F * level.em, base.ascent - 0.5F * level.em);
    const float drop = std::max((raised.empty() ? 0.2F : 0.3F) * level.em, base.descent - 0.1F * level.em);
    const float left = base.width;
    if (lower.width > 0) base.add(lower, {left - 0.03F * level.em, drop});
    if (width_of(raised) <= room()) {
      if (!raised.empty()) base.add(in_one_line(raised), {left + 0.02F * level.em, -rise});
      base.width += 0.04F * level.em;
      return all;
    }
    append(all, {{run("^", level.em)}}, 0, Piece::unbreakable);
    append(all, fence("(", std::move(raised), ")", level), 0, Piece::unbreakable);
    return all;
  }

  static Typeset with_limits(const Typeset& sign, const Typeset& lower, const Typeset& upper, const Level& level) {
    Typeset all{.width = std::max({sign.width, lower.width, upper.width})};
    all.add(sign, {(all.width - sign.width) / 2, 0});
    if (lower.width > 0)
      all.add(lower, {(all.width - lower.width) / 2, sign.descent + lower.ascent + 0.05F * level.em});
    if (upper.width > 0) all.add(upper, {(all.width - upper.width) / 2, -sign.ascent - upper.descent});
    return all;
  }

  static Typeset overline(Typeset inside, const Level& level) {
    const bool is_low = inside.runs.size() == 1 && inside.strokes.empty() && inside.runs[0].text.size() == 1 &&
                        std::string_view("acemnopqrsuvwxyz").find(inside.runs[0].text) != std::string_view::npos;
    const float y = is_low ? -0.72F * level.em : -inside.ascent - 0.12F * level.em;
    inside.strokes.push_back({{{0.08F * level.em, y}, {inside.width, y}}, stroke_ems * level.em});
    inside.ascent = std::max(inside.ascent, stroke_ems * level.em - y);
    return inside;
  }

  // Where the columns do not fit side by side, each row runs on as it must.
  Typeset cases(const MathNode& node, const Level& level) const {
    const Level inner{level.em, false, level.is_script};
    const float gap = 0.8F * level.em;
    std::vector<std::vector<Pieces>> rows;
    std::vector<float> columns;
    for (const MathNode& cells : node.parts) {
      std::vector<Pieces>& laid_out = rows.emplace_back();
      columns.resize(std::max(columns.size(), cells.parts.size()));
      for (const MathNode& cell : cells.parts) {
        float& column = columns[laid_out.size()];
        column = std::max(column, width_of(laid_out.emplace_back(pieces(cell, inner))));
      }
    }
    float width = -gap;
    for (const float column : columns) width += column + gap;
    TypeSettings narrower = settings_;
    narrower.line_width = room() - level.em;
    Typeset table;
    for (std::vector<Pieces>& cells : rows) {
      Pieces line;
      float padding = 0;
      for (size_t column = 0; column < cells.size(); ++column) {
        const float spare = width <= narrower.line_width ? columns[column] - width_of(cells[column]) : 0;
        append(line, std::move(cells[column]), std::exchange(padding, spare + gap), 0);
      }
      stack(table, in_lines(line, narrower, level.em), {}, level.em);
    }
    const float shift = (table.ascent - table.descent) / 2 - axis_height * level.em;
    Typeset all = bracket_round("{", table.ascent - shift, table.descent + shift, level.em, settings_);
    all.add(table, {all.width + 0.1F * level.em, shift});
    return all;
  }

  const TypeSettings& settings_;
};

}  // namespace

std::vector<Piece> lay_out_math(const MathNode& math, MathSize size, const TypeSettings& settings) {
  return MathLayout(settings).pieces(math, {settings.em, size == MathSize::display, false});
}

Typeset typeset_formulas(std::span<const std::string> formulas, const TypeSettings& settings) {
  Typeset all;
  std::vector<std::string> problems;
  for (const std::string& formula : formulas) {
    const Pieces pieces = lay_out_math(read_latex(formula, problems), MathSize::display, settings);
    stack(all, in_lines(pieces, settings, settings.em), {0, thin_space * settings.em}, settings.em);
  }
  return all;
}

}  // namespace fieldscope
