#include "core/escape/escape_renderer.h"

#include <format>

#include "core/base/error.h"
#include "core/escape/deep/perturbed_plan.h"
#include "core/escape/direct_plan.h"
#include "core/escape/escape_field.h"
#include "core/escape/escape_shader.h"
#include "core/escape/sliced_pass.h"
#include "core/escape/survey.h"
#include "core/image/device_luminance.h"

namespace fieldscope {
namespace {

// After this many references, the pixels that still glitch are drawn as they come out.
constexpr size_t max_references = 64;
// Under a higher fixed limit, endless orbits could hold every lane while the rest of the picture waits. The window
// therefore first draws a draft with an automatic limit, which then stands in.
constexpr u32 highest_limit_without_draft = 1 << 14;

void validate(const FractalLayer& layer, Size size, int samples) {
  if (!(layer.bailout >= FractalLayer::min_bailout && layer.bailout <= FractalLayer::max_bailout)) {
    throw BadInput(
        std::format("the bailout must be from {} to {}", FractalLayer::min_bailout, FractalLayer::max_bailout));
  }
  if (layer.iterations && *layer.iterations > FractalLayer::max_iterations) {
    throw BadInput(std::format("the iteration limit may be at most {}", FractalLayer::max_iterations));
  }
  if (size.pixels() * samples > EscapeField::max_samples) {
    throw BadInput(
        std::format("a fractal may have at most {} samples, counting those of every pixel", EscapeField::max_samples));
  }
}

bool same_dynamics(const EscapeJob& a, const EscapeJob& b) {
  return a.map == b.map && a.numbers == b.numbers && a.julia_c == b.julia_c && a.study.has_same_texture(b.study);
}

class EscapeRenderer final : public LayerRenderer {
 public:
  explicit EscapeRenderer(Backend& backend)
      : backend_(backend),
        direct_(backend),
        perturbed_(backend),
        field_(backend),
        shader_(backend),
        pass_(backend),
        trap_image_(backend),
        survey_samples_(backend, 0, Memory::staging) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    const Stopwatch clock;
    const auto& fractal = std::get<FractalLayer>(layer.content);
    validate(fractal, size, options.samples);
    EscapeJob job = make_job(fractal, scene, size, options);
    if (job.study.trap_shape == TrapShape::image) {
      job.study.trap_image = trap_image_.view(scene);
      job.trap_image = scene.image.pixels;
    }
    shader_.set_colouring(fractal.colouring, options.display_scale);
    layer_ = fractal;
    budget_ms_ = options.launch_budget_ms;
    if (!field_serves(job)) {
      restart(job);
      start_ms_ = clock.elapsed_ms();
    } else if (options.samples != samples_ && sample_ > 0) {
      begin_sample(1);
    }
    samples_ = options.samples;
    field_.set_samples(samples_);
  }

  Step advance() override {
    if (pass_.has_just_finished()) end_pass();
    if (stage_ == Stage::survey) {
      // The copy counts as a slice, so that the scheduler waits for it rather than returning.
      if (!backend_.is_done(survey_ticket_)) return Step::launched;
      if (launch_before_survey()) return Step::launched;
      read_survey();
    }
    if (is_finished()) return Step::finished;
    if (!pass_.is_running() && !begin_pass()) return Step::waiting;
    pass_.launch(budget_ms_);
    return Step::launched;
  }

  void paint(Canvas canvas) override {
    const PaintEscape paint = field_.painter(canvas, sample_, shader_.next_shading());
    for_each_pixel(backend_, canvas.width, canvas.height, paint, paint.extra_count + 1);
  }
  bool is_opaque() const override { return true; }
  bool is_settling() const override { return shader_.is_settling(); }
  std::vector<double> values() override { return field_.counts(); }
  ValueGrid value_grid() override { return field_.value_grid(); }

