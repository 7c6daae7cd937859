#include "app/timeline/timeline_strip.h"

#include <array>
#include <cmath>
#include <format>

#include "app/common/typed_values.h"
#include "app/timeline/track_controls.h"
#include "app/ui/icons.h"
#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/timeline/keyframes.h"
#include "core/timeline/route.h"

namespace fieldscope {
namespace {

constexpr float strip_padding = 8, head_width = 170, ruler_height = 18, film_height = 44, key_reach = 6;
constexpr float repeat_width = 168;

// An open-ended timeline leaves room for the next key.
double seconds_in_sight(const Timeline& timeline) {
  constexpr double round_seconds = 5, least_seconds = 10, room = 1.2;
  const double last = std::max(timeline.last_key_time(), timeline.time);
  if (timeline.seconds) return std::max(*timeline.seconds, last);
  const double roomy = std::ceil(timeline.last_key_time() * room / round_seconds) * round_seconds;
  return std::min(std::max({least_seconds, roomy, last}), Timeline::max_seconds);
}

float lanes_height(const Timeline& timeline) {
  const float window = ImGui::GetIO().DisplaySize.y;
  const size_t most_in_sight = window < px(600) ? 2 : window < px(900) ? 4 : 6;
  return ImGui::GetFrameHeight() * float(std::min(timeline.tracks.size(), most_in_sight));
}

void draw_diamond(ImVec2 at, float radius, ImU32 colour, bool is_filled) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  is_filled ? draw.AddNgonFilled(at, radius, colour, 4) : draw.AddNgon(at, radius, colour, 4, px(1.4F));
}

// The mistake goes to the status line.
void attempt_edit(Workspace& workspace, const std::function<void()>& edit) {
  try {
    edit();
  } catch (const BadInput& error) {
    workspace.notice = error.what();
  }
}

std::optional<double> key_time_near(const Track& track, double time, double reach) {
  const double nearest =
      std::ranges::min_element(track.keys, {}, [&](const Keyframe& key) { return std::abs(key.time - time); })->time;
  return std::abs(nearest - time) <= reach ? std::optional(nearest) : std::nullopt;
}

// What the timeline gives at its playhead, to tell what the user has changed since.
std::vector<std::optional<KeyValue>> keyed_values(const Scene& scene) {
  try {
    return tracked_values(scene_at_time(scene, scene.timeline.time));
  } catch (const BadInput&) {
    return tracked_values(scene);
  }
}

const char* hint_for(const Workspace& workspace) {
  const Scene& scene = workspace.scene;
  if (scene.timeline.tracks.empty()) return "Set a key. Then move the playhead, change the scene, and set another.";
  if (!workspace.plays_timeline && tracked_values(scene) != keyed_values(scene))
    return "Set a key to keep this change. Moving the playhead drops it.";
  return moves(scene.timeline) ? "Click a key to edit it, or drag it to another time."
                               : "Change the scene, and set a key here.";
}

}  // namespace

double TimelineStrip::Scale::time_at(float x) const {
  return Decimal::parse(number_text(tidy_value((x - left) / width, 0, seconds), 9)).to_double();
}

float TimelineStrip::height(const Scene& scene) const {
  if (!is_wanted(scene)) return 0;
  return std::round(2 * ImGui::GetFrameHeight() + px(2 * strip_padding + ruler_height + film_height + 10) +
                    lanes_height(scene.timeline));
}

void TimelineStrip::set_key(Workspace& workspace, bool appends) {
  Scene& scene = workspace.scene;
  is_wanted_ = true;
  workspace.plays_timeline = false;
  // The view that is meant is the one that a zoom or a turn is about to reach.
  constexpr double long_enough_seconds = 100;
  scene.view = workspace.motion.advance(scene.view, workspace.picture, long_enough_seconds, true);
  attempt_edit(workspace,
               [&] { appends ? editor_.append_scene(workspace) : editor_.key_scene(workspace, scene.timeline.time); });
}

void TimelineStrip::handle_keys(Workspace& workspace) {
  if (was_typed("kK")) set_key(workspace, ImGui::GetIO().KeyShift || ImGui::IsKeyReleased(ImGuiMod_Shift));
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) editor_.pause(workspace);
  if (ImGui::IsKeyPressed(ImGuiKey_Space, false) && !workspace.scene.timeline.tracks.empty() &&
      !workspace.explore.autopilot)
    workspace.plays_timeline ? editor_.pause(workspace) : editor_.play(workspace);
}

bool TimelineStrip::update(Workspace& workspace, double seconds) {
  if (std::exchange(workspace.start_timeline, false) && moves(workspace.scene.timeline)) {
    if (is_wanted_ == false) is_wanted_.reset();
    if (!workspace.startup.holds_still) editor_.play(workspace);
  }
  return editor_.update(workspace, seconds);
}

