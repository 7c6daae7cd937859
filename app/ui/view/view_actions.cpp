#include "app/ui/view/view_actions.h"

#include <ranges>

#include "app/common/curve_fit.h"
#include "app/common/view_shape.h"
#include "core/base/error.h"
#include "core/cloud/cloud_view.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

// A flight keeps its shape, so a view of another shape is reached at once.
void jump(Workspace& workspace, const View& view) {
  workspace.motion.stop();
  workspace.scene.view = view;
}

void follow_fit(Workspace& workspace) {
  if (!workspace.fit) return;
  try {
    const std::optional<View> view = workspace.fit->take();
    if (!view) return;
    jump(workspace, *view);
  } catch (const BadInput& error) {
    workspace.notice = error.what();
  }
  workspace.fit.reset();
}

void fly_to_landmark(Workspace& workspace) {
  const auto& [landmark, from, share] = workspace.finding;
  if (landmark) workspace.motion.fly(workspace.scene.view, view_toward(*landmark, from.view, share));
}

void follow_search(Workspace& workspace) {
  auto& search = workspace.search;
  if (search && !show_same_set(search->scene(), workspace.scene)) search.reset();
  if (!search) return;
  try {
    const std::optional<LandmarkSearch::Result> result = search->take();
    if (!result) return;
    if (const auto* skew = std::get_if<Skew>(&*result)) {
      View view = workspace.scene.view;
      view.transform = with_skew(view.transform, *skew);
      jump(workspace, view);
    } else {
      workspace.finding.landmark = std::get<Landmark>(*result);
      workspace.finding.from = search->scene();
      fly_to_landmark(workspace);
    }
  } catch (const BadInput& error) {
    workspace.notice = error.what();
  }
  search.reset();
}

}  // namespace

void reset_view(Workspace& workspace) {
  workspace.motion.fly(workspace.scene.view, whole_view(workspace.scene, workspace.picture));
}

void make_square(Workspace& workspace) {
  try {
    jump(workspace, squared(workspace.scene.view, workspace.picture));
  } catch (const BadInput& error) {
    workspace.notice = error.what();
  }
}

const PlotLayer* curve_to_fit(const Scene& scene, const Layer* selected) {
  const auto curve_of = [](const Layer& layer) {
    const auto* plot = layer.as<PlotLayer>();
    return plot != nullptr && layer.visible && !plot->formula.empty() ? plot : nullptr;
  };
  if (selected != nullptr && curve_of(*selected) != nullptr) return curve_of(*selected);
  for (const Layer& layer : std::views::reverse(scene.layers)) {
    if (const PlotLayer* plot = curve_of(layer)) return plot;
  }
  return nullptr;
}

void start_fit(Workspace& workspace, const PlotLayer& plot) {
  workspace.notice.clear();
  workspace.fit = std::make_unique<Background<View>>();
  workspace.fit->start([plot, scene = workspace.scene, picture = workspace.picture](const std::stop_token& stop) {
    return view_fitted_to(plot, scene, picture, stop);
  });
}

void start_search(Workspace& workspace, Sought sought) {
  workspace.notice.clear();
  if (drawn_fractal(workspace.scene) == nullptr) return;
  workspace.search = std::make_unique<LandmarkSearch>(sought, workspace.scene, workspace.picture,
                                                      workspace.pointer.value_or(middle_of(workspace.picture)));
}

const Landmark* landmark_in_sight(const Workspace& workspace) {
  const std::optional<Landmark>& landmark = workspace.finding.landmark;
  const bool is_in_sight = landmark &&
                           workspace.motion.destination().value_or(workspace.scene.view).center == landmark->point &&
                           show_same_set(workspace.finding.from, workspace.scene);
  return is_in_sight ? &*landmark : nullptr;
}

void set_share_of_the_way(Workspace& workspace, double share) {
  workspace.finding.share = share;
  const Landmark* landmark = landmark_in_sight(workspace);
  if (landmark != nullptr && landmark->kind == Landmark::Kind::minibrot) fly_to_landmark(workspace);
}

void follow_searches(Workspace& workspace) {
  follow_fit(workspace);
  follow_search(workspace);
}

void stop_searches(Workspace& workspace) {
  workspace.fit.reset();
  workspace.search.reset();
}

}  // namespace fieldscope
