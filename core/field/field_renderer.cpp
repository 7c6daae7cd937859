#include "core/field/field_renderer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <limits>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/field/field_code.h"
#include "core/field/field_formula.h"
#include "core/field/float_check.h"
#include "core/image/device_image.h"
#include "core/render/colour_range.h"
#include "core/render/hue_wheel.h"
#include "core/render/mailbox.h"
#include "core/render/palette.h"
#include "core/render/theme.h"

namespace fieldscope {
namespace {

constexpr size_t max_slot_bytes = size_t{256} << 20;  // A tape that holds many values at once gets fewer teams.
constexpr int steps_of_a_batch = 256;                 // Enough that teams seldom meet at the counter.
constexpr double longest_frame_ms = 40;               // A range that starts to move after a pause must not leap.
constexpr float contour_width = 1.2F;

constexpr double most_double_bits = 51;  // Of a coordinate, that go to telling pixels apart.

// Everything that the values depend on, apart from the formula.
struct ValueInputs {
  View view;
  Size size;
  std::vector<u64> uniforms;  // The bits of each part, so that a NaN equals itself.
  SceneImage image;

  bool operator==(const ValueInputs&) const = default;
};

FieldFrame<double> frame_of(const View& view, Size size) {
  const PixelAxes axes = pixel_axes(view, size);
  const auto entry = [&](double value) { return std::ldexp(value, axes.exponent); };
  return {view.center.re.to_double(), view.center.im.to_double(), entry(axes.right.x),
          entry(axes.up.x),           entry(axes.right.y),        entry(axes.up.y)};
}

std::string explain_flat_field(std::span<const Cell> survey, bool is_polar) {
  if (!std::ranges::all_of(survey, [&](Cell cell) { return cell.bits == survey[0].bits; })) return "";
  const double value = is_polar ? survey[0].polar().octaves : survey[0].real();
  if (std::isnan(value))
    return "The field is undefined all over this view; check where its roots and logarithms are real.";
  if (std::isinf(value)) return "The field overflows all over this view; zoom in, or draw its logarithm.";
  return is_polar ? "The field has the same value all over this view."
                  : std::format("The field is {:g} all over this view.", value);
}

// Freeing a buffer waits for the device, so these never shrink.
template <class T>
T* at_least(Buffer<T>& buffer, size_t count) {
  if (buffer.size() < count) buffer.resize(count);
  return buffer.data();
}

class FieldRenderer final : public LayerRenderer {
 public:
  explicit FieldRenderer(Backend& backend)
      : backend_(&backend),
        tape_(backend),
        uniforms_(backend),
        cells_(backend),
        report_(backend, 1),
        parked_(backend),
        slots_(backend),
        palette_(backend),
        mailbox_(backend) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    const Stopwatch clock;
    const auto& field = std::get<FieldLayer>(layer.content);
    const Palette& palette = find_palette(field.palette);
    validate(field.range);
    const bool is_new_formula = !formula_ || field.formula != layer_.formula ||
                                scene.figure.logarithmic() != logarithmic_ ||
                                (formula_->uses_image() && scene.image.pixels != inputs_.image.pixels);
    std::optional<FieldFormula> parsed;
    if (is_new_formula) parsed.emplace(field.formula, scene.image.pixels.get(), scene.figure.logarithmic());
    const FieldFormula& wanted = parsed ? *parsed : *formula_;
    const double repeats = wanted.repeats(scene);
    const std::vector<Complex<double>> uniforms = wanted.uniforms(scene);
    if (wanted.uses_image()) load_image(scene);
    repeats_ = repeats;
    if (parsed) load_formula(std::move(*parsed));
    const Palette* colours = formula_->is_complex_valued() ? hues_for(&palette) : &palette;
    if (colours != colours_) palette_.assign(sample_palette(*colours, field_palette_size));
    colours_ = colours;
    layer_ = field;
    options_ = options;
    background_ = theme_colours(scene).background;
    logarithmic_ = scene.figure.logarithmic();

    ValueInputs inputs{scene.view, size, {}, formula_->uses_image() ? scene.image : SceneImage()};
    for (const auto [re, im] : uniforms) {
      inputs.uniforms.push_back(bit_cast<u64>(re));
      if (formula_->uses_complex_numbers()) inputs.uniforms.push_back(bit_cast<u64>(im));
    }
    const bool prefers_floats = options.avoid_fp64 || !backend_->info().fast_doubles;
    if (is_new_formula || inputs != inputs_ || prefers_floats != prefers_floats_) {
      inputs_ = std::move(inputs);
      prefers_floats_ = prefers_floats;
      job_.double_frame = frame_of(scene.view, size);
      compute(!prefers_floats || has_left_float_range_ ||
              !floats_suffice(*formula_, uniforms, job_.double_frame, size, repeats));
    }
    prepare_ms_ = clock.elapsed_ms();
  }

