#include "app/ui/analysis_input.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/ui/spectrum_text.h"
#include "app/ui/widgets.h"
#include "core/analysis/profile.h"
#include "core/scene/placement.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr double spectrum_octaves_a_notch = 0.25;
constexpr ImU32 rim_colour = IM_COL32(0, 0, 0, 130);

struct ScreenRectangle {
  ImVec2 from, to;

  ImVec2 nearest(ImVec2 at, float inset) const {
    return {std::max(from.x + inset, std::min(at.x, to.x - inset)),
            std::max(from.y + inset, std::min(at.y, to.y - inset))};
  }
};

// `to_screen` takes the profile's columns and rows to the window, where `region` shows them.
void handle_line(Profile& profile, const ProfileReport& report, const PixelMap& to_screen, ScreenRectangle region) {
  const double right = std::max(report.grid.width - 1, 1), bottom = std::max(report.grid.height - 1, 1);
  const PixelPoint first = report.start, last = report.place(double(report.values.size() - 1));
  ProfileLine line =
      profile.line.value_or(ProfileLine{first.x / right, first.y / bottom, last.x / right, last.y / bottom});
  const auto on_screen = [&](double x, double y) { return to_gui(to_screen({x * right, y * bottom})); };
  const auto share_at = [&, back = inverse(to_screen)](ImVec2 at) {
    return glm::clamp(back(from_gui(at)) / glm::dvec2(right, bottom), 0.0, 1.0);
  };
  const ImVec2 from = on_screen(line.x0, line.y0), to = on_screen(line.x1, line.y1);
  if (!std::isfinite(from.x + from.y + to.x + to.y)) return;

  ImDrawList& draw = *ImGui::GetBackgroundDrawList();
  draw.PushClipRect(region.from, region.to);
  draw.AddLine(from, to, ImGui::GetColorU32(rim_colour, 0.6F), px(3));
  draw.AddLine(from, to, look().accent, px(1));
  draw.PopClipRect();

  // An end that is out of view keeps its grip at the edge.
  const auto place = [&](ImVec2 at) { return region.nearest(at, px(grip_reach) / 2); };
  const PixelPoint pointer = share_at(ImGui::GetIO().MousePos);
  if (grip("line middle", place({(from.x + to.x) / 2, (from.y + to.y) / 2}), px(2.5F))) {
    const auto shift = [](double& one, double& other, double middle) {
      const double by = std::clamp(middle - (one + other) / 2, -std::min(one, other), 1 - std::max(one, other));
      one = std::clamp(one + by, 0.0, 1.0);
      other = std::clamp(other + by, 0.0, 1.0);
    };
    shift(line.x0, line.x1, pointer.x);
    shift(line.y0, line.y1, pointer.y);
    profile.line = line;
  }
  if (grip("line start", place(from), px(4))) profile.line = {pointer.x, pointer.y, line.x1, line.y1};
  if (grip("line end", place(to), px(4))) profile.line = {line.x0, line.y0, pointer.x, pointer.y};
}

// On a plate beside the pointer, within `region`.
void draw_reading(const std::string& text, ScreenRectangle region) {
  const ScopedFont font(nullptr, Look::small_size);
  const ImVec2 pointer = ImGui::GetIO().MousePos, words = ImGui::CalcTextSize(text.c_str()), padding(px(8), px(5));
  const ImVec2 size(words.x + 2 * padding.x, words.y + 2 * padding.y);
  const auto beside = [](float at, float length, float end) {
    return std::round(at + px(18) + length <= end ? at + px(18) : at - px(10) - length);
  };
  const ImVec2 from(beside(pointer.x, size.x, region.to.x), beside(pointer.y, size.y, region.to.y));
  ImDrawList& draw = *ImGui::GetForegroundDrawList();
  draw.AddRectFilled(from, {from.x + size.x, from.y + size.y}, ImGui::GetColorU32(look().panel, 0.92F), px(5));
  draw.AddText({from.x + padding.x, from.y + padding.y}, look().text, text.c_str());
}

}  // namespace

void AnalysisInput::handle(Workspace& workspace, const AnalysisStatus& status, ImVec2 corner, ImVec2 size) {
  keep_image_fitted(workspace);
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 density = io.DisplayFramebufferScale;
  Spectrum& spectrum = workspace.scene.spectrum;
  ScreenRectangle region{corner, {corner.x + size.x, corner.y + size.y}};
  workspace.spectrum_pointer.reset();
  if (spectrum.transforms > 0) {
    if (!spectrum.alone) region.from.x += float(workspace.picture.width) / density.x;
    const bool is_in_region =
        ImGui::IsMouseHoveringRect(region.from, region.to, false) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (is_in_region && !spectrum.alone && io.MouseWheel != 0) {
      spectrum.zoom =
          std::clamp(spectrum.zoom * std::exp2(io.MouseWheel * spectrum_octaves_a_notch), 1.0, Spectrum::max_zoom);
    }
    // A notice or a grip may lie over it.
    const bool is_pointed = is_in_region && (spectrum.alone ? workspace.pointer.has_value()
                                                            : !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow));
    if (is_pointed) workspace.spectrum_pointer = (from_gui(io.MousePos) - from_gui(corner)) * pixel_density();
    if (is_pointed && status.scale && status.probed)
      draw_reading(reading_text(*status.scale, *status.probed, spectrum.transforms), region);
  }
  if (!workspace.scene.profile.shown || !status.profile) return;
  const PixelMap& map = status.to_picture;
  const glm::dmat2 to_units = scaling(1.0 / pixel_density());
  const PixelMap to_screen{to_units * map.linear, to_units * map.shift + from_gui(corner)};
  if (status.scale) {
    const auto on_screen = [&](int x, int y) { return to_gui(to_units * glm::dvec2(x, y) + from_gui(corner)); };
    const auto [x, y, width, height] = status.area;
    region = {on_screen(x, y), on_screen(x + width, y + height)};
  }
  handle_line(workspace.scene.profile, *status.profile, to_screen, region);
}

void AnalysisInput::keep_image_fitted(Workspace& workspace) {
  Scene& scene = workspace.scene;
  if (image_on_top(scene) == nullptr || (scene.view != fitted_ && scene.view != home_view(scene))) return;
  fitted_ = scene.view = home_view(scene, workspace.picture);
}

}  // namespace fieldscope
