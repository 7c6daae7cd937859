#include "core/escape/escape_renderer.h"

#include <algorithm>

#include "core/escape/escape_shader.h"
#include "core/escape/shared_colour_program.h"
#include "core/escape/shared_orbits.h"
#include "core/render/palette.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"

namespace fieldscope {
namespace {

// Those of the layers below `top` that may show, and have its orbits.
void add_wishes_below(const Layer& top, const Scene& scene, std::vector<OrbitWish>& wishes) {
  const auto place = std::ranges::find(scene.layers, &top, [](const Layer& layer) { return &layer; });
  for (auto index = size_t(place - scene.layers.begin()); place != scene.layers.end() && index-- > 0;) {
    const auto* fractal = scene.layers[index].as<FractalLayer>();
    if (fractal == nullptr || !scene.layers[index].visible || !has_same_orbits(*fractal, *wishes[0].layer)) continue;
    if (is_covered(scene.layers[index], scene) && !scene.layers[index].mask) continue;
    wishes.push_back({fractal, shared_colour_program(*fractal, scene.parameters)->needs});
  }
}

class EscapeRenderer final : public LayerRenderer {
 public:
  explicit EscapeRenderer(Backend& backend) : backend_(&backend), shader_(backend), formulas_(backend) {}

  void offer(std::span<const std::shared_ptr<SharedWork>> started) override {
    offered_.clear();
    for (const std::shared_ptr<SharedWork>& work : started) {
      if (auto orbits = std::dynamic_pointer_cast<SharedOrbits>(work)) offered_.push_back(std::move(orbits));
    }
  }
  std::shared_ptr<SharedWork> shared_work() const override { return orbits_; }

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    const auto& fractal = std::get<FractalLayer>(layer.content);
    const std::vector<std::shared_ptr<SharedOrbits>> offered = std::exchange(offered_, {});
    const auto program = shared_colour_program(fractal, scene.parameters);
    if (fractal.colouring.gradient.empty()) find_palette(fractal.colouring.palette);
    std::vector<OrbitWish> wishes{{&fractal, program->needs}};
    const auto serving = std::ranges::find_if(
        offered, [&](const auto& orbits) { return orbits->serves(wishes[0], scene, size, options); });
    std::shared_ptr<SharedOrbits> orbits = serving != offered.end() ? *serving : orbits_;
    follows_ = serving != offered.end();
    if (!follows_) {
      if (!orbits || std::ranges::count(offered, orbits) > 0) orbits = make_shared_orbits(*backend_);
      add_wishes_below(layer, scene, wishes);
    }
    orbits->start(wishes, scene, size, options);
    if (std::exchange(orbits_, orbits) != orbits) {
      formulas_.forget();
      fit_number_ = 0;
    }
    program_ = program;
    formulas_.use(program);
    height_ = float((options.tile ? options.tile->whole : size).height);
    const bool has_fine_texture = watches_orbit(fractal.colouring.shade) && orbits->job().watching.follows_spread();
    shader_.set_colouring(fractal.colouring,
                          {height_, options.display_scale, has_fine_texture, program->reads(place_rank_slot)});
    take_fit();
  }

  void set_aside() override {
    if (orbits_.use_count() == 1) orbits_->set_aside();
    if (orbits_.use_count() > 1) orbits_.reset();
  }

  Step advance() override {
    const Step step = orbits_->advance();
    take_fit();
    return step;
  }

  void paint(Canvas canvas) override {
    take_fit();
    Shading shading = shader_.next_shading();
    shading.blends_entries = shading.blends_entries || canvas.deep != nullptr;
    if (formulas_.is_in_use()) formulas_.prepare(orbits_->job(), *orbits_->status().iterations, height_, shading);
    orbits_->field().paint(canvas, orbits_->finished_samples(), shading, formulas_.is_in_use() ? &formulas_ : nullptr);
  }

  bool is_opaque() const override { return true; }
  bool has_transparency() const override { return shader_.is_translucent(); }
  bool is_settling() const override { return shader_.is_settling(); }
  std::vector<double> values() override { return orbits_->field().counts(); }
  ValueGrid value_grid() override { return orbits_->field().value_grid(); }

  LayerStatus status() const override {
    LayerStatus status = orbits_->status();
    const OrbitSummary& summary = orbits_->summary();
    status.fit = shader_.fit();
    if (follows_) status.prepare_ms = 0;
    if (summary.all_escape ? program_->outside : program_->inside) status.flat_reason.clear();
    if (status.warning.empty() && status.sharp) status.warning = formula_warning(summary);
    return status;
  }

 private:
  void take_fit() {
    const OrbitSummary& summary = orbits_->summary();
    if (std::exchange(fit_number_, summary.number) != summary.number && summary.number > 0)
      shader_.aim_at(summary.fit, orbits_->job().interactive);
  }

  std::string formula_warning(const OrbitSummary& summary) const {
    if (program_->outside && !program_->inside && !summary.some_escape)
      return "No point in view escapes, so the formula for the outside colours nothing; give one for the inside.";
    if (program_->inside && (program_->inside->inputs >> place_distance_slot & 1U) != 0 && orbits_->job().julia_c)
      return "The distance inside is known only in the Mandelbrot plane.";
    return "";
  }

  Backend* backend_;
  std::vector<std::shared_ptr<SharedOrbits>> offered_;
  std::shared_ptr<SharedOrbits> orbits_;
  bool follows_ = false;  // Another layer has started them.
  std::shared_ptr<const ColourProgram> program_;
  EscapeShader shader_;
  FormulaColours formulas_;
  u64 fit_number_ = 0;
  float height_ = 1;
};

}  // namespace

std::unique_ptr<LayerRenderer> make_escape_renderer(Backend& backend) {
  return std::make_unique<EscapeRenderer>(backend);
}

}  // namespace fieldscope
