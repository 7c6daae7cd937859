// The window and its frame loop: input, a little work, a paint, and sleep when there is nothing to do.
#pragma once

#include <memory>
#include <optional>

#include "app/common/backend_choice.h"
#include "app/common/workspace.h"
#include "app/teach/thumbnails.h"
#include "app/explore/explorer.h"
#include "app/ui/gui.h"
#include "app/ui/panels.h"
#include "app/viewer/screen.h"
#include "app/viewer/side_pictures.h"
#include "app/viewer/timings.h"
#include "core/base/stopwatch.h"
#include "gl/window.h"

namespace fieldscope {

struct ViewerSettings {
  std::optional<Size> size;  // Of the whole window.
  BackendChoice backend = BackendChoice::automatic;
  RenderOptions render;
  std::optional<float> ui_scale;  // The screen's own if not given.
  Startup startup;
  bool force_copy = false;
  bool wait_for_display = true;  // Off to measure frames.
};

// From the start of each frame until it is drawn, before the swap; and the same by stage.
struct FrameTimes {
  Timings whole;
  Timings panels;   // Reading input and laying out the side panel.
  Timings compute;  // Starting the scene, and waiting for its slices.
  Timings present;  // The slices still in flight, the colour kernels, and OpenGL.
};

class Viewer {
 public:
  // Throws BadInput if the scene cannot be drawn.
  Viewer(const Scene& scene, const ViewerSettings& settings);

  // Draws frames until nothing moves and the picture is finished. Returns false if the window is closed first.
  bool run_until_rest();
  // Sleeps until the user does something.
  void wait_for_input();
  // One whole frame. A script edits workspace() and calls this.
  void frame();
  // Resizes the window so that the picture, without the panels, has this size if the screen allows.
  void resize_picture(Size size);

  // The last frame again, panels included.
  std::vector<Rgba> screenshot();
  Size window_size() const { return window_.framebuffer_size(); }

  Workspace& workspace() { return workspace_; }
  Backend& backend() { return *backend_; }
  const Readout& readout() const { return readout_; }
  FrameTimes& frame_times() { return frame_times_; }
  // From the earliest that input can have come until the frame that answers it is drawn.
  const Timings& input_latencies() const { return input_latencies_; }

 private:
  struct Request {
    Scene scene;
    Size size;
    RenderOptions options;

    bool operator==(const Request&) const = default;
  };

  bool take_events(double timeout_ms);
  bool is_active() const;
  void refine_until_a_frame_is_due();
  bool show_scene();
  void show(const Scene& scene, bool is_new);
  void work(bool scene_changed);
  void update_readout();
  void draw();

  ViewerSettings settings_;
  Window window_;
  Gui gui_;
  std::unique_ptr<Backend> backend_;
  Renderer renderer_;
  Screen screen_;
  Thumbnails thumbnails_;
  Workspace workspace_;
  Readout readout_;
  Panels panels_;
  Explorer explorer_;
  SidePictures side_pictures_{*backend_};

  Request requested_;
  std::optional<Scene> drawable_;  // The last scene that the renderer took as it stood.
  std::string refusal_;            // Why it did not take the one requested.

  std::optional<Stopwatch> since_restart_;  // Set while a fractal goes without anti-aliasing.
  int frames_owed_ = 0;
  bool tooltip_due_ = false;
  Stopwatch since_poll_, since_frame_;
  std::optional<Stopwatch> since_input_;
  FrameTimes frame_times_;
  Timings input_latencies_;
};

}  // namespace fieldscope