void TimelineStrip::forget(Workspace& workspace) {
  workspace.plays_timeline = false;
  workspace.last_keyed.reset();
  editor_.forget();
  dragged_.reset();
  lanes_drawn_ = 0;
}

void TimelineStrip::draw(Workspace& workspace, ImVec2 corner, ImVec2 size) {
  const Timeline& timeline = workspace.scene.timeline;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, look().card);
  begin_pane("timeline", corner, size, {px(10), px(strip_padding)},
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + px(1)}, look().line);
  ImGui::GetWindowDrawList()->PopClipRect();
  // The scale holds still under a drag.
  scale_ = {corner.x + px(10 + head_width), std::max(size.x - px(head_width + 36), 1.0F),
            ImGui::IsAnyItemActive() ? scale_.seconds : seconds_in_sight(timeline)};
  const float lanes = lanes_height(timeline);
  draw_transport(workspace);
  draw_buttons(workspace);
  const float top = corner.y + px(strip_padding + 4) + ImGui::GetFrameHeight();
  const float lanes_top = top + px(ruler_height + film_height + 2);
  ImGui::SetCursorScreenPos({scale_.left - px(key_reach), top});
  draw_ruler(workspace);
  draw_playhead(timeline, top + px(ruler_height - 5), lanes_top);
  ImGui::SetCursorScreenPos({corner.x + px(10), lanes_top});
  if (lanes > 0) draw_lanes(workspace, lanes);
  ImGui::SetCursorScreenPos({scale_.left, lanes_top + lanes + px(4)});
  draw_selected_key(workspace);
  ImGui::End();
}

void TimelineStrip::draw_transport(Workspace& workspace) {
  Timeline& timeline = workspace.scene.timeline;
  if (icon_button(workspace.plays_timeline ? Icon::pause : Icon::play,
                  workspace.plays_timeline ? "Pause (Space)" : "Play (Space)"))
    workspace.plays_timeline ? editor_.pause(workspace) : editor_.play(workspace);
  ImGui::SameLine(0, px(2));
  boxes_.draw("playhead", std::format("{:.2f}", timeline.time), px(56),
              [&](const std::string& text) { editor_.seek(evaluate_number(text, 0, Timeline::max_seconds)); });
  if (ImGui::IsItemActivated()) editor_.pause(workspace);
  tooltip("The time, in seconds");
  ImGui::SameLine();
  ImGui::TextDisabled("of");
  ImGui::SameLine();
  const auto set_length = [&](const std::string& text) {
    const bool is_automatic = trimmed(text).empty() || lower_case(trimmed(text)) == "auto";
    timeline.seconds = is_automatic
                           ? std::nullopt
                           : std::optional(evaluate_number(text, Timeline::min_seconds, Timeline::max_seconds));
  };
  boxes_.draw("length", timeline.seconds ? number_text(*timeline.seconds) : "", px(56), set_length,
              number_text(timeline.length()));
  tooltip("The length, in seconds. Left empty, it ends at the last key.");
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({scale_.left, ImGui::GetCursorScreenPos().y});
  ImGui::BeginChild("repeat", {px(repeat_width), ImGui::GetFrameHeight()}, ImGuiChildFlags_NavFlattened,
                    ImGuiWindowFlags_NoBackground);
  const auto chosen = segments(std::array{"Once", "Loop", "Bounce"}, int(timeline.repeat),
                               std::array{"Stop at the end", "Start again at the end", "There and back"});
  if (chosen) timeline.repeat = Repetition(*chosen);
  ImGui::EndChild();
}

void TimelineStrip::draw_buttons(Workspace& workspace) {
  const float button = px(80), pitch = button + ImGui::GetStyle().ItemSpacing.x;
  const bool is_roomy = scale_.width >= px(repeat_width + 16) + 3 * pitch;
  align_right((is_roomy ? 3.0F : 2.0F) * pitch + ImGui::GetFrameHeight());
  if (ImGui::Button("Add track", {button, 0})) ImGui::OpenPopup("trackables");
  tooltip("Choose something for the timeline to move");
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y - px(4)}, ImGuiCond_Appearing, {0, 1});
  if (ImGui::BeginPopup("trackables")) {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(7));
    attempt_edit(workspace, [&] {
      if (!draw_track_menu(workspace.scene)) return;
      selected_ = workspace.scene.timeline.tracks.size() - 1;
      workspace.plays_timeline = false;
    });
    ImGui::PopStyleVar();
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (is_roomy) {
    if (ImGui::Button("Append", {button, 0})) set_key(workspace, true);
    tooltip("Keep the scene as it is now, two seconds after the last key (Shift+K)");
    ImGui::SameLine();
  }
  if (primary_button("Set key", button)) set_key(workspace, false);
  tooltip("Keep the scene as it is now, at the playhead. Whatever you have changed gets a track. (K)");
  ImGui::SameLine();
  if (icon_button(Icon::down, "Fold the timeline away (J)")) is_wanted_ = false;
}