  LayerStatus status() const override {
    LayerStatus status{.number_type = number_type(),
                       .activity = activity(),
                       .progress = stage_ == Stage::samples ? (sample_ + pass_progress()) / samples_ : 0,
                       .sharp = sample_ > 0,
                       .prepare_ms = start_ms_ + (is_perturbed() ? perturbed_.prepare_ms() : 0),
                       .warning = warning(),
                       .iterations = job_.iterations.value_or(limit_),
                       .fit = shader_.fit()};
    if (const auto share = perturbed_.progress(); share && stage_ != Stage::samples) status.progress = *share;
    return status;
  }

 private:
  enum class Stage { coarse, survey, samples };

  bool is_perturbed() const { return choice_.method == Method::perturbation; }
  bool is_finished() const { return stage_ == Stage::samples && sample_ >= samples_; }
  double pass_progress() const { return reference_ > 0 ? 0.999 : pass_.progress(); }

  EscapeJob make_job(const FractalLayer& layer, const Scene& scene, Size size, const RenderOptions& options) const {
    const bool is_known =
        job_.map && layer.formula == layer_.formula && layer.start == layer_.start && layer.plane == layer_.plane;
    const auto map = is_known ? job_.map : std::make_shared<const IteratedMap>(layer);
    return make_escape_job(map, layer, scene, size, options, backend_.info());
  }

  // Whether the field differs from what `job` asks only by knowing more.
  bool field_serves(EscapeJob job) const {
    // A texture takes the place of the hue of a root.
    const bool has_texture =
        job.study.has_same_texture(job_.study) || (!job.study.has_texture() && !job.map->may_converge);
    const bool has_periods = job_.study.periods || !job.study.periods;
    if (!job.study.has_texture()) job.trap_image = job_.trap_image;
    job.study = job_.study;
    return has_texture && has_periods && job == job_;
  }

  void restart(const EscapeJob& job) {
    if (job.interactive && job_.map && stage_ == Stage::samples)
      field_.keep_as_preview(sample_ > 0 ? 1 : pass_progress());
    const bool continues = job.interactive && same_dynamics(job, job_);
    field_.reset(job.view, job.size, continues);
    // While the view moves, a step down from the last automatic limit saves climbing from the bottom each frame.
    const u32 resumed_limit = stage_ == Stage::samples ? limit_ / 4 : limit_;
    limit_ = job.iterations.value_or(
        std::max(Survey::first_automatic_limit, continues && !job_.iterations ? resumed_limit : 0));
    job_ = job;
    choice_ = choose_method(job);
    is_draft_ = job.interactive && job.iterations > highest_limit_without_draft && !is_perturbed();
    if (is_draft_) limit_ = Survey::first_automatic_limit;
    if (is_perturbed()) {
      perturbed_.start(job);
    } else {
      perturbed_.cancel();
      direct_.start(job, choice_);
    }
    begin_sample(0);
    stage_ = Stage::coarse;
    gave_up_on_glitches_ = false;
  }

  void begin_sample(int sample) {
    pass_.cancel();
    sample_ = sample;
    reference_ = 0;
  }

  SampleGrid grid() const { return stage_ == Stage::coarse ? field_.coarse_grid() : field_.grid(sample_); }

  // False while the reference is not ready.
  bool begin_pass() {
    const bool report_glitches = stage_ == Stage::samples && reference_ + 1 < max_references;
    const std::optional<AnyOrbits> orbits =
        is_perturbed() ? perturbed_.orbits(reference_, limit_, report_glitches) : direct_.orbits(limit_);
    if (orbits)
      pass_.begin(grid(), *orbits, is_perturbed() ? perturbed_.compiled() : direct_.compiled(), reference_ > 0);
    return orbits.has_value();
  }

