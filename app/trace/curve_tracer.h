// Traces the curve that was clicked: a dot that follows the pointer along it, and marks to which the dot snaps.
#pragma once

#include "app/explore/pane.h"
#include "app/trace/latest_answer.h"
#include "core/trace/marks.h"
#include "core/trace/tracing.h"

namespace fieldscope {

class CurveTracer {
 public:
  // After everything that can change the scene. Returns the layer, if a click has just picked one.
  const Layer* update(Workspace& workspace);
  void draw(const Workspace& workspace) const;
  void let_go();

 private:
  struct Request {
    Scene scene;
    Size picture;
    std::optional<size_t> layer;
    PixelPoint pointer{};
    double reach = 0;

    bool operator==(const Request&) const = default;
  };

  static std::optional<TracedPoint> nearest_point(const Request& request, const std::stop_token& stop);

  void handle_click(const Workspace& workspace, PixelPoint pointer);
  const Layer* take_pick(const Scene& scene);
  void follow_pins(const Workspace& workspace);
  const Mark* mark_under_pointer(const Workspace& workspace) const;
  void describe(Workspace& workspace) const;

  std::optional<LayerId> traced_;
  std::optional<Request> click_;  // Until it is known which curve it hit.
  LatestAnswer<Request, std::optional<TracedPoint>> pick_, point_;
  LatestAnswer<Request, Marks> marks_;
  std::vector<Mark> pinned_;  // Their labels stay.
};

}  // namespace fieldscope
