// Draws the workspace's pictures on one back end, and can start over on another.
#pragma once

#include <memory>
#include <optional>

#include "app/common/workspace.h"
#include "app/teach/thumbnails.h"
#include "app/viewer/screen.h"
#include "app/viewer/side_pictures.h"
#include "core/base/stopwatch.h"

namespace fieldscope {

// Any call but the constructor may throw GpuFailure. After that, only move_to is safe.
class Stage {
 public:
  Stage(std::unique_ptr<Backend> backend, std::string gl_renderer, bool force_copy);

  // Drops everything that the old back end held.
  void move_to(std::unique_ptr<Backend> backend, Workspace& workspace);

  // One frame's work. Throws BadInput if no scene has been drawable yet, and this one is not.
  void compute(Workspace& workspace, const RenderOptions& options, bool is_active);
  // More of it, between frames. Returns whether the main picture is finished.
  bool refine(double wall_ms);
  void paint(Workspace& workspace);
  // Fills in all that the readout says about drawing.
  void describe(Readout& readout) const;
  // Nothing is left to compute or to paint.
  bool is_at_rest() const;

  Backend& backend() { return *backend_; }
  // Once there has been a compute.
  const Presenter& presenter() const { return drawing_->screen.presenter(); }

 private:
  struct Request {
    Scene scene;
    Size size;
    RenderOptions options;

    bool operator==(const Request&) const = default;
  };

  struct Drawing {
    Drawing(Backend& backend, const std::string& gl_renderer, const std::string& copy_reason)
        : renderer(backend), screen(backend, gl_renderer, copy_reason), side_pictures(backend) {}

    Renderer renderer;
    Screen screen;
    SidePictures side_pictures;
  };

  bool is_cpu() const { return backend_->info().name == "cpu"; }
  bool show_scene(Workspace& workspace, const RenderOptions& options);
  void show(const Scene& scene, bool is_new);
  void work(bool scene_changed, bool is_active);

  std::string gl_renderer_;
  bool force_copy_;
  std::unique_ptr<Backend> backend_;
  std::optional<Drawing> drawing_;
  Thumbnails thumbnails_;

  Request requested_;
  std::optional<Scene> drawable_;           // The last scene that the renderer took as it stood.
  std::string refusal_;                     // Why it did not take the one requested.
  std::optional<Stopwatch> since_restart_;  // Set while a fractal goes without anti-aliasing.
};

}  // namespace fieldscope
