#include "core/files/tracks.h"

#include <cmath>
#include <format>
#include <numbers>

#include "core/files/scene_file.h"
#include "core/math/big_float.h"
#include "core/math/typed_numbers.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"
#include "core/timeline/fade.h"
#include "core/timeline/keyframes.h"
#include "core/timeline/route.h"

namespace fieldscope {
namespace {

constexpr int digits_of_a_double = 17;

Trackable view_trackable(View& view) {
  return {.path = "view",
          .is_usual = true,
          .get = [&view] { return view; },
          .set = [&view](const KeyValue& value) { view = std::get<View>(value); }};
}

Trackable parameter_trackable(Parameter& parameter) {
  const auto set = [&parameter](const KeyValue& value) {
    const auto& [re, im] = std::get<DecimalComplex>(value);
    for (const Decimal& part : {re, im}) read_number(part.text());
    parameter.value = re;
    if (parameter.imaginary || im.sign() != 0) parameter.imaginary = im;
  };
  return {.path = "parameters." + parameter.name,
          .is_usual = true,
          .is_complex = true,
          .get = [&parameter] { return DecimalComplex{parameter.value, parameter.imaginary.value_or(Decimal())}; },
          .set = set};
}

Trackable gradient_trackable(std::optional<LayerId> layer, std::string_view path, auto& colouring) {
  const auto set = [&colouring](const KeyValue& value) {
    colouring.palette = std::get<KeyColours>(value).palette;
    colouring.gradient = std::get<KeyColours>(value).gradient;
  };
  return {.layer = layer,
          .path = std::string(path),
          .is_usual = true,
          .get = [&colouring] { return KeyColours{colouring.palette, colouring.gradient}; },
          .set = set};
}

Trackable number_trackable(const Scene& scene, const SceneNumber& number) {
  const SceneNumber::Member& member = number.member;
  Trackable trackable{.path = number.path,
                      .limits = number.limits,
                      .is_complex = number.is_complex(),
                      .is_rounded = !number.is_complex() && !std::holds_alternative<Decimal*>(member) &&
                                    !std::holds_alternative<std::optional<Decimal>*>(member),
                      .get = [number] { return std::optional<KeyValue>(number.get()); },
                      .set = [number](const KeyValue& value) { number.set(std::get<DecimalComplex>(value)); }};
  std::string& path = trackable.path;
  if (constexpr std::string_view list = "layer."; path.starts_with(list)) {
    trackable.layer = scene.layers.at(std::stoul(path.substr(list.size())) - 1).id;
    path.erase(0, path.find('.', list.size()) + 1);
  }
  trackable.is_part = path.starts_with("view.") || path.starts_with("colouring.gradient.") ||
                      path.starts_with("gradient.") ||
                      (path.starts_with("parameters.") && (path.ends_with(".value") || path.ends_with(".imaginary")));
  trackable.is_usual = number.limits.slider && !trackable.is_part;
  return trackable;
}

// A smooth leg beside a fast one may swing past its keys, and a curve knows no limits.
DecimalComplex within_limits(DecimalComplex number, const Trackable& trackable) {
  if (!trackable.is_rounded) return number;
  const double value = std::clamp(number.re.to_double(), trackable.limits.lowest, trackable.limits.highest);
  return {Decimal::from_double(value), number.im};
}

void apply_track(const Track& track, const Timeline& timeline, double time, const Trackable& trackable,
                 const View& view) {
  const bool needs_a_double = trackable.is_rounded || !track.along.empty();
  KeyValue value = value_at(track, timeline, time, needs_a_double ? digits_of_a_double : 0);
  if (auto* number = std::get_if<DecimalComplex>(&value)) {
    const double depth = std::max(0.0, -log2_of(view.span) * std::numbers::ln2 / std::numbers::ln10);
    if (!track.along.empty()) *number = point_on_route(track.along, number->re, digits_of_a_double + int(depth));
    *number = within_limits(*number, trackable);
  }
  trackable.set(value);
}

}  // namespace

std::vector<Trackable> trackables_of(Scene& scene) {
  std::vector<Trackable> trackables{view_trackable(scene.view)};
  for (Parameter& parameter : scene.parameters) trackables.push_back(parameter_trackable(parameter));
  for (Layer& layer : scene.layers) {
    if (auto* fractal = layer.as<FractalLayer>())
      trackables.push_back(gradient_trackable(layer.id, "colouring.gradient", fractal->colouring));
    if (auto* cloud = layer.as<CloudLayer>(); cloud != nullptr && !cloud->has_three_limits())
      trackables.push_back(gradient_trackable(layer.id, ramp_path, *cloud));
  }
  for (const SceneNumber& number : numbers_of(scene)) {
    // Colours cycle at one speed: a change would make them jump.
    if (!number.path.ends_with(".cycle_speed")) trackables.push_back(number_trackable(scene, number));
  }
  return trackables;
}

const Trackable* trackable_for(const Track& track, const std::vector<Trackable>& trackables) {
  const auto found = std::ranges::find_if(trackables, [&](const Trackable& one) { return one.is_moved_by(track); });
  return found != trackables.end() ? &*found : nullptr;
}

std::string whole_path(const Scene& scene, std::optional<LayerId> layer, const std::string& path) {
  const Layer* owner = layer_with_id(scene, layer);
  return owner == nullptr ? path : std::format("layer.{}.{}", owner - scene.layers.data() + 1, path);
}

void copy_tracks(Scene& scene, LayerId from, LayerId to) {
  const std::vector<Trackable> trackables = trackables_of(scene);
  std::vector<Track>& tracks = scene.timeline.tracks;
  for (Track track : std::vector(tracks)) {
    if (std::exchange(track.layer, to) != from || tracks.size() >= Timeline::max_tracks) continue;
    if (trackable_for(track, trackables) != nullptr) tracks.push_back(std::move(track));
  }
}

void hand_over_orbits(Scene& scene, const Layer& leaving) {
  const auto* source = leaving.as<FractalLayer>();
  const auto heir = std::ranges::find_if(scene.layers, [&](const Layer& layer) {
    const auto* fractal = layer.as<FractalLayer>();
    return fractal != nullptr && fractal != source && &source_of(scene, *fractal) == source;
  });
  if (heir == scene.layers.end()) return;
  follow_links(scene);
  const auto is_shared = [](const Track& track) {
    return track.path != "opacity" && !track.path.starts_with("colouring.");
  };
  std::vector<Track>& tracks = scene.timeline.tracks;
  std::erase_if(tracks, [&](const Track& track) { return track.layer == heir->id && is_shared(track); });
  for (Track& track : tracks) {
    if (track.layer == leaving.id && is_shared(track)) track.layer = heir->id;
  }
  heir->as<FractalLayer>()->is_linked = false;
}

Scene with_tracks_applied(Scene scene, const Timeline& timeline, double time) {
  identify_layers(scene);
  // Wholes come first, so that a track of one of their parts has the last word. A gradient may get other stops.
  for (const bool are_parts : {false, true}) {
    const std::vector<Trackable> trackables = trackables_of(scene);
    bool has_parts = false;
    for (const Track& track : timeline.tracks) {
      const Trackable* trackable = trackable_for(track, trackables);
      if (trackable == nullptr) continue;
      has_parts = has_parts || trackable->is_part;
      if (trackable->is_part == are_parts) apply_track(track, timeline, time, *trackable, scene.view);
    }
    if (!has_parts) break;
  }
  follow_links(scene);
  return scene;
}

Scene scene_at_time(const Scene& scene, double time) {
  Scene moment = with_tracks_applied(scene, scene.timeline, time);
  moment.timeline.time = time;
  for (Parameter& parameter : moment.parameters) {
    if (!(parameter.step > 0) ||
        std::ranges::count(scene.timeline.tracks, "parameters." + parameter.name, &Track::path) == 0)
      continue;
    const auto snap = [&](Decimal& part) {
      const double stepped = std::round(part.to_double() / parameter.step) * parameter.step;
      if (std::isfinite(stepped)) part = Decimal::parse(std::format("{:.15g}", stepped));
    };
    snap(parameter.value);
    if (parameter.imaginary) snap(*parameter.imaginary);
  }
  return moment;
}

void check_whole_scene(Scene scene) {
  scene.timeline = {};
  TomlNode table = scene_table(scene);
  read_scene(table);
}

Scene with_colours_cycled(Scene scene, double seconds) {
  for (FractalLayer* fractal : layers_of<FractalLayer>(scene))
    fractal->colouring.offset += std::fmod(fractal->colouring.cycle_speed * seconds, 1);
  return scene;
}

}  // namespace fieldscope
