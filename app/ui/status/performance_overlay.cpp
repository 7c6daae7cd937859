#include "app/ui/status/performance_overlay.h"

#include <format>

#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

void line(const char* label, const std::string& value, const char* help) {
  if (value.empty()) return;
  ImGui::TextDisabled("%s", label);
  tooltip(help);
  ImGui::SameLine(px(112));
  ImGui::TextWrapped("%s", value.c_str());
}

}  // namespace

void draw_performance_overlay(const Readout& readout, ImVec2 lower_left, float most_height) {
  std::string type, activity;
  std::optional<std::uint64_t> undecided;
  for (const LayerStatus& layer : readout.render.layers) {
    if (!layer.number_type.empty()) type = layer.number_type;
    if (!layer.activity.empty()) activity = layer.activity;
    if (layer.undecided_pixels) undecided = undecided.value_or(0) + *layer.undecided_pixels;
  }
  begin_floating_pane("performance", lower_left, {0, 1}, px(320), most_height);
  {
    const ScopedFont font(nullptr, Look::small_size);
    line("Device", readout.backend.device, "What computes the picture");
    line("No GPU", readout.cpu_reason, "Why the CPU draws");
    line("Numbers", type, "The number type, which follows the zoom");
    line("Present", readout.present + (readout.copy_reason.empty() ? "" : ": " + readout.copy_reason),
         "With interop the GPU paints straight into OpenGL's memory. A copy goes through the host's.");
    line("Frame", std::format("{:.1f} ms", readout.frame_ms), "The last frame's time, up to the swap");
    line("Longest launch", std::format("{:.1f} ms", readout.launches.longest_ms), "Since the window opened");
    line("Stage", activity.empty() ? "finished" : activity, "What is being computed");
    line("Undecided", undecided ? grouped(*undecided) + " pixels" : "",
         "Pixels not proved to be either on or off a plot. Even a line has some, where it passes through their "
         "corners.");
  }
  ImGui::End();
}

}  // namespace fieldscope
