#include "app/ui/look.h"

#include <imgui_internal.h>

#include <cmath>

#include "core/base/embedded_file.h"
#include "core/overlay/glyphs.h"

namespace fieldscope {
namespace {

constexpr ImU32 rgb(u32 hex) { return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, 255); }

// The last resort of each font, which Dear ImGui asks for any character that the others lack.
bool load_system_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*unused*/,
                       ImWchar character, ImFontGlyph* glyph, float* advance) {
  if (character < ' ') return false;
  const float density = baked->RasterizerDensity;
  const std::optional<GlyphMask> mask = look().glyphs->draw(character, baked->Size * density / Look::ems_a_line);
  if (!mask) return false;
  (glyph != nullptr ? glyph->AdvanceX : *advance) = float(mask->advance) / density;
  if (glyph == nullptr || mask->coverage.empty()) return true;

  const auto [x, y, width, height] = mask->box;
  glyph->PackId = ImFontAtlasPackAddRect(atlas, width, height);
  if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
  glyph->Visible = 1;
  glyph->X0 = float(x) / density;
  glyph->X1 = float(x + width) / density;
  glyph->Y0 = std::round(baked->Ascent) + float(y) / density;
  glyph->Y1 = glyph->Y0 + float(height) / density;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                     mask->coverage.data(), ImTextureFormat_Alpha8, width);
  return true;
}

ImFontLoader system_font_loader() {
  ImFontLoader loader;
  loader.Name = "system";
  loader.FontBakedLoadGlyph = load_system_glyph;
  return loader;
}

ImFont* add_font(const char* file) {
  ImFont* font = nullptr;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  static constexpr ImWchar like_an_n[] = {u'π', u'π', 0};  // In Ubuntu.
  config.GlyphExcludeRanges = like_an_n;
  for (const char* name : {file, "DejaVuSans.ttf"}) {
    const std::string_view bytes = find_embedded(embedded_fonts(), name);
    font = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), int(bytes.size()), 0, &config);
    config.MergeMode = true;
    config.GlyphExcludeRanges = nullptr;
  }
  static const ImFontLoader system_fonts = system_font_loader();
  config.FontLoader = &system_fonts;
  ImGui::GetIO().Fonts->AddFont(&config);
  return font;
}

void set_measures(ImGuiStyle& style) {
  style.FontSizeBase = Look::text_size;
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.FrameRounding = 4;
  style.ChildRounding = style.PopupRounding = style.WindowRounding = 6;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.ScrollbarSize = 10;
  style.WindowMinSize = {2, 2};
}

void set_colours(ImGuiStyle& style, const Look& look) {
  const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImColor(colour);
  };
  set(look.panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(look.card, {ImGuiCol_PopupBg});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  set(look.well, {ImGuiCol_FrameBg});
  set(look.line, {ImGuiCol_Separator, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive,
                  ImGuiCol_FrameBgHovered, ImGuiCol_HeaderActive});
  set(look.hover, {ImGuiCol_Border, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
  set(look.text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(look.dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(look.accent, {ImGuiCol_CheckMark, ImGuiCol_NavCursor, ImGuiCol_TextSelectedBg});
  style.Colors[ImGuiCol_TextSelectedBg].w = 0.35F;
}

}  // namespace

void Look::install() {
  glyphs = std::make_shared<Glyphs>();
  ImGui::GetIO().UserData = this;
  add_font("Ubuntu-R.ttf");  // The first is the default.
  medium = add_font("Ubuntu-M.ttf");
  mono = add_font("UbuntuMono-R.ttf");
  italic = add_font("Ubuntu-RI.ttf");
  bold = add_font("Ubuntu-B.ttf");
  bold_italic = add_font("Ubuntu-BI.ttf");
}

void Look::apply(Theme new_theme, float new_scale) {
  if (new_theme == theme && new_scale == scale) return;
  theme = new_theme;
  scale = new_scale;
  const auto pick = [&](u32 dark, u32 light) { return rgb(theme == Theme::dark ? dark : light); };
  panel = pick(0x181a20, 0xeff0f3);
  card = pick(0x22252d, 0xffffff);
  well = pick(0x15171c, 0xeff0f3);
  line = pick(0x31353f, 0xdfe2e7);
  hover = pick(0x414653, 0xccd0d8);
  text = pick(0xe4e7ee, 0x20242c);
  dim = pick(0x9ca3b2, 0x5d6573);
  accent = pick(0x62a4f5, 0x2569c9);
  on_accent = pick(0x0c1422, 0xffffff);
  error = pick(0xff8080, 0xc62f35);
  warning = pick(0xf0bb5c, 0x94600a);

  ImGuiStyle& style = ImGui::GetStyle() = {};
  set_measures(style);
  set_colours(style, *this);
  style.ScaleAllSizes(scale);
  style.FontScaleDpi = scale;
}

const Look& look() { return *static_cast<const Look*>(ImGui::GetIO().UserData); }

float px(float length) { return std::round(length * look().scale); }

}  // namespace fieldscope
