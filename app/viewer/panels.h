// Lays out the window: the menu bar, the layers and sliders, the picture, the inspector and the status line.
#pragma once

#include "app/common/workspace.h"
#include "app/files/export_dialog.h"
#include "app/files/file_menu.h"
#include "app/teach/presentation.h"
#include "app/teach/scene_navigator.h"
#include "app/timeline/timeline_strip.h"
#include "app/trace/curve_tracer.h"
#include "app/trace/row_values.h"
#include "app/ui/analysis_input.h"
#include "app/ui/sliders/sliders_panel.h"
#include "app/ui/status/status_line.h"
#include "app/ui/view/axis_drag.h"
#include "app/viewer/inspector.h"
#include "app/viewer/menu_bar.h"

namespace fieldscope {

class Panels {
 public:
  // The first half of a frame, `seconds` after the last: everything that can change the scene.
  void edit(Workspace& workspace, const Readout& readout, double seconds);
  // The second half, once the frame's work is done.
  void report(const Workspace& workspace, const Readout& readout);
  void report_gpu_failure(const Scene& scene, const std::string& reason) { files_.rescue(scene, reason); }

 private:
  // The edges of the space between the panes and bars.
  struct Layout {
    float left = 0, right = 0, top = 0, bottom = 0;
    float timeline = 0, maker = 0;  // The heights of these, which lie below the bottom in this order.
    bool has_bars = false;
  };

  Layout lay_out(const Workspace& workspace) const;
  bool shows_lesson(const Teaching& teaching) const { return teaching.place.lesson && !is_lesson_aside_; }
  bool wants_inspector() const;
  bool shows_inspector() const { return layout_.right < ImGui::GetIO().DisplaySize.x && !export_.is_open(); }
  void draw_picture(Workspace& workspace, const Readout& readout);
  void draw_panes(Workspace& workspace, const Readout& readout);
  void draw_side_panel(Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size);
  void draw_presented_sliders(Workspace& workspace);
  void handle_keys(Workspace& workspace, const Readout& readout, bool are_taken);
  void replace_scene(Workspace& workspace, const Scene& scene);
  void follow_navigator(Workspace& workspace);
  void read_off(Workspace& workspace);

  // These are in panel_actions.cpp.
  ActionState state_of(WindowAction action, Workspace& workspace, const Readout& readout);
  void perform(WindowAction action, Workspace& workspace);
  void show_side_panels(Workspace& workspace);
  void show_list(Workspace& workspace);
  void show_inspector(Workspace& workspace);
  void start_anew(Workspace& workspace);

  Layout layout_;  // Of this frame.
  bool are_side_panels_shown_ = true;
  std::optional<bool> is_inspector_wanted_;  // Until the user says, it shows if there is room.
  bool is_lesson_aside_ = false;             // It goes on, while the side panel stands in its place.
  bool shows_performance_ = false;
  FileMenu files_;
  SceneNavigator navigator_;
  Presentation presentation_;
  LayerEditor layers_;
  SlidersPanel sliders_;
  TimelineStrip timeline_;
  Inspector inspector_;
  ExportDialog export_;
  AxisDrag axis_drag_;
  AnalysisInput analysis_input_;
  StatusLine status_line_;
  CurveTracer tracer_;
  RowValues row_values_;
};

}  // namespace fieldscope
