// What the menus and their keys do.
#include "app/ui/view/view_actions.h"
#include "app/viewer/panels.h"
#include "core/scene/presets.h"

namespace fieldscope {

ActionState Panels::state_of(WindowAction action, Workspace& workspace, const Readout& readout) {
  Scene& scene = workspace.scene;
  switch (action) {
    case WindowAction::undo: return {navigator_.can_undo()};
    case WindowAction::redo: return {navigator_.can_redo()};
    case WindowAction::duplicate_layer:
    case WindowAction::delete_layer: return {!scene.layers.empty()};
    case WindowAction::fit_view: return {curve_to_fit(scene, nullptr) != nullptr};
    case WindowAction::make_square: return {scene.view.width.has_value()};
    case WindowAction::find_minibrot:
    case WindowAction::find_misiurewicz: return {mandelbrot_layer(scene) != nullptr};
    case WindowAction::axes: return {.is_on = scene.axes};
    case WindowAction::grid: return {.is_on = scene.grid};
    case WindowAction::theme: return {.is_on = scene.theme == Theme::light};
    case WindowAction::side_panels: return {.is_on = are_side_panels_shown_};
    case WindowAction::inspector: return {.is_on = shows_inspector()};
    case WindowAction::timeline: return {.is_on = layout_.timeline > 0};
    case WindowAction::performance: return {.is_on = shows_performance_};
    case WindowAction::fullscreen: return {.is_on = readout.fullscreen};
    default: return {};
  }
}

void Panels::perform(WindowAction action, Workspace& workspace) {
  Scene& scene = workspace.scene;
  switch (action) {
    case WindowAction::new_scene: return start_anew(workspace);
    case WindowAction::open: return files_.ask_to_open(workspace);
    case WindowAction::save: return files_.ask_to_save(workspace);
    case WindowAction::export_scene:
      are_side_panels_shown_ = true;
      workspace.teaching.presenting = false;
      return export_.open();
    case WindowAction::quit: workspace.quit = true; return;
    case WindowAction::undo: return navigator_.undo(workspace);
    case WindowAction::redo: return navigator_.redo(workspace);
    case WindowAction::copy: return files_.copy(scene);
    case WindowAction::paste: return files_.paste(workspace);
    case WindowAction::add_formula: show_list(workspace); return layers_.add_formula(workspace);
    case WindowAction::duplicate_layer: return layers_.duplicate_selected(scene);
    case WindowAction::delete_layer: return layers_.remove_selected(scene);
    case WindowAction::set_key: return timeline_.set_key(workspace, false);
    case WindowAction::append_key: return timeline_.set_key(workspace, true);
    case WindowAction::reset_view: return reset_view(workspace);
    case WindowAction::fit_view:
      if (const PlotLayer* curve = curve_to_fit(scene, layers_.selected(scene))) start_fit(workspace, *curve);
      return;
    case WindowAction::make_square: return make_square(workspace);
    case WindowAction::find_minibrot: return start_search(workspace, Sought::minibrot);
    case WindowAction::find_misiurewicz: return start_search(workspace, Sought::misiurewicz);
    case WindowAction::axes: scene.axes = !scene.axes; return;
    case WindowAction::grid: scene.grid = !scene.grid; return;
    case WindowAction::theme: scene.theme = other_theme(scene.theme); return;
    case WindowAction::side_panels: are_side_panels_shown_ = !are_side_panels_shown_; return;
    case WindowAction::inspector:
      if (!shows_inspector()) return show_inspector(workspace);
      is_inspector_wanted_ = false;
      return;
    case WindowAction::timeline:
      timeline_.want(!are_side_panels_shown_ || !timeline_.is_wanted(scene));
      are_side_panels_shown_ = true;
      return;
    case WindowAction::performance: shows_performance_ = !shows_performance_; return;
    case WindowAction::fullscreen: workspace.toggle_fullscreen = true; return;
    case WindowAction::gallery: return navigator_.open_gallery();
    case WindowAction::make_lesson: are_side_panels_shown_ = true; return navigator_.make_lesson(workspace);
    case WindowAction::present: workspace.teaching.presenting = true; return;
    case WindowAction::keys: return navigator_.open_keys();
  }
}

void Panels::show_side_panels(Workspace& workspace) {
  are_side_panels_shown_ = true;
  workspace.teaching.presenting = false;
  is_lesson_aside_ = true;
}

void Panels::show_list(Workspace& workspace) {
  show_side_panels(workspace);
  if (lay_out(workspace).left > 0) return;
  // The window has room for only one pane.
  export_.close();
  is_inspector_wanted_ = false;
}

void Panels::show_inspector(Workspace& workspace) {
  show_side_panels(workspace);
  export_.close();
  is_inspector_wanted_ = true;
}

void Panels::start_anew(Workspace& workspace) {
  Scene blank;
  use_default_look(blank);
  blank.theme = workspace.scene.theme;
  replace_scene(workspace, blank);
  workspace.aids = {};
  files_.forget_name();
  show_list(workspace);
  layers_.add_formula(workspace);
}

}  // namespace fieldscope
