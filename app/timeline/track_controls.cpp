#include "app/timeline/track_controls.h"

#include <array>
#include <format>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formula/definitions.h"
#include "core/scene/linked_layers.h"
#include "core/timeline/keyframes.h"
#include "core/timeline/route.h"

namespace fieldscope {
namespace {

std::string short_name(std::string path) {
  if (path == "view") return "View";
  if (path.starts_with("parameters.")) return replaced(path.substr(path.find('.') + 1), ".", " ");
  if (path.starts_with("colouring.")) path.erase(0, path.find('.') + 1);
  if (path.size() > 1) path[0] = static_cast<char>(std::toupper(path[0]));
  return replaced(replaced(path, "_", " "), ".", " ");
}

bool comes_first(const Trackable& trackable, const Scene& scene) {
  if (trackable.path.starts_with("spectrum.") && scene.spectrum.transforms == 0) return false;
  if (trackable.path.starts_with("profile.") && !scene.profile.shown) return false;
  return trackable.is_usual || trackable.path == "view.rotate" || trackable.path == "view.span";
}

// Those of one layer, or of none. Returns the one that was chosen.
const Trackable* draw_trackables(const std::vector<Trackable>& all, std::optional<LayerId> layer, const Scene& scene) {
  const Timeline& timeline = scene.timeline;
  const Trackable* chosen = nullptr;
  const auto draw_items = [&](bool are_first) {
    for (const Trackable& one : all) {
      if (one.layer != layer || comes_first(one, scene) != are_first || (!one.limits.slider && !one.get())) continue;
      const bool is_there =
          std::ranges::any_of(timeline.tracks, [&](const Track& track) { return one.is_moved_by(track); });
      ImGui::PushID(one.path.c_str());
      if (ImGui::MenuItem(short_name(one.path).c_str(), nullptr, is_there, !is_there)) chosen = &one;
      ImGui::PopID();
    }
  };
  draw_items(true);
  const auto is_other = [&](const Trackable& one) { return one.layer == layer && !comes_first(one, scene); };
  if (std::ranges::any_of(all, is_other) && ImGui::BeginMenu("Other numbers")) {
    draw_items(false);
    ImGui::EndMenu();
  }
  return chosen;
}

std::string number_as_typed(const DecimalComplex& number) {
  return number.im.sign() == 0 ? number.re.text() : number.text();
}

// A circle round the origin, or a wave, through the value.
std::string first_curve(const DecimalComplex& value, bool is_complex) {
  if (!is_complex) return number_text(value.re.to_double(), 6) + " + sin(2 pi t)";
  const double radius = length(rounded(value));
  return number_text(radius > 0 ? radius : 1, 4) + " exp(2 pi i t)";
}

void draw_route(Scene& scene, size_t index, const Trackable& trackable, TimelineEditor& editor, ExactBoxes& boxes) {
  const std::string along = scene.timeline.tracks[index].along;
  const auto value = std::get<DecimalComplex>(trackable.get().value_or(DecimalComplex()));
  const bool is_complex = trackable.is_complex && (trackable.layer || value.im.sign() != 0 || along == cardioid_route);
  constexpr std::array labels{"Keys", "Curve", "Cardioid"};
  row("Follows");
  const auto chosen =
      segments(std::span(labels).first(is_complex ? 3 : 2),
               along.empty()             ? 0
               : along == cardioid_route ? 2
                                         : 1,
               std::array{"Each key is a value", "A formula in t. Each key is a value of t.",
                          "The edge of the Mandelbrot set's main body. Each key is an angle, in turns."});
  if (chosen)
    return editor.follow_route(scene, index,
                               *chosen == 0   ? ""
                               : *chosen == 1 ? first_curve(value, is_complex)
                                              : std::string(cardioid_route));
  if (along.empty() || along == cardioid_route) return;
  row("Curve");
  boxes.draw("curve", along, full_width(),
             [&](const std::string& text) { editor.follow_route(scene, index, std::string(trimmed(text))); });
}

// Throws BadInput if the scene could not take it.
DecimalComplex typed_key_value(Scene trial, size_t index, const std::string& text) {
  Track& track = trial.timeline.tracks[index];
  const int digits = digits_for_span(trial.view.span);
  const std::vector<Trackable> trackables = trackables_of(trial);
  const Trackable* trackable = trackable_for(track, trackables);
  const bool is_complex = track.along.empty() && trackable != nullptr && trackable->is_complex;
  const bool is_point = is_complex && !track.path.starts_with("parameters.");
  DecimalComplex value = is_point     ? evaluate_complex(text, digits)
                         : is_complex ? evaluate_parameter(text, digits)
                                      : DecimalComplex{evaluate_decimal(text, digits), {}};
  if (trackable != nullptr && track.along.empty()) trackable->set(value);
  track.keys = {{0, value}};
  trial = with_tracks_applied(trial, {.tracks = {track}}, 0);
  validate(trial.view);
  check_complex_parameters(trial);
  return value;
}

void draw_easing_choice(Easing& easing) {
  constexpr std::array<std::pair<const char*, const char*>, 6> choices{
      {{"Smooth", "Flows through both keys without a jolt"},
       {"Linear", "At one speed"},
       {"Ease", "From rest, and to rest"},
       {"Ease in", "From rest, ever faster"},
       {"Ease out", "Ever slower, to rest"},
       {"Hold", "Stays, and jumps at the next key"}}};
  ImGui::SetNextItemWidth(px(100));
  if (!ImGui::BeginCombo("##easing", choices.at(size_t(easing)).first))
    return tooltip("How it goes on to the next key");
  for (size_t index = 0; index < choices.size(); ++index) {
    if (ImGui::Selectable(choices[index].first, index == size_t(easing))) easing = Easing(index);
    tooltip(choices[index].second);
  }
  ImGui::EndCombo();
}

void label_before(const char* text) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", text);
  ImGui::SameLine();
}

}  // namespace

