#include "app/ui/profile_plot.h"

#include <algorithm>
#include <cmath>

#include "app/ui/spectrum_text.h"
#include "app/ui/widgets.h"
#include "core/analysis/profile.h"
#include "core/overlay/ticks.h"

namespace fieldscope {
namespace {

constexpr float strip_height = 170, largest_share = 0.4F;
constexpr float left_margin = 70, right_margin = 18, top_margin = 30, bottom_margin = 38;

// From a spectrum's zero frequency, to the right and upward.
glm::dvec2 bins_from_zero(const ProfileReport& profile, double sample) {
  const PixelPoint zero(std::floor(profile.grid.width / 2.0), std::floor(profile.grid.height / 2.0));
  return flip_y * (profile.place(sample) - zero);
}

std::string spacing_of(const ProfileReport& profile, const std::optional<SpectrumScale>& scale) {
  if (!scale) return number_text(*profile.spacing, 4) + " pixels apart";
  const double log10_gap = log10_length(*scale, profile.step * *profile.spacing / length_of(profile.step));
  return scaled_text(1, log10_gap) + " " + scale->unit + " apart" +
         (profile.period() ? " (a period of " + scaled_text(1, -log10_gap) + " " + scale->length_unit + ")" : "");
}

std::string summary_of(const ProfileReport& profile, const std::optional<SpectrumScale>& scale) {
  if (!profile.highest) return "No peaks";
  std::string text = grouped(profile.peaks.size()) + (profile.peaks.size() == 1 ? " peak" : " peaks");
  if (profile.spacing) text += ", " + spacing_of(profile, scale);
  text += ".  Highest " + number_text(profile.smoothed[*profile.highest], 6) + " at ";
  if (scale) return text + place_text(*scale, bins_from_zero(profile, *profile.highest));
  const PixelPoint place = profile.place(*profile.highest);
  return text + "column " + number_text(std::round(place.x)) + ", row " + number_text(std::round(place.y));
}

// What runs along the foot of the chart.
struct Ruler {
  double first, last;  // In units of 10^log10_unit.
  double log10_unit;
  std::string name;
};

// A row or a column shows its own coordinate, and any other line the distance along it.
Ruler ruler_of(const ProfileReport& profile, const std::optional<SpectrumScale>& scale) {
  const auto steps = double(profile.values.size() - 1);
  if (!scale) {
    const bool is_row = profile.step.y == 0 && profile.step.x > 0;
    const double start = is_row ? profile.start.x : 0;
    return {start, start + steps * length_of(profile.step), 0, is_row ? "column" : "pixels along the line"};
  }
  const glm::dvec2 first = bins_from_zero(profile, 0), last = bins_from_zero(profile, steps);
  if (profile.step.y == 0) return {first.x, last.x, scale->log10_bin.x, scale->unit};
  if (profile.step.x == 0) return {first.y, last.y, scale->log10_bin.y, scale->unit};
  // From where it comes nearest to the zero frequency.
  const glm::dvec2 bin(1, std::pow(10, scale->log10_bin.y - scale->log10_bin.x)), way = bin * (last - first);
  const auto along = [&](glm::dvec2 bins) { return glm::dot(bin * bins, way) / length_of(way); };
  return {along(first), along(last), scale->log10_bin.x, scale->unit + " along the line"};
}

// A spectrum is plotted in the units of its axes and its colour bar.
class Chart {
 public:
  Chart(const AnalysisStatus& status, ImVec2 from, ImVec2 to)
      : profile_(*status.profile), scale_(status.scale), from_(from), to_(to) {
    for (const double value : profile_.values) {
      if (!std::isfinite(height_of(value))) continue;
      low_ = std::min(low_, height_of(value));
      high_ = std::max(high_, height_of(value));
    }
    if (low_ > high_) low_ = high_ = 0;
    if (scale_) low_ = std::max(low_, high_ - status.decades);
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
    const Ruler ruler = ruler_of(profile_, scale_);
    const std::string height = scale_ ? "↑ log10 of " + scale_->quantity + " over peak " : "";
    text(height + rows.legend, {from_.x, to_.y + px(19)}, {0, 0});
    if (ruler.first == ruler.last) return;

    const Decimal middle = Decimal::parse(scaled_text(ruler.first / 2 + ruler.last / 2, ruler.log10_unit, 15));
    const double log10_pixel = std::log10(std::abs(ruler.last - ruler.first) / wide) + ruler.log10_unit;
    const Ticks columns = make_ticks(middle, log10_pixel, px(70), wide / 2 + 0.01);
    for (const Ticks::Label& label : columns.labels) {
      const float x = std::round((from_.x + to_.x) / 2 + float(ruler.first < ruler.last ? label.place : -label.place));
      draw_.AddRectFilled({x, from_.y}, {x + 1, to_.y}, look().line);
      text(label.text, {x, to_.y + px(4)}, {0.5F, 0});
    }
    text(ruler.name + (columns.legend.empty() ? "" : " = " + columns.legend) + " →", {to_.x, to_.y + px(19)}, {1, 0});
  }

  // Samples that share a column of pixels are drawn as their two extremes.
  void draw_curve(const std::vector<double>& values, ImU32 colour) const {
    const size_t group = std::max<size_t>(1, values.size() / size_t(to_.x - from_.x));
    for (size_t first = 0; first < values.size(); first += group) {
      const auto run = std::span(values).subspan(first, std::min(group, values.size() - first));
      if (std::ranges::any_of(run, [](double value) { return std::isnan(value); })) {
        draw_.PathStroke(colour, ImDrawFlags_None, px(1.5F));
        continue;
      }
      const auto [least, most] = std::ranges::minmax_element(run);
      for (const auto sample : {std::min(least, most), std::max(least, most)}) {
        draw_.PathLineToMergeDuplicate(point(int(first + (sample - run.begin())), *sample));
      }
    }
    draw_.PathStroke(colour, ImDrawFlags_None, px(1.5F));
  }

  void draw_peaks() const {
    for (const int peak : profile_.peaks) {
      const ImVec2 at = point(peak, profile_.smoothed[peak]);
      draw_.AddCircleFilled(at, px(2.5F), look().warning, 8);
      if (peak == profile_.highest) draw_.AddCircle(at, px(5.5F), look().warning, 0, px(1.5F));
    }
  }

 private:
  double height_of(double value) const { return scale_ ? std::log10(value / scale_->peak) : value; }
  int last() const { return static_cast<int>(profile_.values.size()) - 1; }

  ImVec2 point(int index, double value) const {
    const double share = std::fmin(std::fmax((height_of(value) / 2 - low_ / 2) / (high_ / 2 - low_ / 2), 0), 1);
    return {std::lerp(from_.x, to_.x, float(index) / float(std::max(last(), 1))),
            std::lerp(to_.y, from_.y, float(share))};
  }

  void text(const std::string& words, ImVec2 at, ImVec2 pivot) const {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    draw_.AddText({std::round(at.x - pivot.x * size.x), std::round(at.y - pivot.y * size.y)}, look().dim,
                  words.c_str());
  }

  const ProfileReport& profile_;
  const std::optional<SpectrumScale>& scale_;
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
    ImGui::TextUnformatted(summary_of(profile, status.scale).c_str());
    const Chart chart(status, from, to);
    chart.draw_axes();
    chart.draw_curve(profile.values, ImGui::GetColorU32(look().dim, 0.45F));
    chart.draw_curve(profile.smoothed, look().accent);
    chart.draw_peaks();
  }
  ImGui::GetWindowDrawList()->PopClipRect();
  ImGui::End();
}

}  // namespace fieldscope
