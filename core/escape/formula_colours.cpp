#include "core/escape/formula_colours.h"

#include <format>

#include "core/escape/direct_plan.h"
#include "core/escape/kernels.h"

namespace fieldscope {
namespace {

// Above this, a float holds too little of a smooth count's fraction.
constexpr u64 highest_count_in_floats = 1 << 16;

}  // namespace

std::string places_source(const ColourProgram& program, bool floats) {
  const auto code = [](const char* name, const std::optional<ColourProgram::Side>& side) {
    ProgramTape tape = side ? side->code.tape : ProgramTape();
    tape.slot_count = std::max<int>(tape.slot_count, first_tally_slot + NoteTaking::most_tallies);
    return generate_code(name, tape);
  };
  const std::string definitions = std::format(
      "struct Code : CompiledPlaces<{}, {}> {{\n{}{}}};\n", program.outside ? program.outside->inputs : 0,
      program.inside ? program.inside->inputs : 0, code("Outside", program.outside), code("Inside", program.inside));
  return "#include \"core/escape/pixel/formula_places.h\"\n" +
         kernel_source("entry", definitions,
                       std::format("PixelBand<PlaceOnPalette<{}, Code>>", floats ? "float" : "double"));
}

FormulaColours::FormulaColours(Backend& backend)
    : backend_(&backend),
      floats_{DeviceTape<float>(backend), DeviceTape<float>(backend)},
      doubles_{DeviceTape<double>(backend), DeviceTape<double>(backend)},
      places_{Buffer<float>(backend), Buffer<float>(backend), Buffer<float>(backend)} {}

void FormulaColours::use(std::shared_ptr<const ColourProgram> program) {
  if (!program_ || program->key != program_->key) {
    is_loaded_in_floats_.reset();
    forget();
  }
  program_ = std::move(program);
  if (is_in_use()) return;
  for (Buffer<float>& places : places_) places.resize(0);
}

template <class Real>
void FormulaColours::load(Tapes<Real>& tapes) {
  if (const auto& side = program_->outside) tapes.outside.load(side->code.tape, side->code.uniforms);
  if (const auto& side = program_->inside) tapes.inside.load(side->code.tape, side->code.uniforms);
  const std::string source = places_source(*program_, std::is_same_v<Real, float>);
  if (std::exchange(source_, source) != source) generated_ = backend_->compile(source);
}

void FormulaColours::prepare(const EscapeJob& job, u64 limit, float height, const Shading& shading) {
  const bool reads_counts = program_->reads(place_count_slot) || program_->reads(place_iter_slot);
  const bool floats = !reads_counts || limit <= highest_count_in_floats;
  const bool follows_fit = program_->reads(place_level_slot) || program_->reads(place_rank_slot);
  if (is_loaded_in_floats_ != floats || limit != limit_ || height != height_ || shading.density != shading_.density ||
      (follows_fit && !shading.has_same_levels(shading_)))
    forget();
  if (std::exchange(is_loaded_in_floats_, floats) != floats) floats ? load(floats_) : load(doubles_);
  job_ = &job;
  limit_ = limit;
  height_ = height;
  shading_ = shading;
}

template <class Real>
void FormulaColours::evaluate(const Tapes<Real>& tapes, const FieldImage& image, float* places) {
  const auto tape_of = [](const DeviceTape<Real>& tape, const std::optional<ColourProgram::Side>& side) {
    return PlaceTape<Real>{tape.view(), side.has_value(), side ? side->inputs : 0};
  };
  PlaceOnPalette<Real> body{{.places = places,
                             .image = image.image,
                             .view = direct_view<Real>(*image.view, image.size, job_->julia_c),
                             .left = image.grid.left,
                             .top = image.grid.top,
                             .step = image.grid.step,
                             .height = height_,
                             .spacing = image.spacing,
                             .limit = limit_,
                             .shade = shading_,
                             .outside = tape_of(tapes.outside, program_->outside),
                             .inside = tape_of(tapes.inside, program_->inside)}};
  for (size_t at = 0; at < program_->needs.tallies.size(); ++at) {
    const std::vector<OrbitTally>& taken = job_->terms->needs.tallies;
    body.tally_columns[at] = job_->watching.notes.first_tally_column() +
                             int(std::ranges::find(taken, program_->needs.tallies[at]) - taken.begin());
  }
  constexpr int additions_a_look_up = 2;
  const int cost = std::max(program_->outside ? program_->outside->code.cost : 0,
                            program_->inside ? program_->inside->code.cost : 0);
  for_each_pixel(*backend_, image.image.width, image.image.height, body, 2 + cost / additions_a_look_up,
                 generated_.is_ready() ? generated_ : kernel_for<PixelBand<PlaceOnPalette<Real>>>());
}

const float* FormulaColours::places_of(const FieldImage& image) {
  const size_t pixels = size_t(image.image.width) * image.image.height;
  Buffer<float>& buffer = places_[image.role];
  std::vector<u64>& versions = versions_[image.role];
  if (buffer.size() < pixels * image.sample_count) {
    buffer.resize(pixels * image.sample_count);
    versions.clear();
  }
  versions.resize(image.sample_count);
  float* places = buffer.data() + pixels * image.sample;
  if (std::exchange(versions[image.sample], image.version) != image.version || image.version == 0)
    *is_loaded_in_floats_ ? evaluate(floats_, image, places) : evaluate(doubles_, image, places);
  return places;
}

}  // namespace fieldscope
