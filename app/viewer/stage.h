// Draws a frame's pictures with one back end and one OpenGL context.
#pragma once

#include <memory>
#include <optional>

#include "app/common/workspace.h"
#include "app/teach/thumbnails.h"
#include "app/viewer/screen.h"
#include "app/viewer/side_pictures.h"
#include "core/base/stopwatch.h"

namespace fieldscope {

// Any call may throw GpuFailure, after which the stage is good only for drawable().
class Stage {
 public:
  // `drawable` is an earlier stage's.
  Stage(std::unique_ptr<Backend> backend, const std::string& gl_renderer, bool force_copy,
        std::optional<Scene> drawable);

  // One frame's work. Throws BadInput if no scene has been drawable yet, and this one is not.
  void compute(const FrameOrders& orders, ThumbnailOrders& thumbnails, const RenderOptions& options, bool is_active);
  // More of it, between frames. Returns whether the main picture is finished.
  bool refine(double wall_ms);
  void paint();
  // Fills in all that the readout says about drawing.
  void describe(Readout& readout) const;
  // Nothing is left to compute or to paint.
  bool is_at_rest() const;

  Backend& backend() { return *backend_; }
  const Presenter& presenter() const { return screen_.presenter(); }
  // The last scene that the renderer took as it stood.
  const std::optional<Scene>& drawable() const { return drawable_; }
  // Its view, if the one ordered was past the limits.
  std::optional<View> view_instead() const { return is_view_refused_ ? std::optional(drawable_->view) : std::nullopt; }

 private:
  struct Request {
    Scene scene;
    Size size;
    RenderOptions options;

    bool operator==(const Request&) const = default;
  };

  bool is_cpu() const { return backend_->info().is_cpu(); }
  bool show_scene(const PictureOrder& order, const RenderOptions& options);
  void work(bool scene_changed, bool is_active);

  std::unique_ptr<Backend> backend_;
  Renderer renderer_{*backend_};
  Screen screen_;
  SidePictures side_pictures_{*backend_};
  Thumbnails thumbnails_{*backend_};

  Request requested_;
  std::optional<Scene> drawable_;
  std::string refusal_;  // Why the scene requested is not that one.
  bool is_view_refused_ = false;
  Scene orbit_inputs_;                      // Of the scene that the renderer has.
  std::optional<Stopwatch> since_restart_;  // Set while a fractal goes without anti-aliasing.
};

}  // namespace fieldscope
