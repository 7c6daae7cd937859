#include "app/timeline/timeline_editor.h"

#include <cmath>
#include <format>

#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/scene/layers.h"
#include "core/timeline/keyframes.h"
#include "core/timeline/route.h"

namespace fieldscope {
namespace {

constexpr double appended_seconds = 2, seconds_round_a_route = 10;

// It changes by itself, which is no edit.
bool is_cycling_offset(const Scene& scene, std::optional<LayerId> id, const std::string& path) {
  const Layer* layer = layer_with_id(scene, id);
  const auto* fractal = layer != nullptr ? layer->as<FractalLayer>() : nullptr;
  return fractal != nullptr && fractal->colouring.cycle_speed != 0 && path == "colouring.offset";
}

bool has_track(const Timeline& timeline, const Trackable& trackable) {
  return std::ranges::any_of(timeline.tracks, [&](const Track& track) { return trackable.is_moved_by(track); });
}

void push_track(Timeline& timeline, Track track) {
  if (timeline.tracks.size() >= Timeline::max_tracks)
    throw BadInput(std::format("a timeline may have at most {} tracks", Timeline::max_tracks));
  timeline.tracks.push_back(std::move(track));
}

// The last before `time`, or else the first after it.
std::optional<double> neighbouring_key_time(const Timeline& timeline, double time) {
  std::optional<double> before, after;
  for (const Track& track : timeline.tracks) {
    for (const Keyframe& key : track.keys) {
      if (key.time <= time - Timeline::least_gap) before = std::max(before.value_or(key.time), key.time);
      if (key.time >= time + Timeline::least_gap) after = std::min(after.value_or(key.time), key.time);
    }
  }
  return before ? before : after;
}

// For a number that is automatic.
KeyValue middle_of_slider(const Limits& limits) {
  const auto [low, high, is_logarithmic] = limits.slider.value_or(SliderRange{1, 1});
  const double middle = is_logarithmic ? std::sqrt(low * high) : (low + high) / 2;
  return DecimalComplex{Decimal::parse(std::format("{:.1g}", middle)), {}};
}

// Each starts from the value that it had, at the key beside `time`.
void add_changed_tracks(Scene& scene, Scene before, double time) {
  Timeline& timeline = scene.timeline;
  const std::vector<Trackable> now = trackables_of(scene), then = trackables_of(before);
  for (const Track& track : timeline.tracks) {
    const Trackable *own = trackable_for(track, now), *old = trackable_for(track, then);
    // A part that has a track, such as the rotation, does not count as a change to its whole.
    if (own != nullptr && old != nullptr && own->is_part && own->get()) old->set(*own->get());
  }
  const std::optional<double> start = neighbouring_key_time(timeline, time);
  for (const Trackable& trackable : now) {
    Track track{.layer = trackable.layer, .path = trackable.path};
    const Trackable* old = trackable_for(track, then);
    if (!trackable.is_usual || old == nullptr || has_track(timeline, trackable) ||
        is_cycling_offset(scene, track.layer, track.path))
      continue;
    const std::optional<KeyValue> value = trackable.get(), old_value = old->get();
    if (!value || !old_value || value == old_value) continue;
    set_key(track, start.value_or(time), *old_value);
    push_track(timeline, std::move(track));
  }
}

}  // namespace

std::vector<std::optional<KeyValue>> tracked_values(Scene scene) {
  std::vector<std::optional<KeyValue>> values;
  const std::vector<Trackable> trackables = trackables_of(scene);
  for (const Track& track : scene.timeline.tracks) {
    const Trackable* trackable = trackable_for(track, trackables);
    const bool is_steady = trackable != nullptr && !is_cycling_offset(scene, track.layer, track.path);
    values.push_back(is_steady ? trackable->get() : std::nullopt);
  }
  return values;
}

void TimelineEditor::play(Workspace& workspace) {
  const Timeline& timeline = workspace.scene.timeline;
  if (!moves(timeline)) {
    workspace.notice = "Nothing would move: change the scene at another time, and set a key there.";
    return;
  }
  workspace.plays_timeline = has_started_ = true;
  workspace.explore.autopilot = false;
  workspace.aids.path = PathOfC::none;
  seek(timeline.time < timeline.length() ? timeline.time : 0);
}

void TimelineEditor::pause(Workspace& workspace) {
  // At a tidy time, in case a key is set there.
  if (std::exchange(workspace.plays_timeline, false)) seek(std::round(workspace.scene.timeline.time * 100) / 100);
}

void TimelineEditor::show(Workspace& workspace, double time) {
  Scene& scene = workspace.scene;
  if (std::ranges::any_of(scene.timeline.tracks, [](const Track& track) { return track.path.starts_with("view"); })) {
    scene.view = workspace.motion.destination().value_or(scene.view);
    workspace.motion.stop();
  }
  try {
    scene = scene_at_time(scene, time);
    if (workspace.plays_timeline) shown_ = tracked_values(scene);
  } catch (const BadInput& error) {
    scene.timeline.time = time;
    workspace.notice = error.what();
    workspace.plays_timeline = false;
  }
}

bool TimelineEditor::update(Workspace& workspace, double seconds) {
  Scene& scene = workspace.scene;
  identify_layers(scene);
  std::erase_if(scene.timeline.tracks,
                [&](const Track& track) { return track.layer && layer_with_id(scene, track.layer) == nullptr; });
  if (scene.timeline.tracks.empty()) {
    workspace.last_keyed.reset();
  } else if (!workspace.last_keyed) {
    workspace.last_keyed = std::make_shared<Scene>(scene);
  }
  if (sought_) {
    elapsed_ = *std::exchange(sought_, std::nullopt);
    show(workspace, elapsed_);
  } else if (workspace.plays_timeline && (scene.timeline.tracks.empty() || tracked_values(scene) != shown_)) {
    workspace.plays_timeline = false;  // The user has taken hold of something that it moves.
  } else if (workspace.plays_timeline) {
    elapsed_ += seconds;
    show(workspace, time_after(scene.timeline, elapsed_));
    if (scene.timeline.repeat == Repetition::once && elapsed_ >= scene.timeline.length())
      workspace.plays_timeline = false;
  }
  return std::exchange(has_started_, false);
}

void TimelineEditor::key_scene(Workspace& workspace, double time) {
  Scene& scene = workspace.scene;
  Timeline& timeline = scene.timeline;
  if (timeline.tracks.empty()) {
    timeline.tracks.push_back({.path = "view", .keys = {{time, scene.view}}});
  } else if (workspace.last_keyed) {
    add_changed_tracks(scene, *workspace.last_keyed, time);
  }
  const std::vector<Trackable> trackables = trackables_of(scene);
  for (Track& track : timeline.tracks) {
    const Trackable* trackable = trackable_for(track, trackables);
    if (trackable != nullptr && track.along.empty() && trackable->get()) set_key(track, time, *trackable->get());
  }
  if (timeline.seconds) timeline.seconds = std::max(*timeline.seconds, time);
  workspace.last_keyed = std::make_shared<Scene>(scene);
  seek(time);
}

void TimelineEditor::append_scene(Workspace& workspace) {
  const Scene& scene = workspace.scene;
  const double time = scene.timeline.tracks.empty() ? 0 : scene.timeline.last_key_time() + appended_seconds;
  if (time > Timeline::max_seconds)
    throw BadInput(std::format("a timeline may last at most {} s", Timeline::max_seconds));
  key_scene(workspace, time);
}

void key_track(Scene& scene, size_t index) {
  Timeline& timeline = scene.timeline;
  Track& track = timeline.tracks.at(index);
  const std::vector<Trackable> trackables = trackables_of(scene);
  const Trackable* trackable = track.along.empty() ? trackable_for(track, trackables) : nullptr;
  const std::optional<KeyValue> value = trackable != nullptr ? trackable->get() : std::nullopt;
  set_key(track, timeline.time, value.value_or(value_at(track, timeline, timeline.time)));
}

void add_track(Scene& scene, const Trackable& trackable) {
  if (has_track(scene.timeline, trackable)) return;
  const KeyValue value = trackable.get().value_or(middle_of_slider(trackable.limits));
  trackable.set(value);
  push_track(scene.timeline,
             {.layer = trackable.layer, .path = trackable.path, .keys = {{scene.timeline.time, value}}});
}

void TimelineEditor::follow_route(Scene& scene, size_t index, const std::string& route) {
  Scene changed = scene;
  Track& track = changed.timeline.tracks.at(index);
  const auto number = [](double value) { return DecimalComplex{Decimal::parse(std::format("{:.4f}", value)), {}}; };
  if (route.empty()) {
    for (Keyframe& key : track.keys)
      key.value = point_on_route(track.along, std::get<DecimalComplex>(key.value).re, digits_for_span(scene.view.span));
  } else if (track.along.empty()) {
    const double length = scene.timeline.length() > 0 ? scene.timeline.length() : seconds_round_a_route;
    const double first =
        route == cardioid_route ? turns_round_cardioid(rounded(std::get<DecimalComplex>(track.keys[0].value))) : 0;
    track.keys = {{0, number(first), Easing::linear}, {length, number(first + 1), Easing::linear}};
  }
  track.along = route;
  // Whatever is wrong with a key would stop the scene's file from opening.
  for (const Keyframe& key : track.keys) with_tracks_applied(changed, {.tracks = {track}}, key.time);
  scene.timeline.tracks[index].keys = track.keys;
  scene.timeline.tracks[index].along = route;
  seek(scene.timeline.time);
}

}  // namespace fieldscope