std::string track_name(const Scene& scene, std::optional<LayerId> layer, const std::string& path) {
  const Layer* owner = scene.layers.size() > 1 ? layer_with_id(scene, layer) : nullptr;
  return owner == nullptr ? short_name(path)
                          : std::format("{} · {}", owner - scene.layers.data() + 1, short_name(path));
}

bool draw_track_menu(Scene& scene) {
  constexpr size_t longest_formula = 32;
  const std::vector<Trackable> all = trackables_of(scene);
  const Trackable* chosen = draw_trackables(all, std::nullopt, scene);
  ImGui::Separator();
  for (size_t place = 0; place < scene.layers.size(); ++place) {
    const Layer& layer = scene.layers[place];
    const auto* fractal = layer.as<FractalLayer>();
    const std::string formula = fractal != nullptr && &source_of(scene, *fractal) != fractal
                                    ? "Another colouring"
                                    : replaced(replaced(own_text(formula_of(layer)), "\n", " "), "#", "");
    const std::string title = std::format("Layer {}   {}", place + 1, formula.size() <= longest_formula ? formula : "");
    if (!ImGui::BeginMenu(title.c_str())) continue;
    if (const Trackable* one = draw_trackables(all, layer.id, scene)) chosen = one;
    ImGui::EndMenu();
  }
  if (chosen != nullptr) add_track(scene, *chosen);
  return chosen != nullptr;
}

bool draw_track_options(Scene& scene, size_t index, TimelineEditor& editor, ExactBoxes& boxes) {
  const std::vector<Trackable> all = trackables_of(scene);
  const Track& track = scene.timeline.tracks[index];
  const Trackable* trackable = trackable_for(track, all);
  if (trackable != nullptr && std::holds_alternative<DecimalComplex>(track.keys[0].value)) {
    draw_route(scene, index, *trackable, editor, boxes);
  }
  return ImGui::Button("Remove the track", {full_width(), 0});
}

bool draw_key_row(Scene& scene, size_t index, TimelineEditor& editor, ExactBoxes& boxes) {
  Track& track = scene.timeline.tracks[index];
  Keyframe& key = *key_at(track, scene.timeline.time);
  const double time = key.time;
  std::optional<double> new_time;
  ImGui::PushID(std::format("{} {}", index, time).c_str());
  label_before("Key at");
  boxes.draw("time", number_text(time), px(56), [&](const std::string& text) {
    const double typed = evaluate_number(text, 0, Timeline::max_seconds);
    Track trial = track;
    move_key(trial, time, typed);
    new_time = typed;
  });
  ImGui::SameLine(0, px(14));
  // The last key has no leg after it, so its easing would do nothing.
  if (&key != &track.keys.back()) {
    label_before("Then");
    draw_easing_choice(key.easing);
    ImGui::SameLine(0, px(14));
  }
  if (auto* number = std::get_if<DecimalComplex>(&key.value)) {
    label_before(track.along.empty() ? "Value" : "t");
    boxes.draw("value", number_as_typed(*number), std::clamp(width_before(ImGui::GetFrameHeight()), px(40), px(240)),
               [&](const std::string& text) {
                 *number = typed_key_value(scene, index, text);
                 editor.seek(time);
               });
    ImGui::SameLine();
  } else if (auto* view = std::get_if<View>(&key.value)) {
    label_before("Rotation");
    boxes.draw("degrees", number_text(view->rotation_degrees), px(64), [&](const std::string& text) {
      view->rotation_degrees = evaluate_degrees(text);
      editor.seek(time);
    });
    tooltip("In degrees. Whole turns count, so 720 goes round twice.");
    ImGui::SameLine();
  }
  const bool is_removed = icon_button(Icon::remove, "Remove the key");
  ImGui::PopID();
  if (!new_time) return is_removed;
  move_key(track, time, *new_time);
  editor.seek(*new_time);
  return false;
}

}  // namespace fieldscope
