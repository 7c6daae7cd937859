#include "app/ui/look.h"

#include <cmath>

#include "core/base/embedded_file.h"

namespace fieldscope {
namespace {

constexpr ImU32 rgb(u32 hex) { return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, 255); }

ImFont* add_font(const char* file) {
  ImFont* font = nullptr;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  for (const char* name : {file, "DejaVuSans.ttf"}) {
    const std::string_view bytes = find_embedded(embedded_fonts(), name);
    font = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), int(bytes.size()), 0, &config);
    config.MergeMode = true;
  }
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
  set(look.panel, {ImGuiCol_WindowBg});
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
  add_font("Ubuntu-R.ttf");  // The first is the default.
  medium = add_font("Ubuntu-M.ttf");
  mono = add_font("UbuntuMono-R.ttf");
  ImGui::GetIO().UserData = this;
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
