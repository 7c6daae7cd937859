#include "core/analysis/profile.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/analysis/kernels.h"
#include "core/analysis/spectral_line.h"

namespace fieldscope {
namespace {

// A peak must stand this share of the values' range above the valleys on both sides.
constexpr double least_prominence = 0.1;
// And this share of their size, so that rounding is not taken for peaks.
constexpr double transform_rounding = 1e-5, value_rounding = 1e-12;

// Undefined values stay so, and count for nothing in their neighbours.
std::vector<double> smoothed(const std::vector<double>& values, double deviation) {
  const auto reach = static_cast<int>(std::lround(4 * deviation)), count = static_cast<int>(values.size());
  std::vector<double> weights(reach + 1), result = values;
  if (reach == 0) return result;
  for (int away = 0; away <= reach; ++away) weights[away] = std::exp(-0.5 * std::pow(away / deviation, 2));
  for (int index = 0; index < count; ++index) {
    double sum = 0, total = 0;
    for (int other = std::max(index - reach, 0); other <= std::min(index + reach, count - 1); ++other) {
      if (std::isnan(values[other])) continue;
      sum += weights[std::abs(other - index)] * (values[other] - values[index]);
      total += weights[std::abs(other - index)];
    }
    result[index] += sum / total;
  }
  return result;
}

double prominence_needed(const std::vector<double>& values, bool is_spectrum) {
  double least = infinity<double>(), most = -least, second = most;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    least = std::min(least, value);
    second = std::max(second, std::min(most, value));
    most = std::max(most, value);
  }
  // The zero frequency would dwarf every other.
  const double range = (is_spectrum ? second : most) - least;
  return std::max(least_prominence * range,
                  std::max(most, -least) * (is_spectrum ? transform_rounding : value_rounding));
}

struct Summit {
  int first, last;  // Of its flat top.
};

// Walks once, turning round whenever the values have come `prominence` back from the last extreme.
std::vector<Summit> find_summits(const std::vector<double>& values, double prominence) {
  std::vector<Summit> summits;
  std::optional<Summit> top;
  double valley = infinity<double>();
  for (int index = 0; index < std::ssize(values); ++index) {
    const double value = values[index];
    if (!top) {
      valley = std::min(valley, value);
      if (value - valley > prominence) top = {index, index};
    } else if (value > values[top->first]) {
      top = {index, index};
    } else if (value == values[top->first] && index == top->last + 1) {
      top->last = index;
    } else if (values[top->first] - value > prominence) {
      summits.push_back(*std::exchange(top, std::nullopt));
      valley = value;
    }
  }
  return summits;
}

// Between samples: the middle of a flat top, or else the vertex of a parabola.
double exact_place(const std::vector<double>& values, Summit summit) {
  const double rise = values[summit.first] - values[summit.first - 1];
  const double fall = values[summit.last] - values[summit.last + 1];
  const double shift = summit.first == summit.last && rise + fall > 0 ? (rise - fall) / (rise + fall) / 2 : 0;
  return (summit.first + summit.last) / 2.0 + shift;
}

// The mean of the gaps near the median, so that a missing or stray peak does not count.
double usual_gap(std::vector<double> gaps) {
  std::ranges::sort(gaps);
  const double median = gaps[(gaps.size() - 1) / 2];
  double sum = 0, count = 0;
  for (const double gap : gaps) {
    if (std::abs(gap - median) > std::max(median / 4, 1.0)) continue;
    sum += gap;
    ++count;
  }
  return sum / count;
}

// Whether the lobes among and around the peaks are broader than those of noise, which a taper widens.
bool has_broad_lobes(const ProfileReport& report) {
  const double least_width = report.taper == Taper::none ? 5 : 8;
  constexpr int margin = 24;  // A few lobes may be broad by chance.
  const std::vector<double>& values = report.smoothed;
  const int first = std::max(report.peaks.front() - margin, 1);
  const int end = std::min(report.peaks.back() + margin, int(values.size()) - 1);
  int lobes = 0;
  for (int at = first; at < end; ++at) lobes += int(values[at] > values[at - 1] && values[at] >= values[at + 1]);
  return end - first >= least_width * lobes;
}

// Between neighbouring summits, but for the lesser ones that three or more slits put between their fringes.
std::vector<double> principal_gaps(const std::vector<double>& values, const std::vector<Summit>& summits) {
  constexpr int reach = 4;
  std::vector<double> gaps;
  std::optional<double> before;
  for (int index = 0; index < std::ssize(summits); ++index) {
    const auto is_dwarfed = [&](int direction) {
      for (int at = index; at >= 0 && at < std::ssize(summits) && std::abs(at - index) <= reach; at += direction) {
        if (values[summits[at].first] > 2 * values[summits[index].first]) return true;
      }
      return false;
    };
    if (is_dwarfed(-1) && is_dwarfed(1)) continue;
    const double place = exact_place(values, summits[index]);
    if (before) gaps.push_back(place - *before);
    before = place;
  }
  return gaps;
}

// A photograph's own low frequencies have peaks as high as those of any stripes in it, so where there is a spectral
// line, that gives the spacing. Fringes, as of two slits, are too broad to be lines, and keep their own.
void find_period(ProfileReport& report, const std::vector<double>& gaps) {
  constexpr double evenness = 0.2, most_gaps = 0.85;
  constexpr size_t many_gaps = 24;  // More than are ever even by chance.
  const double usual = gaps.empty() ? 0 : usual_gap(gaps);
  const auto even = std::ranges::count_if(gaps, [&](double gap) { return std::abs(gap - usual) <= evenness * usual; });
  const bool is_even = double(even) >= most_gaps * double(gaps.size());
  const bool has_fringes = gaps.size() >= 2 && (has_broad_lobes(report) || (is_even && gaps.size() >= many_gaps));
  if (has_fringes) report.spacing = usual * std::hypot(report.step.x, report.step.y);
  const std::optional<SpectralLine> line = fundamental_line(report);
  report.is_periodic = has_fringes || line;
  if (!line) return;
  const bool is_a_later_fringe = has_fringes && is_even && line->bins_from_zero > 1.5 * *report.spacing &&
                                 std::ranges::binary_search(report.peaks, line->sample);
  if (!is_a_later_fringe) report.spacing = line->bins_from_zero;
}

// The default is the row of the zero frequency, as far as a zoomed spectrum shows it.
std::pair<PixelPoint, PixelPoint> ends_of(const Profile& profile, const Spectrum& spectrum, Size grid) {
  const double right = grid.width - 1, bottom = grid.height - 1;
  if (const auto& line = profile.line) {
    const auto along = [](double share, double length) { return std::clamp(share, 0.0, 1.0) * length; };
    return {{along(line->x0, right), along(line->y0, bottom)}, {along(line->x1, right), along(line->y1, bottom)}};
  }
  const double column = std::floor(grid.width / 2.0), row = std::floor(grid.height / 2.0);
  const double reach = spectrum.transforms > 0 ? std::floor(column / spectrum.zoom) : column;
  return {{column - reach, row}, {std::min(column + reach, right), row}};
}

}  // namespace

