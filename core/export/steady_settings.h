// Colour fits, ranges and iteration limits that change smoothly along a video, so that it does not flicker.
#pragma once

#include <map>

#include "core/export/automatic_settings.h"
#include "core/export/storyboard.h"

namespace fieldscope {

// Makes the next picture that `renderer` shows at this size use the reference orbit of the dive's deepest view. That
// one serves all the way down, and makes a frame the same whichever frames were drawn before it.
void aim_at_deepest(Renderer& renderer, const Storyboard& storyboard, Size size);

// Surveys evenly spaced stations as they are needed, and averages them. The result depends on the place alone.
//
// A fast zoom's counts change too quickly for a mean to fit them, and its frames would turn dark and bright by turns.
// So a frame keeps its own counts, and what is averaged is the place of each rank on the palette.
class SteadySettings {
 public:
  // Keeps references to all three.
  SteadySettings(Backend& backend, const Storyboard& storyboard, const Progress& progress);

  AutomaticSettings at(double place);
  // The same, but fitted to the frame's own counts.
  AutomaticSettings of_frame(int number);
  // One for each fractal, at most. With its limit pinned, no frame would say what the automatic one left undecided.
  ExportWarnings warnings() const;

 private:
  // A layer's settings at several stations, and their weights.
  using Weighted = std::vector<std::pair<const LayerStatus*, double>>;

  AutomaticSettings survey_at(double place);
  const AutomaticSettings& station(int number);
  Weighted around(double place, double radius, size_t layer);
  double wide_radius() const;

  const Storyboard& storyboard_;
  const Progress& progress_;
  Renderer renderer_;
  int last_station_;
  std::map<int, AutomaticSettings> stations_;
  std::map<size_t, std::string> warnings_;
};

}  // namespace fieldscope
