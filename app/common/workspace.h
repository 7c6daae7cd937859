// What the panels and the frame loop share. Panels edit a Workspace and read a Readout; they know nothing of kernels.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/common/aids.h"
#include "app/common/exploration.h"
#include "app/common/landmark_search.h"
#include "app/common/last_views.h"
#include "app/common/motion.h"
#include "app/common/readings.h"
#include "app/common/teaching.h"
#include "core/base/background.h"
#include "core/picture/renderer.h"

namespace fieldscope {

// How the window was started.
struct Startup {
  std::string file;
  std::vector<std::string> warnings;
  bool holds_still = false;       // For a screenshot, which must come to rest: colours do not cycle.
  bool keeps_user_files = false;  // Recent files, bookmarks and the autosave. A script must not touch or show them.
  LessonPlace lesson;
  bool presenting = false;
  std::shared_ptr<fractint::Collection> entries;  // If the file has many.
};

struct Workspace {
  // Its formulas always parse, or are empty: what is being typed stays in its box until it does.
  Scene scene;
  Size canvas;        // In pixels.
  Size picture;       // The part of it that shows the view: all, but for a spectrum.
  PixelPoint corner;  // Where it starts, in the window's units.
  std::optional<PixelPoint> pointer;
  bool is_picture_clicked = false;             // In this frame, and not dragged.
  std::optional<PixelPoint> spectrum_pointer;  // In the canvas, while it is over a spectrum.
  ExploreControls explore;
  Motion motion;
  Aids aids;
  Teaching teaching;
  Readings readings;
  View finished_view;  // The last that was seen sharp.
  LastViews last_views;
  std::unique_ptr<LandmarkSearch> search;
  Finding finding;
  std::unique_ptr<Background<View>> fit;  // Of the view to a curve, while that is sought.
  bool playing = false;                   // Anything at all.
  bool plays_timeline = false;
  std::shared_ptr<const Scene> last_keyed;  // What has changed since gets a track with the next key.
  std::optional<double> export_progress;    // While there is one, frames go on.
  std::string notice;                       // Why the last request came to nothing.
  Startup startup;
  std::vector<std::string> files_to_open;

  // Requests, which the frame loop takes.
  bool toggle_fullscreen = false, quit = false, start_timeline = false;
  std::optional<double> wake_in_ms;

  // Asks for a frame by then, though nothing happens. The request lasts for one frame.
  void wake_after(double ms) { wake_in_ms = std::min(wake_in_ms.value_or(ms), ms); }
};

inline Theme other_theme(Theme theme) { return theme == Theme::dark ? Theme::light : Theme::dark; }

struct Readout {
  BackendInfo backend;
  std::string cpu_reason;  // Why no GPU draws, unless the user asked for none.
  RenderStatus render;
  OrbitStatus orbit;
  SidePictureStatus side_pictures;
  bool finished = false;
  std::string present, copy_reason;
  std::string problem;  // Why the scene is not drawn as it stands, or is drawn slowly.
  double frame_ms = 0, budget_ms = 0;
  LaunchStats launches;
  bool fullscreen = false;
};

}  // namespace fieldscope