  void end_pass() {
    const SampleGrid finished = grid();
    if (stage_ == Stage::coarse) {
      survey_samples_.resize(static_cast<size_t>(finished.width) * finished.height);
      backend_.download(survey_samples_.data(), finished.samples, survey_samples_.size() * sizeof(EscapeSample));
      survey_ticket_ = backend_.ticket();
      stage_ = Stage::survey;
    } else if (const std::optional<SamplePlace> glitch = pass_.worst_glitch()) {
      // Later samples first try the references that earlier ones needed.
      if (++reference_ == perturbed_.reference_count())
        perturbed_.add_reference(finished.u(*glitch), finished.v(*glitch));
      gave_up_on_glitches_ = gave_up_on_glitches_ || (sample_ == 0 && reference_ + 1 == max_references);
    } else if (is_draft_) {
      field_.keep_as_preview(1);
      field_.reset(job_.view, job_.size, true);
      end_draft();
      begin_sample(0);
    } else {
      begin_sample(sample_ + 1);
    }
  }

  std::span<const EscapeSample> surveyed() const { return {survey_samples_.data(), survey_samples_.size()}; }

  // Where the limit will stay, the device need not wait while the host ranks the counts.
  bool launch_before_survey() {
    if (is_draft_ || is_perturbed() || !(job_.iterations || Survey::is_decided(surveyed()))) return false;
    stage_ = Stage::samples;
    begin_pass();
    pass_.launch(budget_ms_);
    read_survey();
    return true;
  }

  void read_survey() {
    const Survey survey(surveyed());
    const auto facts = perturbed_.facts();
    const auto higher = job_.iterations && !is_draft_
                            ? std::nullopt
                            : survey.higher_limit(limit_, facts && !facts->is_open ? facts->length : 0);
    limit_ = higher.value_or(limit_);
    stage_ = higher ? Stage::coarse : Stage::samples;
    if (survey.fit && !higher) shader_.aim_at(*survey.fit, job_.interactive);
    if (is_draft_ && (limit_ >= job_.iterations || survey.undecided_share == 0)) end_draft();
  }

  void end_draft() {
    is_draft_ = false;
    limit_ = *job_.iterations;
  }

  std::string number_type() const {
    switch (choice_.method) {
      case Method::floats: return "float";
      case Method::float_pairs: return "float pair";
      case Method::doubles: return "double";
      case Method::perturbation: break;
    }
    const auto facts = perturbed_.facts();
    return (facts ? facts->uses_floats : job_.prefer_floats) ? "perturbed float" : "perturbed double";
  }

  std::string activity() const {
    if (is_finished()) return "";
    if (reference_ > 0) return "mending glitches";
    if (perturbed_.progress()) return "reference orbit";
    return stage_ != Stage::samples ? "coarse pass" : sample_ == 0 ? "pixels" : "anti-aliasing";
  }

  std::string warning() const {
    if (gave_up_on_glitches_)
      return std::format("Some pixels still glitch after {} references and may be wrong.", max_references);
    if (const auto facts = perturbed_.facts(); facts && facts->is_cut_off) {
      return std::format(
          "The reference orbit stops at its limit of {} steps; pixels that follow it further may be wrong.",
          facts->length);
    }
    return choice_.warning;
  }

  Backend& backend_;
  DirectPlan direct_;
  PerturbedPlan perturbed_;
  EscapeField field_;
  EscapeShader shader_;
  SlicedPass pass_;
  DeviceLuminance trap_image_;
  Buffer<EscapeSample> survey_samples_;
  Ticket survey_ticket_ = 0;

  FractalLayer layer_;
  EscapeJob job_;
  MethodChoice choice_{};
  int samples_ = 1;
  double budget_ms_ = 0, start_ms_ = 0;

  Stage stage_ = Stage::coarse;
  u32 limit_ = 0;
  int sample_ = 0;        // How many samples of every pixel are finished.
  size_t reference_ = 0;  // Above 0 while mending this sample's glitches.
  bool is_draft_ = false, gave_up_on_glitches_ = false;
};

}  // namespace

std::unique_ptr<LayerRenderer> make_escape_renderer(Backend& backend) {
  return std::make_unique<EscapeRenderer>(backend);
}

}  // namespace fieldscope
