#include "core/plot/plot_renderer.h"

#include <algorithm>
#include <array>

#include "core/base/stopwatch.h"
#include "core/formula/formula.h"
#include "core/formula/powers_of_ten.h"
#include "core/formula/shared_formula.h"
#include "core/plot/plot_relation.h"
#include "core/plot/traced_plot.h"
#include "core/render/pixel/value_grid.h"

namespace fieldscope {
namespace {

constexpr size_t most_passes = 7;
constexpr float widest_line = 64;

struct PassPlan {
  PlotStage stage;
  bool in_doubles;
  bool is_deep = false;
};

// All that the cells depend on, beside the formula.
struct CellInputs {
  std::vector<Decimal> parameters;
  View view;
  Size size;
  bool has_fast_doubles = true;
  bool is_dashed = false;

  bool operator==(const CellInputs&) const = default;
};

// It is then read as equal to 0.
bool is_bare_expression(const std::string& text) {
  try {
    return shared_formula(text, Dialect::any_plot)->kind != FormulaKind::relation;
  } catch (const FormulaError&) {
    return false;
  }
}

class PlotRenderer final : public LayerRenderer {
 public:
  explicit PlotRenderer(Backend& backend)
      : backend_(backend),
        relation_(backend),
        tiles_(backend),
        cells_(backend),
        open_blocks_(backend),
        open_tiles_(backend),
        queues_{Buffer<u32>(backend), Buffer<u32>(backend)},
        block_terms_(backend),
        tile_terms_(backend),
        counters_(backend, most_passes),
        fetched_(backend, most_passes, Memory::staging) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    const Stopwatch clock;
    const auto& plot = std::get<PlotLayer>(layer.content);
    const LogarithmicAxes axes = scene.figure.logarithmic();
    const bool is_new_formula = !formula_ || plot.formula != layer_.formula || axes != logarithmic_;
    const auto formula =
        is_new_formula ? with_powers_of_ten(shared_formula(plot.formula, Dialect::relation), axes) : formula_;
    CellInputs inputs{
        {}, scene.view, size, backend_.info().fast_doubles && !options.avoid_fp64, plot.line_style != LineStyle::solid};
    for (const std::string& name : formula->graph.parameters())
      inputs.parameters.push_back(parameter_value(scene, name));
    if (is_new_formula || inputs != inputs_ || (passes_.empty() && !awaits_tables_)) {
      const PlotFrame frame(inputs.view, size);
      relation_.start(is_new_formula ? formula.get() : nullptr, inputs.parameters, frame, size);
      formula_ = formula;
      logarithmic_ = axes;
      layer_ = plot;
      frame_ = frame;
      inputs_ = std::move(inputs);
      restart();
    }
    layer_ = plot;
    is_mask_ = layer.mask;
    options_ = options;
    prepare_ms_ = clock.elapsed_ms();
  }

  void set_aside() override {
    if (relation_.cancel()) awaits_tables_ = false;
  }

  Step advance() override {
    if (awaits_tables_ && relation_.is_ready()) restart();
    if (awaits_tables_) return Step::waiting;
    if (slice_) {
      if (!backend_.is_done(*slice_)) return Step::waiting;
      slice_.reset();
      take_results();
    }
    if (is_finished()) return Step::finished;
    // The passes down to pixels go in one slice, so that a layer that shares the device is never seen half drawn.
    const size_t end = std::max(next_ + 1, first_search_);
    const double budget_ms = options_.launch_budget_ms / static_cast<double>(end - next_);
    for (size_t index = next_; index < end; ++index) {
      passes_[index].in_doubles ? launch(index, frame_.x, frame_.y, budget_ms)
                                : launch(index, to_floats(frame_.x), to_floats(frame_.y), budget_ms);
    }
    backend_.download(fetched_.data(), counters_.data(), most_passes * sizeof(PassCounters));
    slice_ = backend_.ticket();
    return Step::launched;
  }

