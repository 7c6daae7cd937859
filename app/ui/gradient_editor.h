// A large editor for a fractal's gradient, at the foot of the window so that the picture stays in sight.
#pragma once

#include "app/ui/exact_boxes.h"
#include "app/ui/gradient_library.h"

namespace fieldscope {

class GradientEditor {
 public:
  // A button, and the editor while that has opened it. It shows a named palette's own stops, and makes them a gradient
  // at the first change.
  void draw(FractalColouring& colouring, GradientLibrary& library, ExactBoxes& boxes);

 private:
  using Stops = std::vector<GradientStop>;

  void draw_bar(const FractalColouring& colouring, Stops& stops);
  void draw_stop(Stops& stops, ExactBoxes& boxes);
  void draw_library(Stops& stops, GradientLibrary& library);

  size_t selected_ = 0;
  std::string name_;
};

}  // namespace fieldscope
