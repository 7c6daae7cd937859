// Lays out the window: the side panel, the picture and the status line.
#pragma once

#include "app/common/workspace.h"
#include "app/files/file_menu.h"
#include "app/teach/presentation.h"
#include "app/teach/scene_navigator.h"
#include "app/ui/analysis_input.h"
#include "app/ui/export_panel.h"
#include "app/ui/layers_panel.h"
#include "app/ui/parameters_panel.h"
#include "app/ui/status_line.h"

namespace fieldscope {

class Panels {
 public:
  // The first half of a frame, `seconds` after the last: everything that can change the scene.
  void edit(Workspace& workspace, const Readout& readout, double seconds);
  // The second half, once the frame's work is done.
  void report(const Workspace& workspace, const Readout& readout);
  void report_gpu_failure(const Scene& scene, const std::string& reason) { files_.rescue(scene, reason); }

 private:
  void replace_scene(Workspace& workspace, const Scene& scene);
  void follow_navigator(Workspace& workspace);
  void handle_keys(Workspace& workspace, const Readout& readout, bool are_taken);
  void show_side_panel(Workspace& workspace);
  void draw_side_panel(Workspace& workspace, const Readout& readout, ImVec2 size);
  void draw_title_and_menus(Workspace& workspace);
  void draw_modes(Workspace& workspace);
  void show_fractal(Scene& scene, Plane plane);
  void show_formulas(Scene& scene);

  bool side_panel_shown_ = true;
  bool is_lesson_aside_ = false;   // It goes on, while the side panel stands in its place.
  bool is_status_hidden_ = false;  // In this frame.
  FileMenu files_;
  SceneNavigator navigator_;
  Presentation presentation_;
  LayersPanel layers_;
  ParametersPanel parameters_;
  ExactBoxes view_boxes_;
  ExportPanel export_;
  AnalysisInput analysis_input_;
  StatusLine status_line_;
};

}  // namespace fieldscope
