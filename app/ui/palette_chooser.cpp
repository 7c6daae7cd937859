#include "app/ui/palette_chooser.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "app/ui/internals.h"
#include "app/ui/widgets.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

constexpr float swatch_width = 88, swatch_height = 20, swatch_padding = 4, name_width = 70, longest_list = 520;
constexpr int swatch_columns = 3;

std::string title_of(const Palette& palette) {
  return char(std::toupper(palette.name[0])) + std::string(palette.name.substr(1));
}

std::span<const Light> swatch_of(const Palette& palette) {
  static const auto swatches = [] {
    std::vector<std::vector<Light>> all;
    for (const Palette& entry : palettes()) all.push_back(sample_palette(entry, 24));
    return all;
  }();
  return swatches[&palette - palettes().data()];
}

// If this returns true, fill the list and call ImGui::EndPopup.
bool begin_list(const std::string& name, std::span<const Light> colours) {
  if (ImGui::Button("##palette", {std::max(full_width(), 1.0F), 0})) ImGui::OpenPopup("palettes");
  const ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax(), padding = ImGui::GetStyle().FramePadding;
  const float arrow = to.x - px(12), name_left = arrow - px(name_width);
  draw_gradient(colours, {from.x + padding.y, from.y + padding.y}, {name_left - padding.x, to.y - padding.y});
  draw_cut_text({name_left, from.y + padding.y}, {arrow - px(6), to.y}, name, look().text);
  draw_list_arrow(*ImGui::GetWindowDrawList(), from, to);
  if (!ImGui::IsPopupOpen("palettes")) return false;
  const float below = ImGui::GetIO().DisplaySize.y - to.y, above = from.y;
  const bool goes_up = below < px(longest_list) * 0.55F && above > below;
  ImGui::SetNextWindowPos({to.x, goes_up ? from.y - px(4) : to.y + px(4)}, ImGuiCond_Always,
                          {1, goes_up ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({0, 0},
                                      {FLT_MAX, std::min(px(longest_list), (goes_up ? above : below) - px(12))});
  return ImGui::BeginPopup("palettes");
}

// Returns the one that is clicked. The list stays open, so that several can be tried.
const Palette* draw_palettes(const char* title, bool cyclic, std::string_view current) {
  if (title != nullptr) heading(title);
  const Palette* clicked = nullptr;
  int count = 0;
  for (const Palette& palette : palettes()) {
    if (palette.cyclic != cyclic) continue;
    if (count++ % swatch_columns != 0) ImGui::SameLine();
    const std::string name = title_of(palette) + (palette.colour_blind_safe ? " •" : "");
    if (named_swatch(name, swatch_of(palette), palette.name == current, px(swatch_width))) clicked = &palette;
    if (palette.perceptual) tooltip("Its lightness rises evenly, so equal steps in value look equal");
  }
  return clicked;
}

void end_list() {
  note("•  suits colour-blind eyes", look().dim);
  ImGui::EndPopup();
}

}  // namespace

bool named_swatch(const std::string& name, std::span<const Light> colours, bool is_chosen, float width) {
  const ScopedFont font(nullptr, Look::small_size);
  const float padding = px(swatch_padding), height = px(swatch_height);
  ImGui::PushID(colours.data());
  const bool is_clicked = ImGui::InvisibleButton("swatch", {width, height + ImGui::GetFontSize() + 2.5F * padding});
  ImGui::PopID();
  const ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered()) draw.AddRectFilled(from, to, look().line, px(5));
  if (is_chosen) draw.AddRect(from, to, look().accent, px(5), ImDrawFlags_None, 1.5F * look().scale);
  draw_gradient(colours, {from.x + padding, from.y + padding}, {to.x - padding, from.y + padding + height});
  draw_cut_text({from.x + padding, from.y + height + std::round(1.5F * padding)}, {to.x - padding, to.y}, name,
                is_chosen ? look().accent : look().text);
  return is_clicked;
}

void choose_palette(std::string& palette) {
  const Palette& current = find_palette(palette);
  if (!begin_list(title_of(current), swatch_of(current))) return;
  if (const Palette* clicked = draw_palettes(nullptr, false, current.name)) palette = clicked->name;
  end_list();
}

void choose_colours(FractalColouring& colouring, GradientLibrary& library) {
  const Palette& palette = find_palette(colouring.palette);
  const bool is_named = colouring.gradient.empty();
  const auto kept = std::ranges::find(library.entries(), colouring.gradient, &GradientLibrary::Entry::stops);
  const std::string name = is_named ? title_of(palette) : kept != library.entries().end() ? kept->name : "Custom";
  if (!(is_named ? begin_list(name, swatch_of(palette)) : begin_list(name, swatch_of(colouring)))) return;
  if (ImGui::IsWindowAppearing()) library.refresh();
  for (const bool cyclic : {true, false}) {
    const Palette* clicked =
        draw_palettes(cyclic ? "CYCLES" : "FROM LOW TO HIGH", cyclic, is_named ? palette.name : "");
    if (clicked == nullptr) continue;
    colouring.palette = clicked->name;
    colouring.gradient.clear();
  }
  if (!library.entries().empty()) heading("YOUR OWN");
  int count = 0;
  for (const GradientLibrary::Entry& entry : library.entries()) {
    if (count++ % swatch_columns != 0) ImGui::SameLine();
    if (named_swatch(entry.name, entry.swatch, entry.stops == colouring.gradient, px(swatch_width)))
      colouring.gradient = entry.stops;
  }
  end_list();
}

}  // namespace fieldscope
