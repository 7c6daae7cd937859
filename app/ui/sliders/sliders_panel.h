// A slider for each letter in the formulas, and for a Julia set's c.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/common/workspace.h"
#include "app/ui/sliders/constant_slider.h"

namespace fieldscope {

class SlidersPanel {
 public:
  // Gives the scene the parameters that its formulas use, and moves those that are playing.
  void update(Scene& scene, double seconds);
  void draw(Workspace& workspace);
  // 0 if there are none.
  static float height(const Scene& scene);
  bool is_playing() const { return !phases_.empty(); }
  void stop() { phases_.clear(); }

 private:
  void match_formulas(Scene& scene);
  void draw_play_button(const Parameter& parameter);
  void draw_row(Parameter& parameter, const Scene& scene, float name_width);
  void drag(const Parameter& parameter, Decimal& part, std::optional<double> to);

  std::vector<std::string> formulas_;
  Scene retired_;                         // Keeps a slider whose letter is deleted, in case it is typed again.
  std::map<std::string, double> phases_;  // Of those playing: how many times they have crossed their range.
  ConstantSlider constant_;
  ExactBoxes boxes_;
};

}  // namespace fieldscope
