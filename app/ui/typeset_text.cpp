#include "app/ui/typeset_text.h"

#include <cfloat>
#include <cmath>

#include "core/typeset/math_layout.h"
#include "core/typeset/prose.h"
#include "core/typeset/reading.h"

namespace fieldscope {
namespace {

ImFont* font_of(FontStyle style) {
  switch (style) {
    case FontStyle::regular: break;
    case FontStyle::italic: return look().italic;
    case FontStyle::bold: return look().bold;
    case FontStyle::bold_italic: return look().bold_italic;
  }
  return ImGui::GetFont();
}

float font_size(float em) { return std::round(em * Look::ems_a_line); }

TypeSettings settings_for(float line_width) {
  return {ImGui::GetFontSize() / Look::ems_a_line, line_width, [](std::string_view text, FontStyle style, float em) {
            return font_of(style)->CalcTextSizeA(font_size(em), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
          }};
}

Typeset typeset_name(std::string_view name) {
  const std::string latex = name_in_latex(name);
  return typeset_formulas({&latex, 1}, settings_for(FLT_MAX));
}

// Level and upright stretches are moved onto whole pixels, to stay crisp.
void paint(const Typeset::Stroke& stroke, glm::vec2 origin, ImU32 colour) {
  const float thickness = std::max(std::round(stroke.thickness), 1.0F);
  const std::vector<glm::vec2>& points = stroke.points;
  for (size_t at = 0; at < points.size(); ++at) {
    glm::vec2 place = origin + points[at];
    for (const int axis : {0, 1}) {
      const auto is_in_line = [&](size_t other) {
        return other < points.size() && points[other][axis] == points[at][axis];
      };
      if (is_in_line(at - 1) || is_in_line(at + 1))
        place[axis] = std::round(place[axis] - thickness / 2) + thickness / 2;
    }
    ImGui::GetWindowDrawList()->PathLineTo({place.x, place.y});
  }
  ImGui::GetWindowDrawList()->PathStroke(colour, ImDrawFlags_None, thickness);
}

void paint(const Typeset& typeset, glm::vec2 origin, ImU32 colour) {
  for (const Typeset::Run& run : typeset.runs) {
    ImFont* font = font_of(run.style);
    const float size = font_size(run.em);
    const glm::vec2 pen = origin + run.pen;
    const ImVec2 corner(std::round(pen.x), std::round(pen.y) - std::round(font->GetFontBaked(size)->Ascent));
    ImGui::GetWindowDrawList()->AddText(font, size, corner, colour, run.text.data(), run.text.data() + run.text.size());
  }
  for (const Typeset::Stroke& stroke : typeset.strokes) paint(stroke, origin, colour);
}

}  // namespace

void TypesetText::draw(std::string_view key, ImU32 colour, const LayOut& lay_out) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (key != key_ || width != width_ || ImGui::GetFontSize() != size_ || ImGui::GetFont() != font_) {
    key_ = key;
    width_ = width;
    size_ = ImGui::GetFontSize();
    font_ = ImGui::GetFont();
    typeset_ = lay_out(settings_for(width));
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({std::min(typeset_.width, width), std::ceil(typeset_.height())});
  if (ImGui::IsItemVisible()) paint(typeset_, {corner.x, std::round(corner.y + typeset_.ascent)}, colour);
}

void TypesetText::draw_prose(std::string_view text, ImU32 colour) {
  draw(text, colour, [&](const TypeSettings& settings) { return typeset_prose(text, settings); });
}

void draw_cut_prose(ImVec2 from, ImVec2 to, std::string_view text, ImU32 colour) {
  constexpr float never_wraps = 1e6;
  ImGui::GetWindowDrawList()->PushClipRect({from.x, from.y - px(3)}, to, true);  // Powers stand above the line.
  paint(typeset_prose(text, settings_for(never_wraps)), {from.x, from.y + std::round(ImGui::GetFontBaked()->Ascent)},
        colour);
  ImGui::GetWindowDrawList()->PopClipRect();
}

void draw_name(ImVec2 corner, std::string_view name, ImU32 colour) {
  paint(typeset_name(name), {corner.x, corner.y + std::round(ImGui::GetFontBaked()->Ascent)}, colour);
}

float typeset_width(std::string_view name) { return std::ceil(typeset_name(name).width); }

void name_item(std::string_view name, ImU32 colour) {
  ImGui::TextUnformatted("");  // It finds the row's baseline.
  draw_name(ImGui::GetItemRectMin(), name, colour);
  ImGui::SameLine(0, 0);
  ImGui::Dummy({typeset_width(name), ImGui::GetFontSize()});
}

}  // namespace fieldscope