std::optional<double> ProfileReport::period() const {
  if (transforms != 1 || !is_periodic) return {};
  return std::hypot(step.x, step.y) / (*spacing * std::hypot(step.x / grid.width, step.y / grid.height));
}

void find_peaks(ProfileReport& report, double smoothing) {
  const std::vector<double>& values = report.smoothed = smoothed(report.values, smoothing);
  const std::vector<Summit> summits = find_summits(values, prominence_needed(values, report.transforms > 0));
  std::vector<double> gaps;
  for (size_t index = 0; index < summits.size(); ++index) {
    const int peak = report.peaks.emplace_back((summits[index].first + summits[index].last) / 2);
    if (!report.highest || values[peak] > values[*report.highest]) report.highest = peak;
    if (index > 0) gaps.push_back(exact_place(values, summits[index]) - exact_place(values, summits[index - 1]));
  }
  if (!gaps.empty()) report.spacing = usual_gap(gaps) * std::hypot(report.step.x, report.step.y);
  if (report.transforms == 1) find_period(report, principal_gaps(values, summits));
}

ProfileReport measure_profile(Backend& backend, Buffer<double>& scratch, const ValueGrid& grid, const Profile& profile,
                              const Spectrum& spectrum) {
  const Size size{grid.width, grid.height};
  const auto [from, to] = ends_of(profile, spectrum, size);
  const auto steps = static_cast<int>(std::lround(std::hypot(to.x - from.x, to.y - from.y)));
  const PixelPoint step = (to - from) / double(std::max(steps, 1));
  scratch.resize(size_t(size.width) + size.height);  // Room for any line, so that a drag never allocates.
  run_analysis(backend, SampleLine{grid, from.x, from.y, step.x, step.y, steps + 1, scratch.data()});
  ProfileReport report{size, spectrum.transforms, from, step, scratch.read(steps + 1)};
  report.taper = spectrum.taper;
  find_peaks(report, profile.smoothing);
  // Peaks are found first, since faint fringes would fall below a tenth of the squares' range.
  if (spectrum.transforms > 0 && spectrum.intensity) {
    for (double& value : report.values) value *= value;
    report.smoothed = smoothed(report.values, profile.smoothing);
  }
  return report;
}

std::string profile_csv(const ProfileReport& report) {
  std::string text = "distance,col,row,value,smoothed,peak\n";
  for (int index = 0; index < std::ssize(report.values); ++index) {
    const PixelPoint place = report.place(index);
    text += std::format("{},{},{},{},{},{:d}\n", index * std::hypot(report.step.x, report.step.y), place.x, place.y,
                        report.values[index], report.smoothed[index], std::ranges::binary_search(report.peaks, index));
  }
  return text;
}

}  // namespace fieldscope
