#include "core/escape/survey.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/escape/pixel/shading.h"
#include "core/scene/scene.h"

namespace fieldscope {

namespace {

// The fit leaves out the extremes, which a few samples decide and which would make it jitter.
constexpr double lowest_rank = 0.005, highest_rank = 0.98;
constexpr double share_unnoticed = 0.001;

// Places only the wanted ranks, by halving; sorting everything would take several times as long.
void select_ranks(std::vector<double>& values, size_t begin, size_t end, std::span<const size_t> ranks) {
  if (ranks.empty() || begin >= end) return;
  const size_t half = ranks.size() / 2;
  const size_t pivot = std::clamp(ranks[half], begin, end - 1);
  std::nth_element(&values[begin], &values[pivot], values.data() + end);
  select_ranks(values, begin, pivot, ranks.first(half));
  select_ranks(values, pivot + 1, end, ranks.subspan(half + 1));
}

template <size_t count>
std::array<double, count> evenly_ranked(std::vector<double> values) {
  std::array<size_t, count> ranks{};
  for (size_t at = 0; at < count; ++at) {
    ranks[at] = std::lround(std::lerp(lowest_rank, highest_rank, double(at) / (count - 1)) * double(values.size() - 1));
  }
  select_ranks(values, 0, values.size(), ranks);
  std::array<double, count> found{};
  std::ranges::transform(ranks, found.begin(), [&](size_t rank) { return values[rank]; });
  return found;
}

double undecided_share_of(std::span<const EscapeSample> samples) {
  const auto is_undecided = [](const EscapeSample& sample) { return sample.fate == Fate::undecided; };
  return double(std::ranges::count_if(samples, is_undecided)) / double(samples.size());
}

// Sets the fit's slope and crowding, from the rise to the right of and below some of the samples.
void measure_slopes(ColourFit& fit, std::span<const EscapeSample> samples, size_t width, double height) {
  constexpr size_t measured_one_in = 3;
  // Space is open where the count rises by less than about 2^5.5 in the picture's height.
  constexpr float log2_steepest_open = 7, log2_least_closed = 4, log2_flat = -4;
  // The shares of open space between which a picture turns from dense to sparse.
  constexpr double open_if_dense = 0.15, open_if_sparse = 0.5;
  const auto log2_height = float(std::log2(height));
  double measured = 0, sum = 0, open = 0;
  for (size_t at = 0; at + width < samples.size(); at += measured_one_in) {
    const EscapeSample own = samples[at], right = samples[at + 1], below = samples[at + width];
    if ((at + 1) % width == 0 || own.fate != Fate::escaped || !has_ended(right) || !has_ended(below)) continue;
    const float squared = squared_length(Complex<float>{rise_between(own, right), rise_between(own, below)});
    const float log2_slope = std::max(fast_log2(squared + 1e-20F) / 2 + log2_height, log2_flat);
    ++measured;
    sum += log2_slope;
    open += std::clamp((log2_steepest_open - log2_slope) / (log2_steepest_open - log2_least_closed), 0.0F, 1.0F);
  }
  if (measured == 0) return;
  fit.log2_slope = sum / measured;
  fit.crowding = std::clamp((open_if_sparse - open / measured) / (open_if_sparse - open_if_dense), 0.0, 1.0);
}

}  // namespace

bool Survey::is_decided(std::span<const EscapeSample> samples) {
  return undecided_share_of(samples) <= share_unnoticed;
}

std::optional<SamplePlace> Survey::lost_sample(std::span<const EscapeSample> samples, int width) {
  std::vector<int> lost;
  for (int at = 0; at < std::ssize(samples); ++at) {
    if (samples[at].fate == Fate::glitched) lost.push_back(at);
  }
  if (2 * lost.size() <= samples.size()) return std::nullopt;
  // Off the picture's middle and its axes, where poles and cuts tend to be.
  const int chosen = lost[(lost.size() * 3 / 8 + width / 3) % lost.size()];
  return SamplePlace{chosen % width, chosen / width};
}

Survey::Survey(std::span<const EscapeSample> samples, int width, double height)
    : undecided_share(undecided_share_of(samples)) {
  constexpr size_t ranked_one_in = 3;  // Ranking is most of the host's work in a frame.
  std::vector<double> counts;
  std::vector<double> tones;
  size_t ended = 0;
  for (const EscapeSample& sample : samples) {
    if (!has_ended(sample) || ended++ % ranked_one_in != 0) continue;
    counts.push_back(double(sample.count()) + sample.fraction / 65536.0);
    tones.push_back(double(sample.tone) / EscapeSample::tones);
  }
  ended_share = double(ended) / double(samples.size());
  if (ended == 0) return;
  const auto [low_tone, high_tone] = evenly_ranked<2>(std::move(tones));
  fit = {evenly_ranked<std::tuple_size_v<decltype(ColourFit::counts)>>(std::move(counts)), low_tone, high_tone};
  measure_slopes(*fit, samples, width, height);
}

std::optional<u64> Survey::higher_limit(u64 limit, u64 reference_length) const {
  // Orbits still going at this many times the usual count are taken for interior that detection cannot prove.
  constexpr double patience = 24;
  // With no count to go by. A deep view's counts are some multiple of its reference's length.
  const double blind_limit = std::max(65'536.0, 1024.0 * double(reference_length));
  const double enough = fit ? patience * fit->counts.back() : blind_limit;
  if (undecided_share <= share_unnoticed || double(limit) >= enough || limit == FractalLayer::max_iterations)
    return std::nullopt;
  return std::min(limit * 4, FractalLayer::max_iterations);
}

}  // namespace fieldscope
