#include "app/ui/profile_plot.h"

#include <algorithm>
#include <cmath>

#include "app/ui/widgets.h"
#include "core/analysis/profile.h"
#include "core/overlay/ticks.h"

namespace fieldscope {
namespace {

constexpr float strip_height = 170, largest_share = 0.4F;
constexpr float left_margin = 70, right_margin = 18, top_margin = 34, bottom_margin = 24;

std::string summary_of(const ProfileReport& profile) {
  if (!profile.highest) return "No peaks";
  std::string text = grouped(profile.peaks.size()) + (profile.peaks.size() == 1 ? " peak" : " peaks");
  if (profile.spacing) {
    text += ", " + number_text(*profile.spacing, 4) + (profile.transforms == 1 ? " bins apart" : " pixels apart");
  }
  if (const auto period = profile.period()) text += " (a period of " + number_text(*period, 4) + " pixels)";
  const PixelPoint place = profile.place(*profile.highest);
  return text + ".  Highest " + number_text(profile.smoothed[*profile.highest], 6) + " at column " +
         number_text(std::round(place.x)) + ", row " + number_text(std::round(place.y));
}

// A spectrum is plotted on the log scale of its picture.
class Chart {
 public:
  Chart(const ProfileReport& profile, double decades, ImVec2 from, ImVec2 to)
      : profile_(profile), is_log_(profile.transforms > 0), from_(from), to_(to) {
    for (const double value : profile.values) {
      if (!std::isfinite(height_of(value))) continue;
      low_ = std::min(low_, height_of(value));
      high_ = std::max(high_, height_of(value));
    }
    if (low_ > high_) low_ = high_ = 0;
    if (is_log_) low_ = std::max(low_, high_ - decades);
    const double margin = low_ < high_ ? high_ / 32 - low_ / 32 : std::max(1.0, std::abs(low_) / 2);
    low_ -= margin;
    high_ += margin;
  }

  void draw_axes() const {
    const double tall = to_.y - from_.y, wide = to_.x - from_.x;
    const Ticks rows = make_ticks(Decimal::from_double(low_ / 2 + high_ / 2),
                                  std::log10(high_ / 2 - low_ / 2) - std::log10(tall / 2), px(22), tall / 2);
    for (const Ticks::Label& label : rows.labels) {
      const float y = std::round((from_.y + to_.y) / 2 - float(label.place));
      draw_.AddRectFilled({from_.x, y}, {to_.x, y + 1}, look().line);
      text(label.text, {from_.x - px(6), y}, {1, 0.5F});
    }
    const std::string scale = is_log_ ? "log10" : "";
    text(rows.legend.empty() ? scale : scale + " " + rows.legend, {to_.x, from_.y - px(8)}, {1, 1});

    const double length = last() * std::hypot(profile_.step.x, profile_.step.y);
    if (length == 0) return;
    // Along a row the ticks are columns; along any other line, the distance from its start.
    const double start = profile_.step.y == 0 && profile_.step.x > 0 ? profile_.start.x : 0;
    for (const Ticks::Label& label :
         make_ticks(Decimal::from_double(start + length / 2), std::log10(length / wide), px(70), wide / 2 + 0.01)
             .labels) {
      const float x = std::round((from_.x + to_.x) / 2 + float(label.place));
      draw_.AddRectFilled({x, from_.y}, {x + 1, to_.y}, look().line);
      text(label.text, {x, to_.y + px(4)}, {0.5F, 0});
    }
  }

  // Samples that share a column of pixels are drawn as their two extremes.
  void draw_curve(const std::vector<double>& values, ImU32 colour) const {
    const size_t group = std::max<size_t>(1, values.size() / size_t(to_.x - from_.x));
    for (size_t first = 0; first < values.size(); first += group) {
      const auto run = std::span(values).subspan(first, std::min(group, values.size() - first));
      if (std::ranges::any_of(run, [](double value) { return std::isnan(value); })) {
        draw_.PathStroke(colour, px(1.5F));
        continue;
      }
      const auto [least, most] = std::ranges::minmax_element(run);
      for (const auto sample : {std::min(least, most), std::max(least, most)}) {
        draw_.PathLineToMergeDuplicate(point(int(first + (sample - run.begin())), *sample));
      }
    }
    draw_.PathStroke(colour, px(1.5F));
  }

  void draw_peaks() const {
    for (const int peak : profile_.peaks) {
      const ImVec2 at = point(peak, profile_.smoothed[peak]);
      draw_.AddCircleFilled(at, px(2.5F), look().warning, 8);
      if (peak == profile_.highest) draw_.AddCircle(at, px(5.5F), look().warning, 0, px(1.5F));
    }
  }

 private:
  double height_of(double value) const { return is_log_ ? std::log10(value) : value; }
  int last() const { return static_cast<int>(profile_.values.size()) - 1; }

  ImVec2 point(int index, double value) const {
    const double share = std::clamp((height_of(value) / 2 - low_ / 2) / (high_ / 2 - low_ / 2), 0.0, 1.0);
    return {std::lerp(from_.x, to_.x, float(index) / float(std::max(last(), 1))),
            std::lerp(to_.y, from_.y, float(share))};
  }

  void text(const std::string& words, ImVec2 at, ImVec2 pivot) const {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    draw_.AddText({std::round(at.x - pivot.x * size.x), std::round(at.y - pivot.y * size.y)}, look().dim,
                  words.c_str());
  }

  const ProfileReport& profile_;
  bool is_log_;
  ImVec2 from_, to_;
  double low_ = infinity<double>(), high_ = -infinity<double>();
  ImDrawList& draw_ = *ImGui::GetWindowDrawList();
};

}  // namespace

float profile_plot_height(const Scene& scene) {
  return scene.profile.shown ? std::round(std::min(px(strip_height), ImGui::GetIO().DisplaySize.y * largest_share)) : 0;
}

void draw_profile_plot(const AnalysisStatus& status, ImVec2 corner, ImVec2 size) {
  begin_pane("profile", corner, size, {px(left_margin), px(9)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::GetWindowDrawList()->PushClipRect(corner, {corner.x + size.x, corner.y + size.y});
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + px(1)}, look().line);
  const ImVec2 from(corner.x + px(left_margin), corner.y + px(top_margin));
  const ImVec2 to(corner.x + size.x - px(right_margin), corner.y + size.y - px(bottom_margin));
  if (status.profile && to.x > from.x + 1 && to.y > from.y + 1) {
    const ScopedFont font(nullptr, Look::small_size);
    const ProfileReport& profile = *status.profile;
    ImGui::TextUnformatted(summary_of(profile).c_str());
    const Chart chart(profile, status.decades, from, to);
    chart.draw_axes();
    chart.draw_curve(profile.values, ImGui::GetColorU32(look().dim, 0.45F));
    chart.draw_curve(profile.smoothed, look().accent);
    chart.draw_peaks();
  }
  ImGui::GetWindowDrawList()->PopClipRect();
  ImGui::End();
}

}  // namespace fieldscope
