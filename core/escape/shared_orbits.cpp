#include "core/escape/shared_orbits.h"

#include <format>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/escape/deep/perturbed_plan.h"
#include "core/escape/direct_plan.h"
#include "core/escape/flat_picture.h"
#include "core/escape/float_check.h"
#include "core/escape/limit_probe.h"
#include "core/escape/sliced_pass.h"
#include "core/escape/survey.h"
#include "core/image/device_luminance.h"
#include "core/scene/linked_layers.h"

namespace fieldscope {
namespace {

// After this many references, the pixels that still glitch are drawn as they come out.
constexpr size_t max_references = 64;
// Under a higher fixed limit, endless orbits could hold every lane while the rest of the picture waits. The window
// therefore first draws a draft with an automatic limit, which then stands in.
constexpr u32 highest_limit_without_draft = 1 << 14;

void validate(const FractalLayer& layer, Size size, int samples) {
  if (layer.bailout && !(layer.bailout >= FractalLayer::min_bailout && layer.bailout <= FractalLayer::max_bailout)) {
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
  return a.map == b.map && a.parameters == b.parameters && a.julia_c == b.julia_c &&
         a.watching.has_same_texture(b.watching);
}

bool has_formula(const OrbitWish& wish) {
  const FractalColouring& colouring = wish.layer->colouring;
  return colouring.shade != Shade::indexed && !(colouring.outside.empty() && colouring.inside.empty());
}

class OrbitPasses final : public SharedOrbits {
 public:
  explicit OrbitPasses(Backend& backend)
      : backend_(backend),
        direct_(backend),
        perturbed_(backend, ReferenceCache()),
        field_(backend),
        terms_(backend),
        pass_(backend),
        check_(backend),
        probe_(backend),
        trap_image_(backend),
        survey_samples_(backend, 0, Memory::staging) {}

  void start(std::span<const OrbitWish> wishes, const Scene& scene, Size size, const RenderOptions& options) override {
    const Stopwatch clock;
    validate(*wishes[0].layer, size, options.samples);
    EscapeJob job = make_job(*wishes[0].layer, scene, size, options);
    OrbitNeeds needs = wishes[0].needs;
    for (const OrbitWish& wish : wishes.subspan(1)) join(job, needs, wish, scene, options);
    const bool is_served = field_serves(job, needs);
    if (!is_served) {
      // So that a formula need not iterate again when z is typed into it.
      needs.last_points = needs.last_points || (options.interactive && std::ranges::any_of(wishes, has_formula));
      try {
        add_needs(job, needs, scene.parameters, job_);
      } catch (const BadInput&) {
        if (wishes.size() == 1) throw;
        return start(wishes.first(1), scene, size, options);  // Tallies may be too large only when taken together.
      }
    }
    if (job.watching.trap_shape == TrapShape::image) job.watching.trap_image = trap_image_.view(scene);
    layer_ = *wishes[0].layer;
    budget_ms_ = options.launch_budget_ms;
    if (!is_served) {
      if (job.terms && job.terms != job_.terms) terms_.load(job.terms->code.tape, job.terms->code.uniforms);
      job.watching.notes.tape = terms_.view();
      needs_ = needs;
      restart(job);
      start_ms_ = clock.elapsed_ms();
    } else if (options.samples != samples_ && sample_ > 0) {
      if (stage_ == Stage::samples) begin_sample(1);
      sample_ = 1;  // The further ones are about to be lost, even while a probe goes on.
    }
    samples_ = options.samples;
    field_.set_samples(samples_);
  }

  bool serves(const OrbitWish& wish, const Scene& scene, Size size, const RenderOptions& options) const override {
    return has_same_orbits(*wish.layer, layer_) &&
           field_serves(make_job(*wish.layer, scene, size, options), wish.needs);
  }

  Step advance() override {
    if (pass_.has_just_finished()) end_pass();
    if (stage_ == Stage::survey) {
      // The copy counts as a slice, so that the scheduler waits for it rather than returning.
      if (!backend_.is_done(survey_ticket_)) return Step::launched;
      if (launch_before_survey()) return Step::launched;
      read_survey();
    }
    if (stage_ == Stage::verdict) {
      if (!backend_.is_done(survey_ticket_)) return Step::launched;
      read_check();
    }
    if (stage_ == Stage::probed) {
      if (!backend_.is_done(survey_ticket_)) return Step::launched;
      read_probe();
    }
    if (is_finished() && probe_.is_wanted()) begin_probe();
    if (is_finished()) return Step::finished;
    if (!pass_.is_running() && !begin_pass()) return Step::waiting;
    if (job_.interactive && stage_ == Stage::samples && sample_ == 0) interlace_if_slow();
    pass_.launch(budget_ms_);
    return Step::launched;
  }

  void set_aside() override {
    if (!perturbed_.progress()) return;
    pass_.cancel();
    perturbed_.cancel();
    job_.size = {};  // So that no later job counts as this one.
  }

  const EscapeJob& job() const override { return job_; }
  const OrbitSummary& summary() const override { return summary_; }
  EscapeField& field() override { return field_; }
  int finished_samples() const override { return sample_; }

  LayerStatus status() const override {
    LayerStatus status{.number_type = number_type(),
                       .activity = activity(),
                       .progress = has_survey() ? (sample_ + pass_progress()) / samples_ : 0,
                       .sharp = sample_ > 0,
                       .prepare_ms = start_ms_ + (is_perturbed() ? perturbed_.prepare_ms() : 0),
                       .warning = warning(),
                       .flat_reason = sample_ > 0 ? flat_reason_ : "",
                       .iterations = job_.iterations.value_or(limit_)};
    if (const auto share = perturbed_.progress(); share && stage_ != Stage::samples) status.progress = *share;
    return status;
  }

 private:
  enum class Stage { coarse, survey, samples, check, verdict, probe, probed };

  bool is_perturbed() const { return choice_.method == Method::perturbation; }
  bool uses_floats() const {
    const auto facts = perturbed_.facts();
    return is_perturbed() ? (facts ? facts->type == OffsetType::floats : job_.prefer_floats)
                          : choice_.method == Method::floats;
  }
  bool has_survey() const { return stage_ != Stage::coarse && stage_ != Stage::survey; }
  bool is_finished() const { return stage_ == Stage::samples && sample_ >= samples_; }
  double pass_progress() const { return stage_ != Stage::samples ? 0 : reference_ > 0 ? 0.999 : pass_.progress(); }

  EscapeJob make_job(const FractalLayer& layer, const Scene& scene, Size size, const RenderOptions& options) const {
    const bool is_known = job_.map && job_.map->text == MapText(layer, scene.parameters);
    return job_of(is_known ? job_.map : std::make_shared<const IteratedMap>(layer, scene.parameters), layer, scene,
                  size, options);
  }

  EscapeJob job_of(const std::shared_ptr<const IteratedMap>& map, const FractalLayer& layer, const Scene& scene,
                   Size size, const RenderOptions& options) const {
    EscapeJob job = make_escape_job(map, layer, scene, size, options, backend_.info());
    job.floats_fail = map == job_.map && job_.floats_fail;
    if (job.watching.trap_shape == TrapShape::image) job.trap_image = scene.image.pixels;
    return job;
  }

  // Widens a job to serve another layer too, if it can.
  void join(EscapeJob& job, OrbitNeeds& needs, const OrbitWish& wish, const Scene& scene,
            const RenderOptions& options) const {
    const EscapeJob other = job_of(job.map, *wish.layer, scene, job.size, options);
    const std::optional<OrbitNeeds> both = needs.joined(wish.needs);
    const bool takes_own = has_texture_for(job, other);
    if (!both || job.is_indexed || other.is_indexed || !(takes_own || has_texture_for(other, job))) return;
    if (!takes_own) job = other;
    needs = *both;
  }

  // A sample has room for one texture, which takes the place of the hue of a root.
  static bool has_texture_for(const EscapeJob& done, const EscapeJob& wanted) {
    if (wanted.watching.has_same_texture(done.watching)) return wanted.trap_image == done.trap_image;
    return !wanted.watching.has_texture() && !wanted.watching.tallies() && !done.watching.tallies() &&
           (wanted.map->features & MapFeature::converges) == 0;
  }

  // Whether the field differs from what `job` asks only by knowing more.
  bool field_serves(EscapeJob job, const OrbitNeeds& needs) const {
    if (!has_texture_for(job_, job) || !needs_.covers(needs)) return false;
    job.trap_image = job_.trap_image;
    job.watching = job_.watching;
    job.terms = job_.terms;
    return job == job_;
  }

  void restart(const EscapeJob& job) {
    if (job.interactive && job_.map && has_survey()) field_.keep_as_preview(sample_ > 0 ? 1 : pass_progress());
    const bool continues = job.interactive && same_dynamics(job, job_);
    field_.reset(job.view, job.size, continues, job.watching.notes.columns(), job.terms == job_.terms);
    probe_.reset(continues, limit_);
    // While the view moves, a step down from the last automatic limit saves climbing from the bottom each frame.
    const u64 resumed_limit = has_survey() ? limit_ / 4 : limit_;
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
    gave_up_on_glitches_ = has_pole_everywhere_ = false;
    replacements_ = 0;
  }

  void begin_sample(int sample) {
    pass_.cancel();
    sample_ = sample;
    reference_ = 0;
  }

  SampleGrid grid() const { return stage_ == Stage::coarse ? field_.coarse_grid() : field_.grid(sample_); }

  // False while the reference is not ready.
  bool begin_pass() {
    if (stage_ == Stage::check) {
      pass_.begin(check_.grid(), check_.launcher(), false);
      return true;
    }
    const bool is_probe = stage_ == Stage::probe, reports = !is_probe && reference_ + 1 < max_references;
    Ending ending = job_.ending(is_probe ? probe_.limit() : limit_);
    // The other passes choose the limit, and for that must know which orbits are trapped.
    if (needs_.whole_interior && stage_ == Stage::samples) ending.detect_interior = false;
    const u64 last_limit = is_probe ? probe_.highest_limit() : FractalLayer::max_iterations;
    SliceLauncher launcher =
        is_perturbed()
            ? perturbed_.launcher(reference_, ending, {reports, reports && !has_pole_everywhere_}, last_limit)
            : direct_.launcher(ending);
    if (!launcher) return false;
    pass_.begin(is_probe ? probe_.grid() : grid(), std::move(launcher), reference_ > 0);
    return true;
  }

  void interlace_if_slow() {
    if (pass_.is_worth_interlacing()) pass_.interlace();
    if (pass_.is_interlaced()) field_.note_interlacing(pass_.finished_spacing());
  }

  void end_pass() {
    if (stage_ == Stage::coarse) {
      const SampleGrid finished = grid();
      survey_samples_.resize(static_cast<size_t>(finished.width) * finished.height);
      backend_.download(survey_samples_.data(), finished.samples, survey_samples_.size() * sizeof(EscapeSample));
      survey_ticket_ = backend_.ticket();
      stage_ = Stage::survey;
    } else if (stage_ == Stage::check) {
      survey_ticket_ = check_.fetch();
      stage_ = Stage::verdict;
    } else if (stage_ == Stage::probe) {
      survey_ticket_ = probe_.fetch();
      stage_ = Stage::probed;
    } else if (const std::optional<SamplePlace> glitch = pass_.worst_glitch()) {
      // Later samples first try the references that earlier ones needed.
      if (++reference_ == perturbed_.reference_count()) perturbed_.add_reference(grid().u(*glitch), grid().v(*glitch));
      gave_up_on_glitches_ = gave_up_on_glitches_ || (sample_ == 0 && reference_ + 1 == max_references);
    } else if (is_draft_) {
      end_draft();
      draw_again();
    } else {
      begin_sample(sample_ + 1);
      // After the first sample, so that a moving view need not wait for it.
      if (sample_ == 1 && uses_floats() && check_.begin(job_, field_.coarse_grid(), limit_)) stage_ = Stage::check;
    }
  }

  void draw_again() {
    field_.keep_as_preview(1);
    field_.reset(job_.view, job_.size, true, job_.watching.notes.columns(), true);
    begin_sample(0);
  }

  void begin_probe() {
    const auto facts = perturbed_.facts();
    if (probe_.begin(job_, facts && facts->is_open ? precision_bits(job_.view, job_.size) : 0)) stage_ = Stage::probe;
  }

  void read_probe() {
    const LimitProbe::Verdict verdict = probe_.judge();
    stage_ = verdict == LimitProbe::Verdict::open ? Stage::probe : Stage::samples;
    if (verdict == LimitProbe::Verdict::limit_is_low) {
      if (sample_ > 0) draw_again();
      limit_ = probe_.limit();
      stage_ = Stage::coarse;
    } else if (!flat_reason_.empty()) {
      flat_reason_ = explain_flat_picture(probe_.samples(), job_, layer_, probe_.limit());
    }
  }

  void read_check() {
    const FloatCheck::Verdict verdict = check_.judge(surveyed());
    stage_ = verdict == FloatCheck::Verdict::open ? Stage::check : Stage::samples;
    if (verdict != FloatCheck::Verdict::floats_fail) return;
    EscapeJob job = job_;
    job.floats_fail = true;
    restart(job);
  }

  // A reference on or beside a pole serves hardly any pixel. True if another is to be tried.
  bool replace_lost_reference() {
    constexpr int most_replacements = 2;
    const std::optional<SamplePlace> lost = Survey::lost_sample(surveyed(), field_.coarse_grid().width);
    if (!lost || has_pole_everywhere_) return false;
    has_pole_everywhere_ = replacements_++ == most_replacements;
    if (!has_pole_everywhere_)
      perturbed_.replace_reference(field_.coarse_grid().u(*lost), field_.coarse_grid().v(*lost));
    stage_ = Stage::coarse;
    return true;
  }

  bool may_overflow() const {
    return !is_perturbed() && job_.bailout == IteratedMap::no_bailout && !job_.map->stops() && job_.map->perturbed;
  }

  // With no bailout, an orbit can only escape by overflowing. True if the picture starts again in wider numbers.
  bool widen_after_overflow() {
    constexpr int on_poles = 3;
    if (std::ranges::count(surveyed(), Fate::escaped, [](EscapeSample sample) { return sample.fate; }) <= on_poles)
      return false;
    if (choice_.method == Method::floats) {
      job_.floats_fail = true;
      choice_ = choose_method(job_);
    } else {
      choice_.method = Method::perturbation;
    }
    is_perturbed() ? perturbed_.start(job_) : direct_.start(job_, choice_);
    if (is_draft_ && is_perturbed()) end_draft();
    stage_ = Stage::coarse;
    return true;
  }

  std::span<const EscapeSample> surveyed() const { return {survey_samples_.data(), survey_samples_.size()}; }

  // Where the limit will stay, the device need not wait while the host ranks the counts.
  bool launch_before_survey() {
    if (is_draft_ || is_perturbed() || may_overflow() || !(job_.iterations || Survey::is_decided(surveyed())))
      return false;
    stage_ = Stage::samples;
    begin_pass();
    pass_.launch(budget_ms_);
    read_survey();
    return true;
  }

  void read_survey() {
    if (is_perturbed() ? replace_lost_reference() : may_overflow() && widen_after_overflow()) return;
    const Survey survey(surveyed(), field_.coarse_grid().width, job_.size.height / double(field_.coarse_grid().step));
    const auto facts = perturbed_.facts();
    // Where nothing escapes and the inside is what is coloured, a higher limit would only take longer.
    const bool is_all_inside = needs_.whole_interior && !survey.fit && !is_perturbed();
    const bool is_at_most =
        limit_ >= probe_.ceiling() || (!is_perturbed() && limit_ >= Ending::highest_direct_limit) || is_all_inside;
    const auto higher =
        (job_.iterations && !is_draft_) || is_at_most
            ? std::nullopt
            : survey.higher_limit(limit_, facts && !facts->is_open && !facts->is_cut_off ? facts->length : 0);
    limit_ = higher.value_or(limit_);
    stage_ = higher ? Stage::coarse : Stage::samples;
    flat_reason_ = higher ? "" : explain_flat_picture(surveyed(), job_, layer_, job_.iterations.value_or(limit_));
    if (!higher) summarise(survey);
    if (is_draft_ && (limit_ >= job_.iterations || survey.undecided_share == 0)) end_draft();
    if (higher || job_.iterations || (needs_.whole_interior && !is_perturbed())) return;
    probe_.note(survey, limit_);
    // The window first draws what it has.
    if (probe_.is_wanted() && !(job_.interactive && survey.shows_something())) begin_probe();
  }

  void summarise(const Survey& survey) {
    const auto escaped = std::ranges::count(surveyed(), Fate::escaped, [](EscapeSample sample) { return sample.fate; });
    summary_ = {survey.fit.value_or(summary_.fit), summary_.number + (survey.fit ? 1 : 0), escaped > 0,
                escaped == std::ssize(surveyed())};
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
    if (const auto facts = perturbed_.facts(); facts && facts->type == OffsetType::float_pairs)
      return "perturbed float pair";
    return uses_floats() ? "perturbed float" : "perturbed double";
  }

  std::string activity() const {
    if (is_finished()) return "";
    if (reference_ > 0) return "mending glitches";
    if (perturbed_.progress()) return "reference orbit" + perturbed_.time_left();
    if (stage_ == Stage::probe || stage_ == Stage::probed) return "undecided points";
    if (stage_ == Stage::check || stage_ == Stage::verdict) return "checking floats";
    return stage_ != Stage::samples ? "coarse pass" : sample_ == 0 ? "pixels" : "anti-aliasing";
  }

  std::string warning() const {
    if (gave_up_on_glitches_)
      return std::format("Some pixels still glitch after {} references and may be wrong.", max_references);
    if (const auto facts = perturbed_.facts(); facts && facts->is_cut_off && limit_ > facts->highest_limit) {
      return std::format(
          "The reference orbit stops at its limit of {} steps; pixels that follow it further may be wrong.",
          facts->highest_limit);
    }
    return choice_.warning.empty() && flat_reason_.empty() ? probe_.remark() : choice_.warning;
  }

  Backend& backend_;
  DirectPlan direct_;
  PerturbedPlan perturbed_;
  EscapeField field_;
  DeviceTape<float> terms_;
  SlicedPass pass_;
  FloatCheck check_;
  LimitProbe probe_;
  DeviceLuminance trap_image_;
  Buffer<EscapeSample> survey_samples_;
  Ticket survey_ticket_ = 0;

  FractalLayer layer_;
  EscapeJob job_;
  OrbitNeeds needs_;  // Those that the job meets.
  OrbitSummary summary_;
  MethodChoice choice_{};
  int samples_ = 1;
  double budget_ms_ = 0, start_ms_ = 0;

  Stage stage_ = Stage::coarse;
  u64 limit_ = 0;
  int sample_ = 0;        // How many samples of every pixel are finished.
  size_t reference_ = 0;  // Above 0 while mending this sample's glitches.
  std::string flat_reason_;
  int replacements_ = 0;  // Of the first reference.
  bool has_pole_everywhere_ = false;
  bool is_draft_ = false, gave_up_on_glitches_ = false;
};

}  // namespace

std::shared_ptr<SharedOrbits> make_shared_orbits(Backend& backend) { return std::make_shared<OrbitPasses>(backend); }

}  // namespace fieldscope
