#include "app/explore/steady_motion.h"

#include <algorithm>
#include <cmath>

#include "app/ui/widgets.h"
#include "core/math/complex_functions.h"
#include "core/scene/layers.h"
#include "core/timeline/route.h"

namespace fieldscope {
namespace {

constexpr double held_octaves_a_second = 1.6, pilot_octaves_a_second = 0.9;
constexpr int scout_height = 48;

bool shows_cycling(const Layer& layer, const Scene& scene) {
  const auto* fractal = layer.as<FractalLayer>();
  return fractal != nullptr && fractal->colouring.cycle_speed != 0 && layer.visible && !is_covered(layer, scene);
}

bool is_cycling(const Workspace& workspace) {
  const auto cycles = [&](const Layer& layer) { return shows_cycling(layer, workspace.scene); };
  return !workspace.startup.holds_still && std::ranges::any_of(workspace.scene.layers, cycles);
}

// How far each pixel's colour is from the mean of its neighbours. It is capped, so that many edges beat one hard edge.
std::vector<double> roughness_of(const ScoutPicture& scout) {
  constexpr int cap = 240;
  const int width = scout.size.width;
  std::vector<double> roughness(scout.pixels.size());
  for (int y = 1; y + 1 < scout.size.height; ++y) {
    for (int x = 1; x + 1 < width; ++x) {
      const int at = y * width + x;
      int sum = 0;
      for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
        const auto level = [&](int offset) { return int(scout.pixels[at + offset].*channel); };
        sum += std::abs(4 * level(0) - level(-1) - level(1) - level(-width) - level(width));
      }
      roughness[at] = double(std::min(sum, cap)) / cap;
    }
  }
  return roughness;
}

}  // namespace

bool is_in_steady_motion(const Workspace& workspace) {
  return workspace.explore.autopilot ||
         (workspace.aids.path != PathOfC::none && drawn_fractal(workspace.scene) != nullptr) || is_cycling(workspace);
}

void zoom_while_held(Workspace& workspace, double seconds) {
  const ExploreControls& controls = workspace.explore;
  const bool is_held = controls.is_zoom_key_held || (workspace.pointer && ImGui::IsMouseDown(ImGuiMouseButton_Middle));
  const int direction = is_held ? (ImGui::GetIO().KeyShift ? -1 : 1) : controls.zoom_button;
  if (direction == 0) return;
  workspace.motion.zoom(direction * held_octaves_a_second * seconds,
                        workspace.pointer.value_or(middle_of(workspace.picture)));
}

void cycle_colours(Workspace& workspace, double seconds) {
  if (!is_cycling(workspace)) return;
  for (Layer& layer : workspace.scene.layers) {
    if (!shows_cycling(layer, workspace.scene)) continue;
    FractalColouring& colouring = layer.as<FractalLayer>()->colouring;
    const double turns = colouring.offset + colouring.cycle_speed * seconds;
    colouring.offset = std::round((turns - std::floor(turns)) * 1e6) / 1e6;
  }
}

DecimalComplex along(PathOfC path, const DecimalComplex& c, double turns) {
  using C = Complex<double>;
  constexpr double usual_radius = 0.7885;  // For a c at the origin, or lost far away. It crosses the set's edge often.
  C point{c.re.to_double(), c.im.to_double()};
  if (!(length(point) > 1e-6 && length(point) < 1e6)) point = {usual_radius, 0};
  point = path == PathOfC::circle ? complex_exp(C{0, argument(point) + 2 * half_turn * turns}) * length(point)
                                  : point_on_cardioid(turns_round_cardioid(point) + turns);
  constexpr int digits = 9;
  return {Decimal::parse(number_text(point.re, digits)), Decimal::parse(number_text(point.im, digits))};
}

PictureOrder scout_order(const Scene& whole, Size picture) {
  Scene scene{.layers = whole.layers, .parameters = whole.parameters, .view = whole.view, .image = whole.image};
  if (FractalLayer* fractal = drawn_fractal(scene)) fractal->colouring = {};
  const int width = scout_height * picture.width / picture.height;
  return {scene, {std::clamp(width, 8, 4 * scout_height), scout_height}};
}

std::optional<PixelPoint> most_detailed_place(const ScoutPicture& scout, PixelPoint heading) {
  constexpr int reach = 2;
  constexpr double least_detail = 0.12, steadiness = 24;
  const auto [width, height] = scout.size;
  const std::vector<double> roughness = roughness_of(scout);
  std::optional<PixelPoint> best;
  double best_score = 0;
  for (int y = reach; y + reach < height; ++y) {
    for (int x = reach; x + reach < width; ++x) {
      double around = 0;
      for (int dy = -reach; dy <= reach; ++dy) {
        for (int dx = -reach; dx <= reach; ++dx) around += roughness[(y + dy) * width + x + dx];
      }
      const double detail = std::sqrt(roughness[y * width + x] * around) / (2 * reach + 1);
      const PixelPoint place{x + 0.5, y + 0.5};
      const double distance = length_of(place - heading) / height;
      const double score = detail / (1 + steadiness * distance * distance);
      if (detail < least_detail || score <= best_score) continue;
      best = place;
      best_score = score;
    }
  }
  return best;
}

void Autopilot::aim(Workspace& workspace, const ScoutPicture& scout) {
  const DecimalComplex heading = target_.value_or(point_at(workspace.scene.view, workspace.picture, anchor_));
  if (const auto place = most_detailed_place(scout, pixel_of(scout.view, scout.size, heading))) {
    target_ = point_at(scout.view, scout.size, *place, 3);
    log2_span_seen_ = log2_span(scout.view);
  } else {
    workspace.explore.autopilot = false;
    workspace.notice = "The autopilot finds no detail here.";
  }
}

void Autopilot::steer(Workspace& workspace, const SidePictureStatus& pictures, double seconds) {
  ExploreControls& controls = workspace.explore;
  View& view = workspace.scene.view;
  const Size size = workspace.picture;
  const PixelPoint middle = middle_of(size);
  if (controls.autopilot && !left_at_) {
    workspace.motion.stop();
    workspace.notice.clear();
    anchor_ = workspace.pointer.value_or(middle);
  } else if (left_at_ != view || workspace.motion.is_moving() || pictures.is_scout_refused) {
    controls.autopilot = false;
  } else if (pictures.scout) {
    aim(workspace, *pictures.scout);
  }
  if (!controls.autopilot) {
    *this = {};
    return;
  }

  if (target_) {
    constexpr double easing_seconds = 0.4, centring_per_octave = 0.6;
    // It slows as it gets ahead of what it has seen, and so never loses the edge on a slow machine.
    constexpr double most_octaves_unseen = 2;
    const double caution = std::clamp(most_octaves_unseen - (log2_span_seen_ - log2_span(view)), 0.0, 1.0);
    const double share = 1 - std::exp(-seconds / easing_seconds);
    anchor_ = glm::mix(anchor_, pixel_of(view, size, *target_), share);
    speed_ = std::lerp(speed_, pilot_octaves_a_second * caution, share);
    const double octaves = speed_ * seconds;
    const double pull = centring_per_octave * octaves;
    view = panned(zoomed(view, size, anchor_, std::exp2(octaves)), size, (middle - anchor_) * pull);
  }
  left_at_ = view;
}

}  // namespace fieldscope
