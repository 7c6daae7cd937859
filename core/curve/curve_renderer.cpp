#include "core/curve/curve_renderer.h"

#include <algorithm>

#include "core/base/background.h"
#include "core/base/stopwatch.h"
#include "core/curve/ink.h"
#include "core/curve/particle_stream.h"
#include "core/formula/shared_formula.h"
#include "core/render/theme.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// In the window, a plan this young is left to finish. Otherwise a drag would cancel every one, and show none.
constexpr double patience_ms = 250;

struct InkOrder {
  SketchOrder sketch;
  View view;  // Of the part.
  Box part;
  bool streams;

  bool operator==(const InkOrder&) const = default;
};

InkOrder ink_order_for(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) {
  const auto* curve = layer.as<CurveLayer>();
  const FlowLayer style = curve != nullptr ? with_line_of(*curve, FlowLayer{curve->formula}) : *layer.as<FlowLayer>();
  const auto geometry = shared_formula(style.formula, curve != nullptr ? Dialect::curve : Dialect::flow)->geometry;
  std::vector<Parameter> parameters;
  for (const std::string& name : geometry->graph.parameters())
    parameters.push_back({name, parameter_value(scene, name)});
  const Tile tile = options.tile.value_or(Tile{scene.view, size, {0, 0, size.width, size.height}});
  const ThemeColours colours = theme_colours(scene);
  return {{geometry, parameters, style, PlaneMap(tile.view, tile.whole, scene.figure.logarithmic()),
           options.display_scale, colours.background, colours.ink},
          scene.view,
          tile.part,
          options.interactive && !options.holds_still};
}

struct PlannedInk {
  InkOrder order;
  std::shared_ptr<const LayerSketch> sketch;
  InkPlan plan;
  double ms = 0;
};

LayerSketch sketch_of(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop) try {
  if (!order.map.is_resolved())
    return {.warning = "The view is too deep for curves and flows, which are drawn in doubles."};
  return order.geometry->flow ? sketch_flow(order, fonts, stop) : sketch_shapes(order, fonts, stop);
} catch (const BadInput& error) {
  return {.warning = error.what()};
}

