// The other plane in a corner of the picture: the Julia set of the c under the pointer, or the map of all c.
#pragma once

#include "app/explore/pane.h"

namespace fieldscope {

struct IteratedMap;

class Inset {
 public:
  // Moves c, reads input and orders the inset's picture. `map`, which may be null, is that of the fractal that is
  // drawn.
  void update(Workspace& workspace, const IteratedMap* map, double seconds);
  void swap_planes(Workspace& workspace, const IteratedMap* map);
  void draw(const Workspace& workspace, const SidePictureStatus& status) const;

  const std::optional<PictureOrder>& ordered() const { return ordered_; }
  // If it is shown, and shows a Julia set.
  std::optional<Pane> julia_pane() const;

 private:
  void follow_c(Workspace& workspace, double seconds);
  bool is_close_up(const Workspace& workspace) const;
  PictureOrder order(const Workspace& workspace, const IteratedMap* map, Size size) const;
  void draw_header(Workspace& workspace);
  void handle_pointer(Workspace& workspace, const Pane& pane);

  FractalLayer previous_;  // As it was in the last frame.
  DecimalComplex c_ = previous_.c;
  std::optional<DecimalComplex> hovered_;
  std::optional<View> view_;      // Automatic until the user moves it.
  std::optional<bool> close_up_;  // Likewise.
  std::optional<PictureOrder> ordered_;
  ImVec2 corner_;
};

}  // namespace fieldscope
