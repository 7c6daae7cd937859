#include "core/cloud/importance.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/cloud/pixel/orbits.h"

namespace fieldscope {
namespace {

constexpr double first_reach = 0.25, reach_ratio = 3;
constexpr double last_reach_in_radii = 0.125;  // With more, long orbits that only pass by would take most tickets.
constexpr int most_trials = 12, trials_at_last_reach = 2, most_cuts_a_trial = 3;
constexpr float least_half_side = 0x1p-21F;  // A box's centre is then exact in a float.
constexpr double uniform_share = 0.1;        // So no view is much noisier than under uniform sampling.

double area_of_box(const SampleBox& box) { return 4.0 * box.half_side * box.half_side; }

// The noise is least if orbits are as dense as the root of their mean square contribution.
double mass_of(const SampleBox& box, double score) { return area_of_box(box) * std::sqrt(score); }

double total_mass(std::span<const SampleBox> boxes, std::span<const double> scores) {
  return std::inner_product(boxes.begin(), boxes.end(), scores.begin(), 0.0, std::plus(), mass_of);
}

}  // namespace

ImportanceSearch::ImportanceSearch(double view_radius, u64 orbits) : last_reach_(last_reach_in_radii * view_radius) {
  const double shrinkings = std::ceil(std::log(first_reach / last_reach_) / std::log(reach_ratio));
  trials_ =
      static_cast<int>(std::clamp<double>(shrinkings, 0, most_trials - trials_at_last_reach)) + trials_at_last_reach;
  boxes_a_trial_ = std::clamp<u64>(orbits / (u64(trials_) * trials_ * CloudTrial::orbits_a_box), 256, 16'384);
  add({0, 0, disc_radius, 1}, 0, -1, static_cast<int>(std::bit_width(boxes_a_trial_) / 2 + 1));
}

double ImportanceSearch::reach() const { return std::max(last_reach_, first_reach / std::pow(reach_ratio, trial_)); }

void ImportanceSearch::add(const SampleBox& box, double score, double most_mass, int cuts_left) {
  const auto gap = [&](float middle) { return std::max(std::abs(double(middle)) - box.half_side, 0.0); };
  if (std::hypot(gap(box.x), gap(box.y)) >= disc_radius) return;
  if (cuts_left == 0 || mass_of(box, score) <= most_mass || box.half_side <= least_half_side) {
    boxes_.push_back(box);
    scores_.push_back(score);
    return;
  }
  const float half = box.half_side / 2;
  for (const float y : {box.y - half, box.y + half}) {
    for (const float x : {box.x - half, box.x + half}) add({x, y, half, 1}, score, most_mass, cuts_left - 1);
  }
}

void ImportanceSearch::take_scores(std::span<const u64> scores) {
  // A few orbits may all miss by chance, so a box keeps part of what it, or the box that it was cut from, had before.
  const double own_share = trial_ == 0 ? 1 : 0.5;
  for (size_t at = 0; at < boxes_.size(); ++at) {
    const double found = double(scores[at]) * CloudTrial::score_unit / CloudTrial::orbits_a_box;
    scores_[at] = std::lerp(scores_[at], found, own_share);
  }
  const double reach_before = reach();
  if (++trial_ == trials_) return;
  const double shrinking = std::pow(reach() / reach_before, 4);  // As a near miss's score does.
  for (double& score : scores_) score *= shrinking;
  const std::vector<SampleBox> boxes = std::exchange(boxes_, {});
  const std::vector<double> known = std::exchange(scores_, {});
  const double most_mass = 2 * total_mass(boxes, known) / double(boxes_a_trial_);
  for (size_t at = 0; at < boxes.size(); ++at) add(boxes[at], known[at], most_mass, most_cuts_a_trial);
}

// Chances and areas are powers of two, so the weights are whole numbers and exactly their ratios.
WeightedBoxes ImportanceSearch::result(int weight_bits) const {
  constexpr double disc_area = half_turn * disc_radius * disc_radius;
  constexpr int ticket_bits = 56;  // So many that even the smallest box has one at the least density.
  const double total = total_mass(boxes_, scores_);
  std::vector<int> density_bits;  // The logarithm of a box's tickets for each unit of area.
  density_bits.reserve(scores_.size());
  for (const double score : scores_)
    density_bits.push_back(std::ilogb(uniform_share / disc_area + (total > 0 ? std::sqrt(score) / total : 0)) +
                           ticket_bits);
  const int top = std::min(std::ranges::max(density_bits), std::ranges::min(density_bits) + weight_bits);
  std::vector<std::vector<SampleBox>> by_shift(ticket_bits + 1);
  for (size_t at = 0; at < boxes_.size(); ++at) {
    const int bits = std::min(density_bits[at], top);
    SampleBox box = boxes_[at];
    box.weight = 1U << (top - bits);
    by_shift.at(bits + std::ilogb(area_of_box(box))).push_back(box);
  }
  WeightedBoxes made;
  for (u32 shift = ticket_bits + 1; shift-- > 0;) {
    if (by_shift[shift].empty()) continue;
    made.classes.push_back({made.tickets, static_cast<u32>(made.boxes.size()), shift});
    made.boxes.insert(made.boxes.end(), by_shift[shift].begin(), by_shift[shift].end());
    made.tickets += u64{by_shift[shift].size()} << shift;
  }
  made.classes.push_back({made.tickets, 0, 0});
  made.count_per_weight = std::ldexp(double(made.tickets), -top) / disc_area;
  return made;
}

}  // namespace fieldscope