class CurveRenderer final : public LayerRenderer {
 public:
  explicit CurveRenderer(Backend& backend) : ink_(backend), particles_(backend), values_(backend) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    InkOrder order = ink_order_for(layer, scene, size, options);
    budget_ms_ = options.launch_budget_ms;
    if (order == wanted_) return;
    if (!options.interactive || since_planning_.elapsed_ms() > patience_ms) planner_.cancel();
    wanted_ = std::move(order);
    if (!planner_.is_running() && !is_up_to_date()) start_planning();
  }

  void set_aside() override { planner_.cancel(); }

  Step advance() override {
    if (ink_.is_finished()) {
      if (std::optional<PlannedInk> planned = planner_.take()) {
        ink_.start(std::move(planned->plan));
        next_ = std::move(planned);
      }
    }
    if (next_) {
      ink_.advance(budget_ms_);
      if (ink_.is_finished()) show_next();
      return Step::launched;
    }
    if (!planner_.is_running() && !is_up_to_date()) start_planning();
    if (planner_.is_running()) return Step::waiting;
    if (!is_warming()) return Step::finished;
    particles_.move(1);
    return Step::launched;
  }

  void paint(Canvas canvas) override {
    constexpr double frame_ms = 1000.0 / 60, longest_step = 2;
    if (!shown_) return;
    if (is_settling())
      particles_.move(float(std::min(std::exchange(since_frame_, {}).elapsed_ms() / frame_ms, longest_step)));
    particles_.paint(canvas, shown_->order.sketch.style.colour);
    const Size size{canvas.width, canvas.height}, drawn{shown_->order.part.width, shown_->order.part.height};
    const bool has_moved = shown_->order.view != wanted_->view || drawn != size;
    ink_.paint(canvas,
               has_moved ? std::optional(pixel_map(wanted_->view, size, shown_->order.view, drawn)) : std::nullopt);
  }

  bool is_opaque() const override { return false; }
  bool is_settling() const override { return shown_ && shown_->order.streams && !particles_.is_empty(); }

  LayerStatus status() const override {
    constexpr double planned_share = 0.5;
    LayerStatus status{.number_type = "double", .sharp = is_up_to_date(), .streams = is_settling()};
    if (!is_up_to_date()) {
      status.activity = wanted_ && wanted_->sketch.geometry->flow ? "solving" : "sampling";
      status.progress = next_ ? planned_share * ink_.progress() : 0;
    } else if (is_warming()) {
      status.activity = "particles";
      status.progress = std::lerp(planned_share, 1.0, double(particles_.frames()) / ParticleStream::frames_of_a_still);
    } else {
      status.progress = 1;
    }
    if (!shown_) return status;
    status.prepare_ms = shown_->ms;
    status.warning =
        shown_->plan.lacks_labels ? "Some labels are left out, as they are too large." : shown_->sketch->warning;
    status.flat_reason = shown_->sketch->flat_reason;
    return status;
  }

  std::vector<double> values() override {
    const std::vector<float> marked = marked_pixels();
    return {marked.begin(), marked.end()};
  }

  ValueGrid value_grid() override {
    const Box& part = wanted_->part;
    if (values_part_ != part) values_.assign(marked_pixels());
    values_part_ = part;
    return {ValueForm::floats, part.width, part.height, values_.data()};
  }

  std::optional<Drawing> drawing() override {
    if (!shown_ || !particles_.is_empty()) return std::nullopt;
    return shown_->sketch->drawing;
  }

 private:
  bool is_up_to_date() const { return !next_ && shown_ && shown_->order == wanted_; }
  bool is_warming() const {
    return !particles_.is_empty() && !is_settling() && particles_.frames() < ParticleStream::frames_of_a_still;
  }

  // The tiles of a poster share one sketch, so that they meet exactly.
  void start_planning() {
    const bool has_sketch = shown_ && shown_->order.sketch == wanted_->sketch;
    since_planning_ = {};
    planner_.start([planned = PlannedInk{*wanted_, has_sketch ? shown_->sketch : nullptr},
                    fonts = fonts_](const std::stop_token& stop) mutable {
      const Stopwatch clock;
      if (!planned.sketch)
        planned.sketch = std::make_shared<const LayerSketch>(sketch_of(planned.order.sketch, *fonts, stop));
      planned.plan = plan_ink(planned.sketch->drawing, planned.order.part, *fonts, stop);
      planned.ms = clock.elapsed_ms();
      return std::move(planned);
    });
  }

  void show_next() {
    shown_ = std::exchange(next_, std::nullopt);
    values_part_.reset();
    const InkOrder& order = shown_->order;
    particles_.set(shown_->sketch->particle_velocities, order.sketch.style.particles, order.sketch.map.size(),
                   order.part, order.streams);
  }

  std::vector<float> marked_pixels() const {
    const Box& part = wanted_->part;
    const Size size{part.width, part.height};
    std::vector<float> pixels(size.pixels());
    if (!is_up_to_date()) return pixels;
    for (const size_t index : shown_->sketch->counted) {
      const Drawing::Mark& mark = shown_->sketch->drawing.marks[index];
      if (const auto* stroke = std::get_if<Drawing::Stroke>(&mark))
        mark_pixels(stroke->paths, {part.x, part.y}, size, pixels);
      if (const auto* dot = std::get_if<Drawing::Dot>(&mark))
        mark_pixels({{dot->centre, dot->centre}}, {part.x, part.y}, size, pixels);
    }
    return pixels;
  }

  std::optional<InkOrder> wanted_;
  std::optional<PlannedInk> next_, shown_;  // The ink has taken the lists of their plans.
  std::shared_ptr<LabelFonts> fonts_ = std::make_shared<LabelFonts>();
  Background<PlannedInk> planner_;
  Stopwatch since_planning_, since_frame_;
  double budget_ms_ = 1;
  Ink ink_;
  ParticleStream particles_;
  Buffer<float> values_;
  std::optional<Box> values_part_;  // Unless they are out of date.
};

}  // namespace

std::unique_ptr<LayerRenderer> make_curve_renderer(Backend& backend) {
  return std::make_unique<CurveRenderer>(backend);
}

}  // namespace fieldscope
