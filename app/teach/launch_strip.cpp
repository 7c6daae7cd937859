#include "app/teach/launch_strip.h"

#include <algorithm>
#include <string>
#include <vector>

#include "app/ui/widgets.h"
#include "core/files/lesson_file.h"

namespace fieldscope {
namespace {

constexpr double short_span_ms = 100, long_span_ms = 1000;
constexpr double frame_ms = 1000.0 / 60;
constexpr int ticks = 5;

// Those that end within `span_ms` of the last one's end, latest first, with times counted from the span's start.
std::vector<Launch> latest(const LaunchStats& stats, double span_ms) {
  std::vector<Launch> launches;
  double origin_ms = 0;
  for (size_t age = 1; age <= std::min<size_t>(stats.launches, stats.recent.size()); ++age) {
    const auto [start_ms, ms] = stats.recent[(stats.launches - age) % stats.recent.size()];
    if (age == 1) origin_ms = start_ms + ms - span_ms;
    if (start_ms + ms <= origin_ms) break;
    launches.push_back({start_ms - origin_ms, ms});
  }
  return launches;
}

double longest_of(const std::vector<Launch>& launches) {
  return launches.empty() ? 0 : std::ranges::max(launches, {}, &Launch::ms).ms;
}

void draw_bars(const std::vector<Launch>& launches, double span_ms) {
  const ImVec2 from = ImGui::GetCursorScreenPos();
  const ImVec2 size(full_width(), px(34));
  const float bottom = from.y + size.y;
  const auto x_at = [&](double ms) { return from.x + size.x * float(std::max(ms / span_ms, 0.0)); };
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(from, {from.x + size.x, bottom}, look().card);
  for (const auto& [start_ms, ms] : launches) {
    // A hairline is left between launches that touch.
    const float right = std::max(x_at(start_ms + ms) - px(1), x_at(start_ms) + 1);
    draw.AddRectFilled({x_at(start_ms), from.y + px(4)}, {right, bottom - px(4)},
                       ms > frame_ms ? look().warning : look().accent);
  }
  for (int tick = 0; tick <= ticks; ++tick) {
    const double ms = span_ms * tick / ticks;
    const std::string label = number_text(ms) + " ms";
    const float shift = ImGui::CalcTextSize(label.c_str()).x * (tick == 0 ? 0 : tick == ticks ? 1 : 0.5F);
    draw.AddLine({x_at(ms), bottom}, {x_at(ms), bottom + px(3)}, look().dim, px(1));
    draw.AddText({x_at(ms) - shift, bottom + px(4)}, look().dim, label.c_str());
  }
}

}  // namespace

float launch_strip_height(const Teaching& teaching) {
  const auto& [lesson, step] = teaching.place;
  return lesson && lesson->steps[step].launches ? px(88) : 0;
}

void draw_launch_strip(const LaunchStats& stats, const BackendInfo& backend, ImVec2 corner, ImVec2 size) {
  const bool are_long = longest_of(latest(stats, short_span_ms)) > short_span_ms / 2;
  const double span_ms = are_long ? long_span_ms : short_span_ms;
  const std::vector<Launch> launches = latest(stats, span_ms);

  begin_pane("launches", corner, size, {px(14), px(8)}, ImGuiWindowFlags_NoScrollbar);
  {
    const ScopedFont font(nullptr, Look::small_size);
    ImGui::Text("%zu launches, the longest %.1f ms", launches.size(), longest_of(launches));
    tooltip("The latest launches, as timed on the device. One that outlasts a frame at 60 Hz is amber.");
    const float name_width = ImGui::CalcTextSize(backend.device.c_str()).x;
    if (ImGui::GetItemRectSize().x + px(20) + name_width < full_width()) {
      align_right(name_width);
      ImGui::TextDisabled("%s", backend.device.c_str());
    }
    draw_bars(launches, span_ms);
  }
  ImGui::End();
}

}  // namespace fieldscope
