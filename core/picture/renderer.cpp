#include "core/picture/renderer.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "core/analysis/analysis.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/stopwatch.h"
#include "core/layers/dressing.h"
#include "core/layers/kinds.h"
#include "core/overlay/overlay.h"
#include "core/render/buffer.h"
#include "core/render/kernels.h"
#include "core/render/theme.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"
#include "core/scene/placement.h"
#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

// Whether it matters to this layer or another what is background, and what is only of the background's colour.
bool needs_bare_ground(const Layer& layer) {
  return layer.visible &&
         (layer.mask || layer.blend != BlendMode::normal || (layer.opacity < 1 && fills_picture(layer)));
}

// In this scene, layers leave transparent what they would paint as background. Nothing if no layer needs that.
std::optional<Scene> on_bare_ground(const Scene& scene) {
  if (std::ranges::none_of(scene.layers, needs_bare_ground)) return std::nullopt;
  Scene bare = scene;
  bare.figure.matte = Rgba{0, 0, 0, 0};
  return bare;
}

bool computes_for(const LayerRenderer& worker, const LayerRenderer& other) {
  return &worker == &other || (worker.shared_work() && worker.shared_work() == other.shared_work());
}

// Fields and images may be undefined in places.
bool leaves_no_ground(const StackedLayer& stacked, const Scene& scene) {
  return scene.layers[stacked.index].as<FractalLayer>() != nullptr && stacked.opacity == 1 && stacked.masks.empty() &&
         !stacked.renderer->has_transparency();
}

// Empty unless the user would expect to see it.
std::string why_left_out(const Scene& scene, size_t index) {
  const Layer& layer = scene.layers[index];
  if (layer.visible && !follows_axes(layer, scene.figure)) {
    return std::format("A layer of the kind '{}' cannot be drawn on logarithmic axes, and is left out.",
                       layer_kind_names()[layer.content.index()]);
  }
  if (layer.visible && layer.mask && masked_by(layer, scene) == nullptr)
    return std::format("Layer {} is a mask with no layer after it to act on, and is left out.", index + 1);
  return {};
}

}  // namespace

void validate(Size size) {
  if (size.width < 1 || size.height < 1 || size.width > Renderer::max_side || size.height > Renderer::max_side) {
    throw BadInput(std::format("a picture's sides must be from 1 to {} pixels", Renderer::max_side));
  }
  if (size.pixels() > Renderer::max_pixels) {
    throw BadInput(std::format("a picture may have at most {} pixels", Renderer::max_pixels));
  }
}

Renderer::Renderer(Backend& backend) : Renderer(backend, make_layer_renderer) {}

Renderer::Renderer(Backend& backend, LayerFactory make_layer)
    : backend_(&backend),
      make_layer_(std::move(make_layer)),
      overlay_(std::make_unique<Overlay>(backend)),
      analysis_(std::make_unique<Analysis>(backend)),
      compositor_(backend) {}

Renderer::~Renderer() = default;

void Renderer::show(const Scene& scene, Size size, const RenderOptions& options) {
  if (scene == scene_ && size == size_ && options == options_) return;
  validate(size);
  validate(scene.view);
  validate_analysis(scene, size);
  try {
    start_layers(scene, size, options);
  } catch (const BadInput&) {
    start_layers(scene_, size_, options_);
    throw;
  }
  const Size layers = layer_size(scene, size);
  overlay_->show(scene, layers, options.display_scale, dressing_of(scene, layers, options.display_scale));
  whole_.reset();
  analysis_->show(scene, size, options);
  scene_ = scene;
  size_ = size;
  options_ = options;
  compute_ms_ = 0;
}

void Renderer::show_part(const Scene& scene, Size whole, const Box& part, const RenderOptions& options) {
  Scene cropped = scene;
  cropped.view =
      view_of_part(scene.view, whole, {part.x + part.width / 2.0, part.y + part.height / 2.0}, part.width, part.height);
  RenderOptions of_tile = options;
  of_tile.tile = {scene.view, whole, part};
  show(cropped, {part.width, part.height}, of_tile);
  overlay_->show(scene, whole, options.display_scale, dressing_of(scene, whole, options.display_scale));
  overlay_->crop(part);
  whole_ = {scene, whole, part};
}