  void paint(Canvas canvas) override {
    if (passes_.empty()) return;
    const auto [colour, width, rhythm, dash_place] = look();
    const PlotPainter painter{grid(),
                              canvas,
                              colour,
                              width / 2,
                              is_finished(),
                              float(dash_place.x),
                              float(dash_place.y),
                              rhythm.period,
                              rhythm.share,
                              !inputs_.is_dashed,
                              is_mask_};
    for_each_pixel(backend_, painter.grid.width, painter.grid.height, painter, 2 * painter.reach() + 1);
  }

  bool is_opaque() const override { return false; }

  LayerStatus status() const override {
    if (awaits_tables_) return {.number_type = "double", .activity = "summing", .progress = relation_.progress()};
    if (passes_.empty()) return {};
    const bool is_sharp = next_ >= first_search_;
    return {
        .number_type = passes_.front().in_doubles ? "double"
                       : has_used_doubles_        ? "float and double"
                                                  : "float",
        .activity = is_finished() ? ""
                    : !is_sharp   ? "plotting"
                    : is_smooth() ? "refining"
                                  : "anti-aliasing",
        .progress = (static_cast<double>(next_) + share_of_pass_) / static_cast<double>(passes_.size()),
        .sharp = is_sharp,
        .prepare_ms = prepare_ms_,
        .warning = frame_.fits_doubles() ? "" : "This zoom is past the precision of plots; zoom out to see the graph.",
        .flat_reason = is_finished() && !has_point_ && waiting_pixels_ == 0 ? explain_empty_plot() : "",
        .undecided_pixels = is_sharp ? std::optional<std::uint64_t>(waiting_pixels_) : std::nullopt,
        .hazy_pixels = is_finished() ? std::min(hazy_pixels_, waiting_pixels_) : 0};
  }

  std::vector<double> values() override {
    std::vector<PlotTile> tiles = tiles_.read();
    std::vector<PlotCell> cells = cells_.read(std::ranges::max(tiles, {}, &PlotTile::cells_end).cells_end);
    const PlotGrid copy{tiles.data(), cells.data(), nullptr, inputs_.size.width, inputs_.size.height};
    std::vector<double> values;
    values.reserve(inputs_.size.pixels());
    for (int y = 0; y < copy.height; ++y) {
      for (int x = 0; x < copy.width; ++x) {
        const Proof proof = copy.cell_at(x, y).proof();
        values.push_back(proof == Proof::empty ? 0 : proof == Proof::occupied ? 1 : 0.5);
      }
    }
    return values;
  }

  ValueGrid value_grid() override {
    return {.form = ValueForm::plot_cells,
            .width = grid().width,
            .height = grid().height,
            .data = cells_.data(),
            .tiles = tiles_.data()};
  }

  std::optional<Drawing> drawing() override {
    std::vector<PlotTile> tiles = tiles_.read();
    std::vector<PlotCell> cells = cells_.read(std::ranges::max(tiles, {}, &PlotTile::cells_end).cells_end);
    return traced_plot({tiles.data(), cells.data(), nullptr, inputs_.size.width, inputs_.size.height}, look());
  }

 private:
  PlotLook look() const {
    const float width = clamped(layer_.line_width * options_.display_scale, 0.0F, widest_line);
    const DashRhythm rhythm = dash_rhythm(layer_.line_style, width);
    const auto phase = [&](double place) { return std::isfinite(place) ? std::fmod(place, rhythm.period) : 0; };
    return {layer_.colour, width, rhythm, {phase(origin_.x), phase(origin_.y)}};
  }
  PlotGrid grid() const {
    return {tiles_.data(), cells_.data(), open_tiles_.data(), inputs_.size.width, inputs_.size.height};
  }
  u32 blocks() const { return grid().block_columns() * grid().block_rows(); }
  std::string explain_empty_plot() const {
    if (formula_->only_defines) return "";
    return is_bare_expression(layer_.formula)
               ? "The expression is nowhere 0 in this view; to draw its graph, write y = before it."
               : "No point in this view satisfies the relation.";
  }
  bool is_finished() const { return next_ == passes_.size(); }

