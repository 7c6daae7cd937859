#include "core/cloud/cloud_renderer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/cloud/cloud_counter.h"
#include "core/cloud/tone.h"

namespace fieldscope {
namespace {

// White is gauged on about as many cells as an export's survey has pixels, so a picture of any size finds the same.
constexpr double gauge_cells = 11'000;
constexpr int most_gauge_side = 512;
constexpr int slices_between_gauges = 64;  // At most. They begin closer, while the picture changes fast.
constexpr int cells_of_a_cycle = 24;       // An attractor that lights no more is hard to see.

// The cells are of one size, since the grain of smaller ones would take the high ranks and darken the picture.
Size gauge_size_for(Size picture) {
  const auto cell = static_cast<int>(std::max(std::lround(std::sqrt(double(picture.pixels()) / gauge_cells)), 1L));
  const auto side = [&](int pixels) { return std::clamp(pixels / cell, 1, most_gauge_side); };
  return {side(picture.width), side(picture.height)};
}

class CloudRenderer final : public LayerRenderer {
 public:
  explicit CloudRenderer(Backend& backend)
      : backend_(&backend),
        counter_(backend),
        curve_(backend),
        shares_(backend),
        fetched_shares_(backend, 0, Memory::staging),
        values_(backend) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    const Stopwatch clock;
    const auto& cloud = std::get<CloudLayer>(layer.content);
    if (cloud.white && !std::ranges::all_of(*cloud.white, [](double white) { return white > 0; }))
      throw BadInput("a cloud's white must be above 0");
    const bool is_same_map = map_ && map_->serves(cloud, scene.parameters);
    const auto map = is_same_map ? map_ : std::make_shared<const CloudMap>(cloud, scene.parameters);
    const CloudPlan plan(cloud, *map, scene, size, options, backend_->info());
    if (!map_ || look_of(cloud) != look_of(layer_)) curve_.assign(tone_curve(cloud));
    if (!is_same_map || plan != counter_.plan()) {
      gauged_.reset();
      has_last_gauge_ = has_values_ = false;
    }
    map_ = map;
    layer_ = cloud;
    size_ = size;
    budget_ms_ = options.launch_budget_ms;
    counter_.start(map, plan);
    prepare_ms_ = clock.elapsed_ms();
  }

  Step advance() override {
    read_gauge();
    const Step step = counter_.advance(budget_ms_);
    if (step == Step::launched) has_values_ = false;
    if (step == Step::finished && !std::exchange(has_last_gauge_, true)) {
      gauge();
      return Step::launched;
    }
    if (step == Step::finished) return gauged_ ? Step::waiting : Step::finished;
    const auto slices = static_cast<u32>(counter_.slices());
    const bool is_due = std::has_single_bit(slices) || slices % slices_between_gauges == 0;
    if (step == Step::launched && is_due && !counter_.is_in_trials() && !layer_.white && !gauged_) gauge();
    return step;
  }

  void paint(Canvas canvas) override {
    read_gauge();
    PaintCloud paint{.canvas = canvas,
                     .cloud = counter_.counts(),
                     .tally = counter_.tally(),
                     .curve = curve_.data(),
                     .has_three_channels = layer_.has_three_limits(),
                     .is_pinned = layer_.white.has_value(),
                     .orbits = counter_.plan().orbits,
                     .white_octaves = {}};
    for (size_t channel = 0; channel < levels_.size(); ++channel) {
      const double white = layer_.white ? layer_.white->at(channel) / density_of_a_count()
                                        : levels_.at(channel) / double(size_.pixels());
      paint.white_octaves[channel] = std::isnormal(white) ? float(std::log2(white)) : 0;
    }
    constexpr int counts_read = 6;
    for_each_pixel(*backend_, canvas.width, canvas.height, paint, counts_read);
  }

  bool is_opaque() const override { return true; }
  bool has_transparency() const override {
    const auto is_translucent = [](const GradientStop& stop) { return stop.colour.a < 255; };
    return !layer_.has_three_limits() && std::ranges::any_of(layer_.gradient, is_translucent);
  }

  LayerStatus status() const override {
    const CloudPlan& plan = counter_.plan();
    const bool is_searching = counter_.is_in_trials();
    LayerStatus status{.number_type = plan.in_floats ? "float" : "double",
                       .activity = is_done()      ? ""
                                   : is_searching ? "finding the orbits that matter"
                                                  : "counting orbits",
                       .progress = is_searching ? 0 : double(counter_.known_tally().finished) / double(plan.orbits),
                       .sharp = !is_searching && counter_.known_tally().visits + (is_done() ? 1 : 0) > 0,
                       .prepare_ms = prepare_ms_,
                       .warning = plan.is_past_precision() ? "This zoom is past the precision of clouds." : map_->doubt,
                       .flat_reason = is_done() ? why_flat() : ""};
    status.white = layer_.white ? layer_.white : found_white();
    status.orbits = plan.orbits;
    return status;
  }

  std::vector<double> values() override {
    value_grid();
    return values_.read();
  }

