// A slider for each letter in the formulas.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/ui/exact_boxes.h"

namespace fieldscope {

class ParametersPanel {
 public:
  // Gives the scene the parameters that its formulas use, and moves those that are playing.
  void update(Scene& scene, double seconds);
  void draw(Scene& scene);
  bool is_playing() const { return !phases_.empty(); }

 private:
  void match_formulas(Scene& scene);
  void draw_row(Parameter& parameter);

  std::vector<std::string> formulas_;
  Scene retired_;                         // Keeps a slider whose letter is deleted, in case it is typed again.
  std::map<std::string, double> phases_;  // Of those playing: 0 at the low end, 1 at the high, 2 back at the low.
  std::set<std::string> ranges_shown_;
  ExactBoxes boxes_;
};

}  // namespace fieldscope