  // Whether every pixel has its stroke, so that the passes to come only settle those that are undecided.
  bool is_smooth() const { return passes_[next_].is_deep || (next_ > first_search_ && hazy_pixels_ == 0); }

  // If the terms are nearly all of the formula, a block with none costs its tiles little, and one with some is seldom
  // decided. A GPU would only wait for the few lanes that found that out.
  bool skips_blocks() const {
    constexpr size_t few_instructions = 16;
    return !backend_.info().is_cpu() && relation_.plan().terms() > 0 &&
           relation_.plan().length_outside_terms() <= few_instructions;
  }

  // Whatever floats leave undecided is searched again in doubles.
  void plan_passes() {
    // Floats cannot tell a sharp peak from a pole.
    const bool integrates = std::ranges::count(relation_.plan().instructions, Op::integral, &Instruction::op) > 0;
    const bool in_doubles = integrates || !frame_.fits_floats(inputs_.has_fast_doubles);
    if (relation_.plan().terms() > 0) passes_.push_back({PlotStage::terms, in_doubles});
    if (!skips_blocks()) passes_.push_back({PlotStage::blocks, in_doubles});
    for (const PlotStage stage : {PlotStage::tiles, PlotStage::pixels}) passes_.push_back({stage, in_doubles});
    first_search_ = passes_.size();
    // A formula with terms is always interpreted, and a GPU's instruction cache holds far more of that code in floats.
    const bool prefers_floats =
        !inputs_.has_fast_doubles || (!backend_.info().is_cpu() && relation_.plan().terms() > 0);
    if (!in_doubles && prefers_floats) passes_.push_back({PlotStage::search, false});
    passes_.push_back({PlotStage::search, true});
    passes_.push_back({PlotStage::search, true, true});
  }

  void restart() {
    passes_.clear();  // If memory runs out below, there is then nothing to run or to paint.
    awaits_tables_ = false;
    const bool is_ready = relation_.is_ready();
    origin_ = pixel_of(inputs_.view, inputs_.size, {});
    next_ = 0;
    share_of_pass_ = 0;
    has_used_doubles_ = has_point_ = false;
    first_serial_ += most_passes;
    slice_.reset();

    const size_t tiles = static_cast<size_t>(grid().tile_columns()) * grid().tile_rows();
    const size_t words = is_ready ? divide_up(relation_.plan().terms(), 64U) : 0;
    tiles_.resize(tiles);
    open_tiles_.resize(tiles);
    open_blocks_.resize(blocks());
    if (cells_.size() != tiles * PlotTile::pixels) {
      cells_.resize(tiles * PlotTile::pixels);
      cells_.fill_bytes(0);  // Those past the picture's edge are never written, and values() copies them too.
    }
    queues_[0].resize(cells_.size());
    block_terms_.resize(blocks() * words);
    tile_terms_.resize(tiles * words);
    tiles_.fill_bytes(0);
    awaits_tables_ = !is_ready;
    if (awaits_tables_) return;
    block_terms_.fill_bytes(0);
    counters_.fill_bytes(0);
    plan_passes();
  }

  // The queue of pixels that the pass with this index reads, and the one before it writes.
  Buffer<u32>& pixel_queue(size_t index) { return queues_.at((index - first_search_) % 2); }

  SearchRules rules(bool is_deep) const {
    const bool is_upright = frame_.x.per_row.is_exactly(0) && frame_.y.per_column.is_exactly(0);
    const bool skips_rows = is_deep && is_upright && relation_.plan().is_linear_in_y;
    const bool skips_columns = is_deep && is_upright && relation_.plan().is_linear_in_x && !skips_rows;
    return {is_deep, !skips_columns, !skips_rows, inputs_.is_dashed};
  }