  Step advance() override {
    if (mailbox_.under_way() > 0) read_report();
    if (counts_.left_float_range != 0) {
      has_left_float_range_ = true;
      compute(/*in_doubles=*/true);
    }
    if (is_done()) return Step::finished;
    // The first slice nearly always finishes the job; only a long one is worth keeping the queue full for.
    if (mailbox_.under_way() > (slices_ > 1 ? 1 : 0)) return Step::waiting;
    if (counts_.done < job_.sample_count() / 2 && code_->has_faster_kernel()) begin_job();
    job_.budget_ns = budget_in_ns(options_.launch_budget_ms);
    code_->launch(job_);
    mailbox_.post(report_.data());
    ++slices_;
    return Step::launched;
  }

  void paint(Canvas canvas) override {
    if (mailbox_.under_way() > 0) read_report();
    if (const auto target = target_range()) {
      const bool eases = shown_range_ && options_.interactive && !layer_.range;
      shown_range_ =
          eases ? eased(*shown_range_, *target, std::min(since_paint_.elapsed_ms(), longest_frame_ms)) : *target;
    }
    since_paint_ = {};
    if (!shown_range_ && !job_.keeps_polar) return clear(*backend_, canvas, background_);

    const ColourRange range = shown_range_.value_or(ColourRange{0, 1});
    const double step = contour_step(target_range().value_or(range));
    const double nearest_zero = std::clamp(0.0, range.low, range.high), width = range.high - range.low;
    const double origin = nearest_zero - std::remainder(nearest_zero, step);
    const PaintField paint{.canvas = canvas,
                           .cells = cells_.data(),
                           .survey = report_.data()->survey,
                           .palette = palette_.data(),
                           .background = to_light(background_),
                           .background_opacity = float(background_.a) / 255,
                           .is_polar = job_.keeps_polar,
                           .origin = origin,
                           .per_level = 1 / step,
                           .origin_share = float((origin - range.low) / width),
                           .share_per_level = float(step / width),
                           .contour_width = layer_.contours ? contour_width * options_.display_scale : 0};
    constexpr int cells_read = 5;
    for_each_pixel(*backend_, canvas.width, canvas.height, paint, cells_read);
  }

  bool is_opaque() const override { return true; }
  bool is_settling() const override { return shown_range_ && target_range() && shown_range_ != target_range(); }

  LayerStatus status() const override {
    const bool is_too_deep = coordinate_bits(job_.double_frame) > most_double_bits;
    return {
        .number_type = in_doubles_ ? "double" : "float",
        .activity = is_done() ? "" : "computing the field",
        .progress = double(counts_.done) / job_.sample_count(),
        .sharp = is_done(),
        .prepare_ms = prepare_ms_,
        .warning = is_too_deep ? "This zoom is past the precision of fields, so neighbouring pixels share values." : "",
        .flat_reason = is_done() ? flat_reason_ : "",
        .range = shown_range_ && options_.interactive ? shown_range_ : target_range(),
        .is_domain_coloured = job_.keeps_polar};
  }

  std::vector<double> values() override {
    if (job_.keeps_polar)
      throw BadInput("a complex field has two numbers a pixel; ask for re(f), im(f), abs(f) or arg(f)");
    std::vector<double> values(cells_.size());
    backend_->download(values.data(), cells_.data(), values.size() * sizeof(Cell));
    backend_->finish();
    return values;
  }

  ValueGrid value_grid() override {
    return {job_.keeps_polar ? ValueForm::polar_cells : ValueForm::doubles, job_.width, job_.height, cells_.data()};
  }

 private:
  bool is_done() const { return counts_.done == job_.sample_count() && counts_.left_float_range == 0; }

  std::optional<ColourRange> target_range() const {
    if (job_.keeps_polar) return {};
    if (layer_.range || !automatic_range_) return layer_.range;
    // The pale middle of this palette should mean zero.
    const auto [low, high] = *automatic_range_;
    if (colours_->name == "balance" && low < 0 && high > 0)
      return ColourRange{std::min(low, -high), std::max(high, -low)};
    return automatic_range_;
  }

  void load_image(const Scene& scene) {
    required_image(scene, "image(col, row)");
    if (image_ && image_->source() == scene.image) return;
    image_ = DeviceImage(*backend_, scene.image, ImageUse::values);
    job_.image = image_->sampler();
  }

