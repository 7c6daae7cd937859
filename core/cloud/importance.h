// Learns where in the disc the escaping orbits start that pass through a small view.
//
// The disc is cut into square boxes. Each trial pass scores them by how near the view their orbits come, with a reach
// that shrinks to a thin rim round it, and the boxes that matter are cut finer. Every box keeps a chance of being
// drawn, and a visit weighs the inverse of that chance, so the expected counts are those of uniform sampling.
#pragma once

#include <span>
#include <vector>

#include "core/cloud/pixel/sampling.h"

namespace fieldscope {

struct WeightedBoxes {
  std::vector<SampleBox> boxes;
  std::vector<BoxLottery::Class> classes;
  u64 tickets = 0;
  double count_per_weight = 1;
};

class ImportanceSearch {
 public:
  // The trials take a small share of the time that `orbits` do.
  ImportanceSearch(double view_radius, u64 orbits);

  bool is_done() const { return trial_ == trials_; }
  int trial() const { return trial_; }
  // Of the trial to come.
  double reach() const;
  const std::vector<SampleBox>& boxes() const { return boxes_; }
  // One for each box, as CloudTrial gives them.
  void take_scores(std::span<const u64> scores);

  // No weight is above 2^weight_bits.
  WeightedBoxes result(int weight_bits) const;

 private:
  void add(const SampleBox& box, double score, double most_mass, int cuts_left);

  double last_reach_;
  int trial_ = 0, trials_;
  size_t boxes_a_trial_;
  std::vector<SampleBox> boxes_;
  std::vector<double> scores_;  // The mean for an orbit of each box.
};

}  // namespace fieldscope
