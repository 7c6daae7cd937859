// The window and its frame loop: input, a little work, a paint, and sleep when there is nothing to do.
#pragma once

#include <memory>
#include <optional>

#include "app/common/backend_choice.h"
#include "app/common/workspace.h"
#include "app/explore/explorer.h"
#include "app/ui/gui.h"
#include "app/viewer/panels.h"
#include "app/viewer/stage.h"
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
  Stopwatch since_start;         // Of the program.
};

struct StartTimes {
  double drivers_ms = 0;        // Opening the window, OpenGL and the back end.
  double first_picture_ms = 0;  // From the program's start until a frame has shown every pixel.
};

// From the start of each frame until it is drawn, before the swap; and the same by stage.
struct FrameTimes {
  Timings whole;
  Timings panels;   // Reading input and laying out the panels.
  Timings compute;  // Starting the scene, and waiting for its slices.
  Timings present;  // The slices still in flight, the colour kernels, and OpenGL.
};

class Viewer {
 public:
  // Throws BadInput if the scene cannot be drawn.
  Viewer(const Scene& scene, const ViewerSettings& settings);

  // Draws frames until nothing moves and the picture is finished. Returns false if the window is closed first.
  bool run_until_rest();
  // Sleeps until the user does something, or a panel has asked to be woken.
  void wait_for_input();
  // One whole frame. A script edits workspace() and calls this.
  void frame();
  // Resizes the window so that the picture, without the panels, has this size if the screen allows.
  void resize_picture(Size size);

  // The last frame again, panels included.
  std::vector<Rgba> screenshot();
  Size window_size() const { return display_->window.framebuffer_size(); }

  Workspace& workspace() { return workspace_; }
  Backend& backend() { return display_->stage.backend(); }
  const Readout& readout() const { return readout_; }
  const FrameOrders& orders() const { return orders_; }
  FrameTimes& frame_times() { return frame_times_; }
  const StartTimes& start_times() const { return start_times_; }
  // From the earliest that input can have come until the frame that answers it is drawn.
  const Timings& input_latencies() const { return input_latencies_; }

 private:
  struct Display {
    Display(const ViewerSettings& settings, std::optional<Scene> drawable);

    Stopwatch since_opening;
    Window window;
    double drivers_ms = 0;
    std::string cpu_reason;
    Stage stage;
    Gui gui;
  };

  void carry_on_without_gpu(const GpuFailure& failure);
  void draw_frame();
  bool take_events(double timeout_ms);
  bool is_active() const;
  void refine_until_a_frame_is_due();
  double draw_pictures();
  void draw();

  ViewerSettings settings_;
  std::optional<Display> display_;
  StartTimes start_times_;
  Workspace workspace_;
  FrameOrders orders_;
  Readout readout_;
  Panels panels_;
  Explorer explorer_;

  int frames_owed_ = 0;
  bool tooltip_due_ = false;
  Stopwatch since_poll_, since_frame_;
  std::optional<Stopwatch> since_input_;
  FrameTimes frame_times_;
  Timings input_latencies_;
};

}  // namespace fieldscope