  void load_formula(FieldFormula formula) {
    formula_ = std::move(formula);
    const ProgramTape& tape = formula_->tape();
    job_.tape = at_least(tape_, std::bit_ceil(tape.instructions.size()));
    backend_->upload(tape_.data(), tape.instructions.data(), tape.instructions.size() * sizeof(Instruction));
    job_.tape_length = static_cast<int>(tape.instructions.size());
    job_.slot_count = tape.slot_count;
    job_.keeps_polar = formula_->is_complex_valued();
    job_.watch = {&report_.data()->counts.left_float_range, formula_->minds_underflow() ? 1 / RangeWatch::largest : 0};
    has_left_float_range_ = false;
    code_.reset();
    report_.fill_bytes(Cell::pending_byte);
    automatic_range_ = shown_range_ = std::nullopt;
  }

  void compute(bool in_doubles) {
    if (!code_ || in_doubles != in_doubles_) {
      code_ = FieldCode(*backend_, formula_->tape(), {formula_->uses_complex_numbers(), in_doubles});
    }
    in_doubles_ = in_doubles;
    load_inputs();
    begin_job();
  }

  void load_inputs() {
    const FieldFrame<double>& frame = job_.double_frame;
    std::vector<double> numbers(inputs_.uniforms.size());
    std::ranges::transform(inputs_.uniforms, numbers.begin(), bit_cast<double, u64>);
    const std::vector<float> floats(numbers.begin(), in_doubles_ ? numbers.begin() : numbers.end());
    job_.uniforms = at_least(uniforms_, std::bit_ceil(numbers.size()));
    if (!floats.empty()) {
      backend_->upload(uniforms_.data(), floats.data(), floats.size() * sizeof(float));
    } else if (!numbers.empty()) {
      backend_->upload(uniforms_.data(), numbers.data(), numbers.size() * sizeof(double));
    }
    job_.float_frame = {float(frame.x),  float(frame.y),  float(frame.xu),
                        float(frame.xv), float(frame.yu), float(frame.yv)};
    job_.width = inputs_.size.width;
    job_.height = inputs_.size.height;
    cells_.resize(inputs_.size.pixels());
    cells_.fill_bytes(Cell::pending_byte);
    job_.cells = cells_.data();
    job_.report = report_.data();
  }

  void begin_job() {
    const FieldCode::Teams teams = code_->begin_job(repeats_);
    job_.teams =
        static_cast<u32>(std::clamp<size_t>(max_slot_bytes / std::max<size_t>(teams.slot_bytes, 1), 1, teams.count));
    const double batches = steps_of_a_batch / (job_.tape_length * repeats_);
    job_.batch_size = teams.lanes * std::bit_floor(static_cast<u32>(std::clamp(batches, 1.0, 16.0)));
    job_.slots = at_least(slots_, job_.teams * teams.slot_bytes);
    job_.parked = at_least(parked_, job_.teams);
    parked_.fill_bytes(0);
    backend_->fill(report_.data(), 0, sizeof(FieldCounts));
    mailbox_.clear();
    counts_ = {};
    slices_ = 0;
  }

  void read_report() {
    const std::optional<FieldReport> report = mailbox_.take();
    if (!report) return;
    const bool has_new_survey = report->counts.surveyed == survey_size && counts_.surveyed < survey_size;
    if (has_new_survey) flat_reason_ = explain_flat_field(report->survey, job_.keeps_polar);
    if (has_new_survey && !job_.keeps_polar) {
      std::vector<double> samples(survey_size);
      std::ranges::transform(report->survey, samples.begin(), [](Cell cell) { return cell.real(); });
      const double rounding =
          in_doubles_ ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
      automatic_range_ = automatic_range(std::move(samples), rounding);
    }
    counts_ = report->counts;
  }

  Backend* backend_;
  FieldLayer layer_;
  RenderOptions options_;
  Rgba background_{};
  LogarithmicAxes logarithmic_;
  const Palette* colours_ = nullptr;
  std::optional<FieldFormula> formula_;
  ValueInputs inputs_;
  bool prefers_floats_ = false, in_doubles_ = true;
  bool has_left_float_range_ = false;  // It holds for the formula, so that a moving view does not flicker.
  double prepare_ms_ = 0, repeats_ = 1;
  std::string flat_reason_;

  std::optional<FieldCode> code_;
  FieldJob job_{};
  FieldCounts counts_{};
  int slices_ = 0;
  Buffer<Instruction> tape_;
  Buffer<double> uniforms_;
  Buffer<Cell> cells_;
  Buffer<FieldReport> report_;
  Buffer<ParkedTeam> parked_;
  Buffer<std::byte> slots_;
  Buffer<Light> palette_;
  Mailbox<FieldReport> mailbox_;
  std::optional<DeviceImage> image_;

  std::optional<ColourRange> automatic_range_, shown_range_;
  Stopwatch since_paint_;
};

}  // namespace

std::unique_ptr<LayerRenderer> make_field_renderer(Backend& backend) {
  return std::make_unique<FieldRenderer>(backend);
}

}  // namespace fieldscope