void TimelineStrip::scrub(Workspace& workspace) {
  if (!ImGui::IsItemActivated() && !has_pointer_moved()) return;
  double time = scale_.time_at(ImGui::GetIO().MousePos.x);
  const double reach = ImGui::GetIO().KeyShift ? 0 : scale_.seconds * px(key_reach) / scale_.width;
  for (const Track& track : workspace.scene.timeline.tracks) {
    if (const std::optional<double> key = key_time_near(track, time, reach)) {
      time = *key;
      break;
    }
  }
  workspace.plays_timeline = false;
  editor_.seek(time);
}

void TimelineStrip::draw_ruler(Workspace& workspace) {
  const float top = ImGui::GetCursorScreenPos().y, film_top = top + px(ruler_height),
              right = scale_.left + scale_.width;
  ImGui::InvisibleButton("ruler", {scale_.width + 2 * px(key_reach), px(ruler_height + film_height)});
  if (is_dragged() && ImGui::IsMousePosValid()) scrub(workspace);
  filmstrip_.draw(workspace, {scale_.left, film_top}, {scale_.width, px(film_height)}, scale_.seconds);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({scale_.x_of(workspace.scene.timeline.length()), film_top}, {right, film_top + px(film_height)},
                     ImGui::GetColorU32(look().card, 0.75F));

  const ScopedFont font(nullptr, Look::small_size);
  const double least = scale_.seconds * px(56) / scale_.width, power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least > 5 * power ? 10 : least > 2 * power ? 5 : least > power ? 2 : 1);
  for (int tick = 0; tick * step <= scale_.seconds * (1 + 1e-9); ++tick) {
    const float x = std::round(scale_.x_of(tick * step));
    const std::string label = number_text(tick * step, 6) + " s";
    draw.AddRectFilled({x, top + px(4)}, {x + px(1), film_top}, look().hover);
    if (x + px(4) + ImGui::CalcTextSize(label.c_str()).x < right)
      draw.AddText({x + px(4), top + px(1)}, look().dim, label.c_str());
  }
}

void TimelineStrip::draw_playhead(const Timeline& timeline, float top, float bottom) const {
  const float x = std::round(scale_.x_of(timeline.time));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({x - px(2), top}, {x + px(2), bottom}, look().card);
  draw.AddRectFilled({x - px(1), top}, {x + px(1), bottom}, look().accent);
  draw.AddTriangleFilled({x - px(5), top - px(1)}, {x + px(5), top - px(1)}, {x, top + px(6)}, look().accent);
}

void TimelineStrip::draw_lanes(Workspace& workspace, float height) {
  Scene& scene = workspace.scene;
  std::vector<Track>& tracks = scene.timeline.tracks;
  const std::vector<Trackable> trackables = trackables_of(scene);
  const auto now = tracked_values(scene), keyed = workspace.plays_timeline ? now : keyed_values(scene);
  std::optional<size_t> removed;
  ImGui::BeginChild("lanes", {0, height}, ImGuiChildFlags_NavFlattened, ImGuiWindowFlags_NoBackground);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  for (size_t index = 0; index < tracks.size(); ++index) {
    const float top = corner.y + ImGui::GetFrameHeight() * float(index);
    ImGui::PushID(static_cast<int>(index));
    ImGui::SetCursorScreenPos({corner.x, top});
    const bool has_changed = tracks[index].along.empty() && now[index] != keyed[index];
    if (draw_lane_head(workspace, index, trackable_for(tracks[index], trackables) == nullptr, has_changed))
      removed = index;
    ImGui::SetCursorScreenPos({scale_.left - px(key_reach), top});
    draw_lane(workspace, index);
    ImGui::PopID();
  }
  // A new track is the last, and must come into sight.
  if (const size_t known = std::exchange(lanes_drawn_, tracks.size()); known > 0 && known < tracks.size())
    ImGui::SetScrollHereY(1);
  ImGui::EndChild();
  if (removed) tracks.erase(tracks.begin() + std::ptrdiff_t(*removed));
}

