#include "core/files/timeline_file.h"

#include <format>
#include <map>
#include <set>
#include <span>

#include "core/base/text.h"
#include "core/files/scene_file.h"
#include "core/files/tracks.h"
#include "core/formula/shared_formula.h"
#include "core/layers/kinds.h"
#include "core/math/typed_numbers.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"
#include "core/timeline/easing.h"
#include "core/timeline/keyframes.h"
#include "core/timeline/route.h"

namespace fieldscope {
namespace {

std::vector<std::string_view> repetition_names() { return {"once", "loop", "bounce"}; }

TomlNode text_node(std::string_view text) { return TomlNode(TomlNode::Kind::string, std::string(text)); }
TomlNode seconds_node(double seconds) { return TomlNode(TomlNode::Kind::word, Decimal::from_double(seconds).text()); }

double read_seconds(const TomlNode& node, double least) {
  return node.read([&](const std::string& text) { return read_number(text, least, Timeline::max_seconds); });
}

TomlNode& required(TomlNode& table, const char* key) {
  TomlNode* node = table.find(key);
  if (node == nullptr) table.refuse(std::format("'{}' is missing", key));
  return *node;
}

// A lone table stands for a list of one.
std::span<TomlNode> tables_in(TomlNode& list, size_t most) {
  if (list.kind() == TomlNode::Kind::table) return {&list, 1};
  if (list.items().size() > most) list.refuse(std::format("there may be at most {}", most));
  return list.items();
}

std::set<std::string> letters_of_formulas(const Scene& scene) {
  std::set<std::string> letters;
  for (const Layer& layer : scene.layers) {
    if (formula_of(layer).empty()) continue;
    for (const auto& [text, dialect, start] : formulas_of(layer)) {
      const auto formula = shared_formula(text, dialect, start);
      for (const std::string& name : formula->graph.parameters()) letters.insert(name);
    }
  }
  return letters;
}

// "c" is that of the top Julia set. A parameter goes by its name alone, and is added if only a formula has it.
std::string spelled_out(std::string path, Scene& scene, const std::set<std::string>& letters) {
  constexpr std::string_view parameters = "parameters.";
  for (size_t place = scene.layers.size(); place > 0 && path == "c"; --place) {
    const auto* fractal = scene.layers[place - 1].as<FractalLayer>();
    if (fractal != nullptr && fractal->plane == Plane::julia && &source_of(scene, *fractal) == fractal)
      path = std::format("layer.{}.c", place);
  }
  const std::string name = path.starts_with(parameters) ? path.substr(parameters.size()) : path;
  if (std::ranges::count(scene.parameters, name, &Parameter::name) == 0) {
    if (!letters.contains(name)) return path;
    scene.parameters.push_back({name});
  }
  return std::string(parameters) + name;
}

// A copy of the scene, on which keys are tried.
class Trial {
 public:
  explicit Trial(Scene scene) : scene_(std::move(scene)), first_view_(scene_.view), trackables_(trackables_of(scene_)) {
    for (const Trackable& trackable : trackables_) by_path_.emplace(path_of(trackable), &trackable);
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const View& first_view() const { return first_view_; }

  const Trackable& named(const std::string& path) const {
    const std::string plain = replaced(replaced(lower_case(path), "color", "colour"), "centre", "center");
    for (const std::string& spelling : {path, replaced(plain, "-", "_")}) {
      if (const auto found = by_path_.find(spelling); found != by_path_.end()) return *found->second;
    }
    if (path.ends_with("cycle_speed")) throw BadInput("colours keep one speed throughout; give their offset a track");
    for (const Layer& layer : scene_.layers) {
      const auto* fractal = layer.as<FractalLayer>();
      for (const char* key : {"c", "iterations", "bailout"}) {
        if (fractal != nullptr && plain == whole_path(scene_, layer.id, key))
          throw BadInput(quoted_excerpt(path) + " follows the fractal that its layer is linked to; move that one's");
      }
    }
    constexpr size_t most_listed = 24;
    std::vector<std::string> usual;
    for (const Trackable& trackable : trackables_) {
      if (trackable.is_usual && usual.size() < most_listed) usual.push_back(path_of(trackable));
    }
    throw BadInput("the scene has no " + quoted_excerpt(path) + " to move; it has " + listed(usual));
  }

  // A gradient has been checked as it was read.
  void check_last_key(const Track& track, const Trackable& trackable) const {
    const KeyValue& value = track.keys.back().value;
    if (!track.along.empty()) return check_last_point(track, trackable);
    if (!std::holds_alternative<KeyColours>(value)) trackable.set(value);
    if (track.path.starts_with("view.")) validate(scene_.view);
  }

 private:
  // A curve is slow to work out, and a later point that it lacks is reported when it is played.
  static void check_last_point(const Track& track, const Trackable& trackable) {
    constexpr int rough_digits = 17;
    constexpr size_t most_tried = 4;
    const auto& t = std::get<DecimalComplex>(track.keys.back().value);
    if (t.im.sign() != 0) throw BadInput("a key gives the curve's t, which is real");
    if (track.keys.size() > most_tried) return;
    const DecimalComplex point = point_on_route(track.along, t.re, rough_digits);
    if (!trackable.is_complex && point.im.sign() != 0) throw BadInput("the curve is complex, and the number is real");
  }

  std::string path_of(const Trackable& trackable) const { return whole_path(scene_, trackable.layer, trackable.path); }

  Scene scene_;
  View first_view_;
  std::vector<Trackable> trackables_;
  std::map<std::string, const Trackable*> by_path_;
};

// A view's keys keep from the one `before` whatever they do not name.
KeyValue read_value(TomlNode& key, KeyValue before) {
  if (auto* view = std::get_if<View>(&before)) {
    read_view(key, *view);
  } else if (auto* colours = std::get_if<KeyColours>(&before)) {
    const TomlNode* palette = key.find("palette");
    TomlNode* gradient = palette != nullptr ? key.find("gradient") : &required(key, "gradient");
    if (palette != nullptr) colours->palette = palette->read(palette_name);
    colours->gradient = gradient != nullptr ? read_gradient(*gradient) : std::vector<GradientStop>();
  } else {
    return read_complex(required(key, "value"));
  }
  return before;
}

Track read_track(TomlNode& table, const std::string& path, const Trial& trial) {
  const Trackable trackable = required(table, "path").at_place([&] { return trial.named(path); });
  KeyValue value = trackable.path == "view" ? trial.first_view() : trackable.get().value_or(DecimalComplex());
  Track track{.layer = trackable.layer, .path = trackable.path};
  if (const TomlNode* along = table.find("along")) {
    track.along = trimmed(along->text());
    if (lower_case(track.along) == cardioid_route) track.along = cardioid_route;
    if (!std::holds_alternative<DecimalComplex>(value)) along->refuse("only a number can follow a curve");
  }
  for (TomlNode& key : tables_in(required(table, "key"), Track::max_keys)) {
    const double time = read_seconds(required(key, "time"), 0);
    if (key_at(track, time) != nullptr) key.refuse(std::format("the track has a key at {} s already", time));
    const TomlNode* easing = key.find("easing");
    value = read_value(key, value);
    track.keys.push_back({time, value, easing != nullptr ? easing->read(read_easing) : Easing::smooth});
    key.at_place([&] { trial.check_last_key(track, trackable); });
  }
  if (track.keys.empty()) table.refuse("a track needs at least one key");
  std::ranges::sort(track.keys, {}, &Keyframe::time);
  return track;
}

std::vector<Track> read_tracks(std::span<TomlNode> tables, Scene& scene) {
  const std::set<std::string> letters = letters_of_formulas(scene);
  std::vector<std::string> paths;
  for (TomlNode& table : tables) {
    paths.push_back(required(table, "path").read([&](const std::string& text) {
      return spelled_out(std::string(trimmed(text)), scene, letters);
    }));
  }
  const Trial trial(scene);
  std::vector<Track> tracks;
  for (TomlNode& table : tables) {
    Track track = read_track(table, paths[tracks.size()], trial);
    const auto is_twin = [&](const Track& other) { return other.layer == track.layer && other.path == track.path; };
    if (std::ranges::any_of(tracks, is_twin))
      table.refuse(quoted_excerpt(whole_path(scene, track.layer, track.path)) + " has a track already");
    tracks.push_back(std::move(track));
  }
  return tracks;
}

void add_value(TomlNode& table, const KeyValue& value, bool names_transform) {
  if (const auto* view = std::get_if<View>(&value)) {
    const TomlNode keys = view_table(*view, names_transform);
    for (const TomlNode& key : keys.children()) table.add(key.key(), key);
  } else if (const auto* colours = std::get_if<KeyColours>(&value)) {
    table.add("palette", text_node(colours->palette));
    if (!colours->gradient.empty()) table.add("gradient", gradient_list(colours->gradient));
  } else {
    const auto& number = std::get<DecimalComplex>(value);
    table.add("value", text_node(number.im.sign() == 0 ? number.re.text() : number.text()));
  }
}

TomlNode track_table(const Track& track, const Scene& scene) {
  TomlNode table, keys(TomlNode::Kind::list);
  table.add("path", text_node(whole_path(scene, track.layer, track.path)));
  if (!track.along.empty()) table.add("along", text_node(track.along));
  ViewTransform inherited = scene.view.transform;
  for (const auto& [time, value, easing] : track.keys) {
    TomlNode& key = keys.add("", TomlNode());
    key.add("time", seconds_node(time));
    add_value(key, value, inherited != ViewTransform());
    key.add("easing", text_node(easing_names().at(size_t(easing))));
    if (const auto* view = std::get_if<View>(&value)) inherited = view->transform;
  }
  table.add("key", std::move(keys));
  return table;
}

}  // namespace

void read_timeline(TomlNode& table, Scene& scene) {
  identify_layers(scene);
  Timeline timeline = std::exchange(scene.timeline, {});
  auto& [tracks, seconds, repeat, time] = timeline;
  if (const TomlNode* node = table.find("seconds")) {
    const bool is_automatic = lower_case(trimmed(node->text())) == "auto";
    seconds = is_automatic ? std::nullopt : std::optional(read_seconds(*node, Timeline::min_seconds));
  }
  if (const TomlNode* node = table.find("repeat"))
    repeat = Repetition(node->read([](const std::string& text) { return index_of_name(text, repetition_names()); }));
  if (const TomlNode* node = table.find("time")) time = read_seconds(*node, 0);
  if (TomlNode* list = table.find("track")) tracks = read_tracks(tables_in(*list, Timeline::max_tracks), scene);
  scene.timeline = std::move(timeline);
}

TomlNode timeline_table(Scene scene) {
  identify_layers(scene);
  const std::vector<Trackable> trackables = trackables_of(scene);
  const auto& [tracks, seconds, repeat, time] = scene.timeline;
  TomlNode table, list(TomlNode::Kind::list);
  table.add("seconds", seconds ? seconds_node(*seconds) : text_node("auto"));
  table.add("repeat", text_node(repetition_names().at(size_t(repeat))));
  table.add("time", seconds_node(time));
  for (const Track& track : tracks) {
    if (trackable_for(track, trackables) != nullptr) list.add("", track_table(track, scene));
  }
  table.add("track", std::move(list));
  return table;
}

}  // namespace fieldscope
