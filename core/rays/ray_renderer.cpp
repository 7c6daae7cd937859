#include "core/rays/ray_renderer.h"

#include <algorithm>

#include "core/base/background.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/curve/ink.h"
#include "core/curve/paths.h"
#include "core/escape/iterated_map.h"
#include "core/rays/external_ray.h"

namespace fieldscope {
namespace {

constexpr Rgba ray_colour{255, 255, 255, 255}, rim_colour{10, 12, 24, 200};

struct RayOrder {
  FractalLayer layer;  // Only what decides the rays.
  Tile tile;
  View view;  // Of the tile's part.
  float scale;

  bool operator==(const RayOrder&) const = default;
};

struct PlannedRays {
  RayOrder order;
  InkPlan plan;
  std::string warning;
};

// Beside the ray, a little way in from where it enters the picture.
std::optional<Drawing::Label> label_for(const std::string& angle, const Paths& paths, const RayOrder& order,
                                        LabelFonts& fonts) {
  constexpr size_t longest_label = 24;
  constexpr float em = 15, inset = 22, gap = 6, rim_width = 2;
  if (angle.size() > longest_label) return std::nullopt;
  const Typeset text = fonts.typeset(angle, em * order.scale);
  const glm::dvec2 half{text.width / 2, text.height() / 2}, margin = half + double(inset * order.scale);
  const PixelPoint far = far_corner_of(order.tile.whole) - margin;
  for (const Drawing::Path& path : paths) {
    for (size_t at = 1; at < path.size(); ++at) {
      const glm::dvec2 along = path[at] - path[at - 1];
      const int steps = static_cast<int>(std::ceil(length_of(along)));
      for (int step = 0; step < steps; ++step) {
        const PixelPoint place = path[at - 1] + along * (double(step) / steps);
        if (place.x < margin.x || place.y < margin.y || place.x > far.x || place.y > far.y) continue;
        const glm::dvec2 aside = glm::dvec2(along.y, -along.x) / length_of(along);
        const PixelPoint middle =
            place + aside * (std::abs(aside.x) * half.x + std::abs(aside.y) * half.y + gap * order.scale);
        return Drawing::Label{middle - half + PixelPoint(0, text.ascent), text, ray_colour, rim_colour,
                              rim_width * order.scale};
      }
    }
  }
  return std::nullopt;
}

PlannedRays plan_rays(const RayOrder& order, LabelFonts& fonts, const std::stop_token& stop) {
  constexpr float line_width = 1.6F, rim_width = 3.6F;
  PlannedRays planned{order};
  const FractalLayer& layer = order.layer;
  if (!IteratedMap(layer).is_quadratic) {
    planned.warning = "External rays are drawn only for z^2+c.";
    return planned;
  }
  Paths all;
  std::vector<Drawing::Label> labels;
  for (const std::string& angle : layer.rays) {
    const TracedRay ray = trace_ray(angle, layer.plane == Plane::julia ? std::optional(layer.c) : std::nullopt,
                                    order.tile.view, order.tile.whole, stop);
    if (ray.falls_short) planned.warning = "The ray at " + quoted_excerpt(angle) + " could not be followed to its end.";
    Paths clipped;
    PathClipper clipper(order.tile.whole, clipped);
    for (const Drawing::Path& path : ray.paths) {
      clipper.lift();
      clipper.draw(path);
    }
    if (const auto label = label_for(angle, clipped, order, fonts)) labels.push_back(*label);
    all.insert(all.end(), clipped.begin(), clipped.end());
  }
  Drawing drawing{{Drawing::Stroke{all, rim_colour, rim_width * order.scale},
                   Drawing::Stroke{all, ray_colour, line_width * order.scale}}};
  drawing.marks.insert(drawing.marks.end(), labels.begin(), labels.end());
  planned.plan = plan_ink(drawing, order.tile.part, fonts, stop);
  return planned;
}

class RayRenderer final : public LayerRenderer {
 public:
  RayRenderer(std::unique_ptr<LayerRenderer> fractal, Backend& backend)
      : fractal_(std::move(fractal)), backend_(&backend) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    // In the window, a plan this young is left to finish. Otherwise a drag would cancel every one, and show none.
    constexpr double patience_ms = 250;
    fractal_->start(layer, scene, size, options);
    const auto& own = std::get<FractalLayer>(layer.content);
    budget_ms_ = options.launch_budget_ms;
    std::optional<RayOrder> order;
    if (!own.rays.empty()) {
      order = {{.plane = own.plane,
                .formula = own.formula,
                .c = own.c,
                .start = own.start,
                .turns = own.turns,
                .rays = own.rays},
               options.tile.value_or(Tile{scene.view, size, {0, 0, size.width, size.height}}),
               scene.view,
               options.display_scale};
    }
    if (order == wanted_) return;
    if (!order || !options.interactive || since_planning_.elapsed_ms() > patience_ms) planner_.cancel();
    if (!order) shown_.reset();
    wanted_ = std::move(order);
  }