bool TimelineStrip::draw_lane_head(Workspace& workspace, size_t index, bool is_idle, bool has_changed) {
  Scene& scene = workspace.scene;
  Track& track = scene.timeline.tracks[index];
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (ImGui::InvisibleButton("key", {side, side})) {
    selected_ = index;
    workspace.plays_timeline = false;
    attempt_edit(workspace, [&] { key_track(scene, index); });
  }
  draw_diamond({corner.x + side / 2, corner.y + side / 2}, px(5),
               has_changed              ? look().warning
               : ImGui::IsItemHovered() ? look().text
                                        : look().dim,
               has_changed || key_at(track, scene.timeline.time) != nullptr);
  tooltip(has_changed ? "Changed, but not kept: click to set its key here" : "Set a key here for this track alone");
  ImGui::SameLine(0, px(2));
  if (ImGui::InvisibleButton("name", {px(head_width - key_reach - 4) - 2 * side, side})) selected_ = index;
  const std::string name =
      track_name(scene, track.layer, track.path) + (track.along.empty()             ? ""
                                                    : track.along == cardioid_route ? ", on the cardioid"
                                                                                    : ", on a curve");
  draw_cut_text({ImGui::GetItemRectMin().x, corner.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetItemRectMax(), name,
                is_idle              ? look().warning
                : index == selected_ ? look().text
                                     : look().dim);
  tooltip(is_idle ? "The scene no longer has this. The track does nothing, and is not saved."
                  : whole_path(scene, track.layer, track.path));
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::options, "What it follows; or remove it")) ImGui::OpenPopup("options");
  if (!ImGui::IsPopupOpen("options")) return false;
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x + px(4), ImGui::GetItemRectMax().y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({px(320), 0});
  if (!ImGui::BeginPopup("options")) return false;
  bool is_removed = false;
  attempt_edit(workspace, [&] { is_removed = draw_track_options(scene, index, editor_, boxes_); });
  if (is_removed) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return is_removed;
}

void TimelineStrip::draw_lane(Workspace& workspace, size_t index) {
  Timeline& timeline = workspace.scene.timeline;
  Track& track = timeline.tracks[index];
  const float top = ImGui::GetCursorScreenPos().y, side = ImGui::GetFrameHeight(), pointer = ImGui::GetIO().MousePos.x;
  ImGui::InvisibleButton("lane", {scale_.width + 2 * px(key_reach), side});
  const std::optional<double> pointed =
      ImGui::IsItemHovered() ? key_time_near(track, scale_.seconds * (pointer - scale_.left) / scale_.width,
                                             scale_.seconds * px(key_reach) / scale_.width)
                             : std::nullopt;
  if (ImGui::IsItemActivated()) {
    selected_ = index;
    dragged_ = pointed;
  }
  if (is_dragged() && ImGui::IsMousePosValid() && dragged_) {
    const bool has_left = std::abs(pointer - ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left].x) > px(3);
    if (const double time = scale_.time_at(pointer); has_left && key_at(track, time) == nullptr)
      move_key(track, std::exchange(*dragged_, time), time);
    workspace.plays_timeline = false;
    editor_.seek(*dragged_);
  } else if (is_dragged() && ImGui::IsMousePosValid()) {
    scrub(workspace);
  }

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const float y = top + std::round(side / 2), playhead = std::round(scale_.x_of(timeline.time));
  draw.AddRectFilled({scale_.left, top + px(1)}, {scale_.left + scale_.width, top + side - px(1)}, look().well, px(3));
  for (size_t key = 0; key + 1 < track.keys.size(); ++key) {
    const Keyframe &from = track.keys[key], &to = track.keys[key + 1];
    if (from.easing == Easing::hold || from.value == to.value) continue;
    draw.AddRectFilled({scale_.x_of(from.time), y - px(1)}, {scale_.x_of(to.time), y + px(1)},
                       ImGui::GetColorU32(look().accent, 0.5F));
  }
  draw.AddRectFilled({playhead - px(1), top}, {playhead + px(1), top + side}, look().accent);
  const Keyframe* chosen = index == selected_ ? key_at(track, timeline.time) : nullptr;
  for (const Keyframe& key : track.keys) {
    const ImVec2 at(std::round(scale_.x_of(key.time)), y);
    const float radius = px(&key == chosen || pointed == key.time ? 7 : 5.5F);
    draw_diamond(at, radius + px(1.5F), look().well, true);
    draw_diamond(at, radius, &key == chosen ? look().accent : look().text, true);
  }
}

void TimelineStrip::draw_selected_key(Workspace& workspace) {
  Timeline& timeline = workspace.scene.timeline;
  selected_ = std::min(selected_, std::max<size_t>(timeline.tracks.size(), 1) - 1);
  if (timeline.tracks.empty() || workspace.plays_timeline ||
      key_at(timeline.tracks[selected_], timeline.time) == nullptr) {
    ImGui::AlignTextToFramePadding();
    return ImGui::TextDisabled("%s", hint_for(workspace));
  }
  if (!draw_key_row(workspace.scene, selected_, editor_, boxes_)) return;
  std::vector<Keyframe>& keys = timeline.tracks[selected_].keys;
  keys.erase(keys.begin() + (key_at(timeline.tracks[selected_], timeline.time) - keys.data()));
  if (keys.empty()) timeline.tracks.erase(timeline.tracks.begin() + std::ptrdiff_t(selected_));
  editor_.seek(timeline.time);
}

}  // namespace fieldscope