// A layer that has moved takes its renderer along, with all that this has computed.
void Renderer::match_slots(const Scene& scene) {
  Scene identified{.layers = scene.layers};
  identify_layers(identified);
  std::vector<Slot> slots;
  for (const Layer& layer : identified.layers) {
    const auto known = std::ranges::find(slots_, layer.id, &Slot::id);
    slots.push_back(known != slots_.end() ? std::move(*known) : Slot{.id = layer.id});
  }
  slots_ = std::move(slots);
}

void Renderer::start_layers(Scene scene, Size size, const RenderOptions& options) {
  follow_links(scene);
  // First what has been started for this scene. The rest is the last scene's, for layers that have no work yet.
  std::vector<std::shared_ptr<SharedWork>> known;
  size_t started = 0;
  for (const Slot& slot : slots_) {
    if (auto work = slot.renderer ? slot.renderer->shared_work() : nullptr) known.push_back(std::move(work));
  }
  match_slots(scene);
  painted_ = false;
  const std::optional<Scene> bare = on_bare_ground(scene);
  bool covered = false, shows_masked = false;
  for (size_t index = slots_.size(); index-- > 0;) {
    const Layer& layer = scene.layers[index];
    Slot& slot = slots_[index];
    slot.shown = layer.visible && (layer.mask ? shows_masked : !covered) && follows_axes(layer, scene.figure);
    if (!layer.mask) shows_masked = slot.shown;
    slot.finished = !slot.shown;
    if (!slot.shown) continue;
    if (!slot.renderer || slot.kind != layer.content.index()) {
      slot.renderer = make_layer_(layer, *backend_);
      slot.kind = layer.content.index();
    }
    const Scene& setting = bare && (fills_picture(layer) || needs_bare_ground(layer)) ? *bare : scene;
    slot.renderer->offer(std::span(known).first(slot.renderer->shared_work() ? started : known.size()));
    slot.renderer->start(setting.layers[index], setting, layer_size(scene, size), options);
    if (auto work = slot.renderer->shared_work())
      known.insert(known.begin() + std::ptrdiff_t(started++), std::move(work));
    covered = slot.renderer->is_opaque() && !slot.renderer->has_transparency() && !is_blended(layer, scene);
  }
  known.clear();  // What a layer does when it is set aside depends on whether anyone else holds its work.
  for (Slot& slot : slots_) {
    if (!slot.shown && slot.renderer) slot.renderer->set_aside();
  }
}

Step Renderer::advance_a_layer() {
  for (size_t tried = 0; tried < slots_.size(); ++tried) {
    Slot& slot = slots_[next_slot_++ % slots_.size()];
    if (slot.finished) continue;
    const Step step = slot.renderer->advance();
    if (step != Step::waiting) painted_ = false;
    if (step == Step::launched && computes_for(*slot.renderer, *top_layer())) analysis_->note_new_values();
    if (step == Step::launched) return step;
    slot.finished = step == Step::finished;
  }
  return is_finished() ? Step::finished : Step::waiting;
}

void Renderer::work(double wall_ms) {
  if (is_finished()) return;
  const Stopwatch clock;
  do {
    if (in_flight_.size() < max_slices_in_flight) {
      const Step step = advance_a_layer();
      if (step == Step::launched) {
        in_flight_.push_back(backend_->ticket());
        continue;
      }
      if (step == Step::finished || in_flight_.empty()) break;
    }
    backend_->wait(in_flight_.front());
    in_flight_.pop_front();
  } while (clock.elapsed_ms() < wall_ms);
  if (is_finished()) analysis_->update(top_layer());
  compute_ms_ += clock.elapsed_ms();
}

void Renderer::finish() {
  for (work(infinity<double>()); !is_finished(); work(infinity<double>())) {
    nap();
  }
}

bool Renderer::is_finished() const { return std::ranges::all_of(slots_, &Slot::finished); }

bool Renderer::needs_paint() const {
  if (analysis_->has_pane() && scene_.spectrum.alone) return !painted_;
  return !painted_ ||
         std::ranges::any_of(slots_, [](const Slot& slot) { return slot.shown && slot.renderer->is_settling(); });
}

LayerRenderer* Renderer::top_layer() const {
  for (const Slot& slot : std::views::reverse(slots_)) {
    if (slot.shown) return slot.renderer.get();
  }
  return nullptr;
}

void Renderer::paint(Canvas canvas) {
  analysis_->update(top_layer());
  if (analysis_->has_pane()) {
    Canvas layers = analysis_->layer_canvas();
    OwnedCanvas deep(*backend_);
    if (canvas.deep != nullptr) layers = deep.sized({layers.width, layers.height}, true);
    if (layers.width > 0) paint_layers(layers);
    analysis_->paint(canvas, layers);
  } else {
    paint_layers(canvas);
  }
  painted_ = true;
}