  void set_aside() override {
    fractal_->set_aside();
    planner_.cancel();
  }

  Step advance() override {
    const Step rays = advance_rays();
    if (rays == Step::launched) return rays;
    const Step own = fractal_->advance();
    return own == Step::finished ? rays : own;
  }

  void paint(Canvas canvas) override {
    fractal_->paint(canvas);
    if (!shown_ || !wanted_) return;
    const Box& part = shown_->order.tile.part;
    const Size size{canvas.width, canvas.height}, drawn{part.width, part.height};
    const bool has_moved = shown_->order.view != wanted_->view || drawn != size;
    ink_->paint(canvas,
                has_moved ? std::optional(pixel_map(wanted_->view, size, shown_->order.view, drawn)) : std::nullopt);
  }

  void offer(std::span<const std::shared_ptr<SharedWork>> started) override { fractal_->offer(started); }
  std::shared_ptr<SharedWork> shared_work() const override { return fractal_->shared_work(); }
  bool is_opaque() const override { return fractal_->is_opaque(); }
  bool has_transparency() const override { return fractal_->has_transparency(); }
  bool is_settling() const override { return fractal_->is_settling(); }
  std::vector<double> values() override { return fractal_->values(); }
  ValueGrid value_grid() override { return fractal_->value_grid(); }

  LayerStatus status() const override {
    LayerStatus status = fractal_->status();
    if (!wanted_) return status;
    if (!is_up_to_date()) status.progress = std::min(status.progress, 0.99);
    if (!is_up_to_date() && status.activity.empty()) status.activity = "rays";
    if (is_up_to_date() && status.warning.empty()) status.warning = shown_->warning;
    return status;
  }

 private:
  bool is_up_to_date() const { return !wanted_ || (shown_ && shown_->order == wanted_); }

  Step advance_rays() {
    if (!next_) {
      next_ = planner_.take();
      if (next_) ink_->start(std::move(next_->plan));
    }
    if (next_) {
      ink_->advance(budget_ms_);
      if (ink_->is_finished()) shown_ = std::exchange(next_, std::nullopt);
      return Step::launched;
    }
    if (!planner_.is_running() && !is_up_to_date()) start_planning();
    return planner_.is_running() ? Step::waiting : Step::finished;
  }

  void start_planning() {
    if (!ink_) ink_.emplace(*backend_);
    if (!fonts_) fonts_ = std::make_shared<LabelFonts>();
    since_planning_ = {};
    planner_.start(
        [order = *wanted_, fonts = fonts_](const std::stop_token& stop) { return plan_rays(order, *fonts, stop); });
  }

  std::unique_ptr<LayerRenderer> fractal_;
  Backend* backend_;
  std::optional<RayOrder> wanted_;
  std::optional<PlannedRays> next_, shown_;  // The ink has taken the lists of their plans.
  // These two are made when they are first needed, as most fractals have no rays.
  std::shared_ptr<LabelFonts> fonts_;
  std::optional<Ink> ink_;
  Background<PlannedRays> planner_;
  Stopwatch since_planning_;
  double budget_ms_ = 1;
};

}  // namespace

std::unique_ptr<LayerRenderer> with_rays(std::unique_ptr<LayerRenderer> fractal, Backend& backend) {
  return std::make_unique<RayRenderer>(std::move(fractal), backend);
}

}  // namespace fieldscope