  template <class Real>
  void launch(size_t index, const PlotAxis<Real>& x, const PlotAxis<Real>& y, double budget_ms) {
    const PassPlan plan = passes_[index];
    PlotPass<Real> pass{.stage = plan.stage,
                        .rules = rules(plan.is_deep),
                        .serial = first_serial_ + static_cast<u32>(index),
                        .budget_ns = budget_in_ns(budget_ms),
                        .before = index == 0 ? nullptr : counters_.data() + index - 1,
                        .x = x,
                        .y = y,
                        .grid = grid(),
                        .block_terms = block_terms_.data(),
                        .tile_terms = tile_terms_.data(),
                        .counters = counters_.data() + index};
    if (plan.stage == PlotStage::terms) {
      pass.count = blocks() * relation_.plan().terms();
    } else if (plan.stage == PlotStage::blocks) {
      pass.count = blocks();
      pass.output = open_blocks_.data();
    } else if (plan.stage == PlotStage::tiles) {
      pass.count = skips_blocks() ? blocks() * PlotTile::pixels : 0;
      pass.input = skips_blocks() ? nullptr : open_blocks_.data();
      pass.output = open_tiles_.data();
    } else if (plan.stage == PlotStage::pixels) {
      pass.output = pixel_queue(first_search_).data();
    } else {
      constexpr size_t least_queue = size_t{1} << 18;  // Growing it stalls the device, so it grows rarely.
      Buffer<u32>& output = pixel_queue(index + 1);
      if (output.size() < waiting_pixels_) {
        output.resize(std::min(std::max(2 * size_t{waiting_pixels_}, least_queue), cells_.size()));
      }
      pass.count = waiting_pixels_;
      pass.input = pixel_queue(index).data();
      pass.output = output.data();
      has_used_doubles_ = has_used_doubles_ || plan.in_doubles;
    }
    relation_.tape().run(pass);
  }

  void take_results() {
    for (; !is_finished(); ++next_) {
      const PassCounters counters = fetched_.data()[next_];
      const bool is_idle = next_ >= first_search_ && waiting_pixels_ == 0;
      if (!is_idle && !counters.is_complete()) {
        share_of_pass_ = std::min(counters.claimed / (counters.count + 1.0), 1.0);
        return;
      }
      share_of_pass_ = 0;
      waiting_pixels_ = counters.queued;
      has_point_ = has_point_ || counters.has_point != 0;
      hazy_pixels_ = counters.hazy;
      if (next_ >= first_search_ && waiting_pixels_ > 0) {
        for_each_pixel(backend_, PlotOutliner::row_length,
                       divide_up(static_cast<int>(waiting_pixels_), PlotOutliner::row_length),
                       PlotOutliner{grid(), pixel_queue(next_ + 1).data(), waiting_pixels_}, 8);
      }
    }
  }

  Backend& backend_;
  PlotLayer layer_;
  bool is_mask_ = false;
  LogarithmicAxes logarithmic_;
  RenderOptions options_;
  CellInputs inputs_;
  PlotFrame frame_;
  PixelPoint origin_;  // Of the plane.
  std::shared_ptr<const Formula> formula_;
  PlotRelation relation_;
  bool awaits_tables_ = false;
  double prepare_ms_ = 0;

  std::vector<PassPlan> passes_;
  size_t next_ = 0, first_search_ = 0;
  double share_of_pass_ = 0;
  u32 first_serial_ = 1, waiting_pixels_ = 0, hazy_pixels_ = 0;
  bool has_used_doubles_ = false, has_point_ = false;
  std::optional<Ticket> slice_;

  Buffer<PlotTile> tiles_;
  Buffer<PlotCell> cells_;
  Buffer<u32> open_blocks_, open_tiles_;
  std::array<Buffer<u32>, 2> queues_;
  Buffer<u64> block_terms_, tile_terms_;
  Buffer<PassCounters> counters_, fetched_;
};

}  // namespace

std::unique_ptr<LayerRenderer> make_plot_renderer(Backend& backend) { return std::make_unique<PlotRenderer>(backend); }

}  // namespace fieldscope