  ValueGrid value_grid() override {
    if (!std::exchange(has_values_, true)) {
      values_.resize(size_.pixels());
      for_each_pixel(*backend_, size_.width, size_.height,
                     CloudValues{counter_.counts(), counter_.scale(), values_.data()}, counter_.plan().planes());
    }
    return {ValueForm::doubles, size_.width, size_.height, values_.data()};
  }

 private:
  // With all else as in a new layer.
  static CloudLayer look_of(const CloudLayer& cloud) {
    return {.cloud = cloud.cloud,
            .green = cloud.has_three_limits() ? std::optional<u64>(1) : std::nullopt,
            .palette = cloud.palette,
            .gradient = cloud.gradient,
            .inverted = cloud.inverted,
            .exposure = cloud.exposure,
            .contrast = cloud.contrast};
  }

  bool is_done() const { return counter_.is_done() && has_last_gauge_ && !gauged_; }

  // In the units of CloudWhite, if there were one orbit. They depend on neither the view nor the picture's size.
  double density_of_a_count() const {
    const CloudPlan& plan = counter_.plan();
    const double per_area = counter_.scale() / plan.pixel_area();
    if (map_->kind == CloudKind::escaping) return per_area;
    const auto [left, right] = plan.extent_of({0, 0, plan.tile.whole.width, plan.tile.whole.height});
    return per_area / plan.limits[0] * (map_->kind == CloudKind::diagram ? right - left : 1);
  }

  bool is_speck() const {
    return map_->kind == CloudKind::attractor && size_ == counter_.plan().tile.whole &&
           lit_cells_ <= cells_of_a_cycle && lit_cells_ * 50 < size_.pixels();
  }

  // A speck's is so high that it would darken the frames of a video on either side.
  std::optional<CloudWhite> found_white() const {
    if (!is_done() || lit_cells_ == 0 || is_speck()) return std::nullopt;
    const double visits_a_pixel = double(counter_.known_tally().visits) / double(size_.pixels());
    CloudWhite white = levels_;
    for (double& level : white) level *= visits_a_pixel * density_of_a_count() / double(counter_.plan().orbits);
    return std::ranges::all_of(white, [](double level) { return std::isnormal(level); }) ? std::optional(white)
                                                                                         : std::nullopt;
  }

  void gauge() {
    const Size grid = gauge_size_for(size_);
    const int channels = counter_.plan().planes();
    shares_.resize(grid.pixels() * channels);
    if (fetched_shares_.size() < shares_.size()) {
      backend_->finish();  // An abandoned copy may still be on its way there.
      fetched_shares_.resize(2 * shares_.size());
    }
    for_each_pixel(*backend_, grid.width, grid.height * channels,
                   GaugeCloud{counter_.counts(), counter_.tally(), grid.width, grid.height, shares_.data()});
    backend_->download(fetched_shares_.data(), shares_.data(), shares_.size() * sizeof(float));
    gauged_ = backend_->ticket();
  }

  void read_gauge() {
    if (!gauged_ || !backend_->is_done(*gauged_)) return;
    gauged_.reset();
    const Size grid = gauge_size_for(size_);
    const size_t cells = grid.pixels(), channels = shares_.size() / cells;
    lit_cells_ = 0;
    for (size_t channel = 0; channel < levels_.size(); ++channel) {
      const std::span<const float> shares(fetched_shares_.data() + channel % channels * cells, cells);
      lit_cells_ = std::max(lit_cells_, cells - size_t(std::ranges::count(shares, 0.0F)));
      if (const auto white = white_among(shares, grid, map_->kind))
        levels_.at(channel) = *white * double(size_.pixels());
    }
  }

  std::string why_flat() const {
    const CloudTally& tally = counter_.known_tally();
    const CloudPlan& plan = counter_.plan();
    if (tally.visits > 0) {
      return is_speck()
                 ? "The orbits settle on only a few points of this view; other parameters may give a strange attractor."
                 : "";
    }
    if (tally.shown > 0 || plan.by_importance)
      return "No orbit passes through this view; zoom out, or use more points.";
    if (map_->kind == CloudKind::escaping)
      return std::format("No orbit escapes within {} iterations; raise them, or lower the bailout.",
                         plan.sorted_limits()[2]);
    return map_->kind == CloudKind::attractor
               ? "Every orbit runs away or becomes undefined before it settles; try another start or other parameters."
               : "For every c in this view the orbit runs away or becomes undefined; try another start, or other c.";
  }

  Backend* backend_;
  CloudLayer layer_;
  std::shared_ptr<const CloudMap> map_;
  Size size_;
  double budget_ms_ = 0, prepare_ms_ = 0;
  CloudCounter counter_;

  // White, in multiples of the picture's mean count. It outlasts a change, so that a dragged slider does not flash.
  CloudWhite levels_{8, 8, 8};
  size_t lit_cells_ = 0;
  std::optional<Ticket> gauged_;
  bool has_last_gauge_ = false, has_values_ = false;

  Buffer<CloudTone> curve_;
  Buffer<float> shares_, fetched_shares_;
  Buffer<double> values_;
};

}  // namespace

std::unique_ptr<LayerRenderer> make_cloud_renderer(Backend& backend) {
  return std::make_unique<CloudRenderer>(backend);
}

}  // namespace fieldscope