Renderer::Stack Renderer::shown_stack() const {
  Stack stack;
  std::vector<StackedLayer> masks;
  for (size_t index = 0; index < slots_.size(); ++index) {
    if (!slots_[index].shown) continue;
    const Layer& layer = scene_.layers[index];
    LayerRenderer* renderer = slots_[index].renderer.get();
    (layer.mask ? masks : stack.ink).push_back({index, renderer, float(layer.opacity), layer.blend, {}});
    if (layer.mask) continue;
    stack.ink.back().masks = std::exchange(masks, {});
    stack.fills = stack.fills || renderer->is_opaque();
    if (renderer->is_opaque() || layer.blend != BlendMode::normal || !stack.ink.back().masks.empty())
      for (StackedLayer& below : std::exchange(stack.ink, {})) stack.group.push_back(std::move(below));
  }
  if (stack.group.size() == 1 && !stack.group[0].renderer->has_transparency() &&
      std::ranges::none_of(scene_.layers, needs_bare_ground)) {
    stack.ground = stack.group[0].renderer;
    stack.group.clear();
  }
  return stack;
}

std::optional<ColourBar> Renderer::colour_bar() const {
  for (size_t index = slots_.size(); index-- > 0;) {
    const Slot& slot = slots_[index];
    if (slot.shown && slot.renderer->is_opaque() && !scene_.layers[index].mask)
      return shown_colour_bar(scene_.layers[index], scene_, slot.renderer->status());
  }
  return std::nullopt;
}

void Renderer::paint_layers(Canvas canvas) {
  const Stack stack = shown_stack();
  stack.ground != nullptr ? stack.ground->paint(canvas) : clear(*backend_, canvas, theme_colours(scene_).background);
  if (stack.fills && !stack.group.empty() && leaves_no_ground(stack.group[0], scene_)) {
    // The rest can then blend in place, which saves two passes.
    stack.group[0].renderer->paint(canvas);
    for (const StackedLayer& layer : std::span(stack.group).subspan(1)) compositor_.paint(layer, canvas);
  } else if (stack.fills) {
    compositor_.paint_group(stack.group, canvas);
  }
  overlay_->use_bar(colour_bar());
  overlay_->paint_below(canvas);
  if (!stack.fills) compositor_.paint_group(stack.group, canvas);
  for (const StackedLayer& layer : stack.ink) compositor_.paint(layer, canvas);
  overlay_->paint_above(canvas);
}

std::vector<Rgba> Renderer::picture() {
  const Buffer<Rgba> pixels(*backend_, size_.pixels());
  paint({pixels.data(), size_.width, size_.height});
  return pixels.read();
}

std::vector<double> Renderer::values() {
  if (top_layer() == nullptr) throw BadInput("the scene has no visible layer to take values from");
  return analysis_->has_pane() ? analysis_->magnitudes() : top_layer()->values();
}

void Renderer::probe(std::optional<PixelPoint> place) { analysis_->probe(place); }

std::string Renderer::figure_warning() const {
  const Figure& figure = scene_.figure;
  if (!figure.legend && figure.x.title.empty() && figure.y.title.empty() && !figure.frame) return {};
  overlay_->use_bar(colour_bar());
  return overlay_->warning();
}

RenderStatus Renderer::status() const {
  RenderStatus status{.compute_ms = compute_ms_, .analysis = analysis_->status()};
  for (const Slot& slot : slots_) {
    LayerStatus& layer = status.layers.emplace_back(slot.shown ? slot.renderer->status() : LayerStatus());
    if (const size_t index = status.layers.size() - 1; !slot.shown && index < scene_.layers.size())
      layer.warning = why_left_out(scene_, index);
    if (!slot.shown) continue;
    if (slot.renderer.get() == top_layer()) {
      for (const std::string& warning : {analysis_->warning(), figure_warning()})
        layer.warning += (layer.warning.empty() || warning.empty() ? "" : " ") + warning;
    }
    status.progress = std::min(status.progress, slot.finished ? 1 : layer.progress);
    status.sharp = status.sharp && (slot.finished || layer.sharp);
    status.prepare_ms += layer.prepare_ms;
  }
  return status;
}

}  // namespace fieldscope
