// The bar along the top of the window, which offers every action with its key.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace fieldscope {

enum class WindowAction {
  new_scene,
  open,
  save,
  export_scene,
  quit,
  undo,
  redo,
  copy,
  paste,
  add_formula,
  duplicate_layer,
  delete_layer,
  set_key,
  append_key,
  reset_view,
  fit_view,
  make_square,
  find_minibrot,
  find_misiurewicz,
  axes,
  grid,
  theme,
  side_panels,
  inspector,
  timeline,
  performance,
  fullscreen,
  gallery,
  make_lesson,
  present,
  keys,
};

struct ActionState {
  bool is_enabled = true;
  bool is_on = false;  // Of a switch.
};

// Returns what was chosen. `draw_file_lists` adds to the File menu.
std::optional<WindowAction> draw_menu_bar(const std::function<ActionState(WindowAction)>& state_of,
                                          const std::function<void()>& draw_file_lists);
float menu_bar_height();

// The actions whose keys have gone down in this frame, but for those of files, lessons and the view's motion.
std::vector<WindowAction> typed_actions();

}  // namespace fieldscope
