#include "core/cloud/cloud_counter.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fieldscope {
namespace {

using AnyCloudJob = CloudJob<double>;

constexpr int most_weight_bits = 30;
constexpr u64 counters_a_trial = u64{1} << 52;  // Above any number of orbits, so that no pass repeats another's.

template <class Real>
std::vector<Complex<Real>> uniforms_of(const CloudPlan& plan) {
  std::vector<Complex<Real>> values;
  for (size_t at = 0; at < plan.uniforms.size(); at += 2)
    values.push_back({Real(bit_cast<double>(plan.uniforms[at])), Real(bit_cast<double>(plan.uniforms[at + 1]))});
  return values;
}

// Freeing a buffer waits for the device, so this never shrinks one.
template <class T>
void upload_into(Backend& backend, Buffer<T>& buffer, std::span<const T> values) {
  if (buffer.size() < values.size()) buffer.resize(2 * values.size());
  if (!values.empty()) backend.upload(buffer.data(), values.data(), values.size_bytes());
}

size_t most_lanes_of(const BackendInfo& device) {
  return size_t(device.processors) * (device.is_cpu()
                                          ? AnyCloudJob::cpu_lanes
                                          : AnyCloudJob::most_blocks_per_multiprocessor * AnyCloudJob::block_threads);
}

}  // namespace

CloudCounter::CloudCounter(Backend& backend)
    : backend_(&backend),
      tape_(backend),
      uniforms_(backend),
      lanes_(backend, most_lanes_of(backend.info()) * sizeof(CloudLane<double>)),
      parked_slots_(backend),
      counts_(backend),
      scores_(backend),
      recent_(backend),
      boxes_(backend),
      classes_(backend),
      tallies_(backend, 2),
      mailbox_(backend) {}

void CloudCounter::start(const std::shared_ptr<const CloudMap>& map, const CloudPlan& plan) {
  if (map == map_ && plan == plan_) return;
  const std::optional<CloudPlan> before = std::exchange(plan_, plan);
  if (std::exchange(map_, map) != map || before->in_floats != plan.in_floats) load_code();
  load_uniforms();
  // The tiles of a picture differ in nothing that the trials depend on.
  std::optional<CloudPlan> moved = before;
  if (moved) moved->tile.part = plan.tile.part;
  const bool has_boxes = moved == plan && !search_ && !weighted_.boxes.empty();
  search_.reset();
  if (plan.by_importance && !has_boxes) {
    search_.emplace(plan.view_radius(), plan.orbits);
    if (!before || before->tile.part != plan.tile.part || before->planes() != plan.planes()) clear_counts();
  }
  begin_pass();
}

void CloudCounter::load_code() {
  weighted_ = {};
  upload_into<Instruction>(*backend_, tape_, map_->tape.instructions);
  compiled_ = backend_->compile(map_->source(plan_->in_floats));
  parked_slots_.resize(most_lanes_of(backend_->info()) * map_->state_slots * sizeof(Complex<double>));
}

void CloudCounter::load_uniforms() {
  const auto load = [&](const auto& values) { upload_into(*backend_, uniforms_, std::as_bytes(std::span(values))); };
  plan_->in_floats ? load(uniforms_of<float>(*plan_)) : load(uniforms_of<double>(*plan_));
}

void CloudCounter::clear_counts() {
  counts_.resize(size_t(plan_->tile.part.width) * plan_->tile.part.height * plan_->planes());
  counts_.fill_bytes(0);
  tallies_.fill_bytes(0);
  // The CPU's launches are too short to be worth a pass over the picture, and weights would soon overflow.
  recent_.resize(backend_->info().is_cpu() || plan_->by_importance ? 0 : counts_.size());
  recent_.fill_bytes(0);
}

void CloudCounter::begin_pass() {
  if (search_) {
    upload_into<SampleBox>(*backend_, boxes_, search_->boxes());
    if (scores_.size() < boxes_.size()) scores_.resize(boxes_.size());
    scores_.fill_bytes(0);
    backend_->fill(pass_tally(), 0, sizeof(CloudTally));
  } else {
    clear_counts();
  }
  lanes_.fill_bytes(0);
  parked_slots_.fill_bytes(0);
  mailbox_.clear();
  known_ = {};
  slices_ = 0;
}

void CloudCounter::end_trial() {
  search_->take_scores(scores_.read(search_->boxes().size()));
  if (search_->is_done()) {
    // Even if every step of every orbit met one pixel, its count would fit.
    const double spare_bits = 63 - std::log2(double(plan_->orbits) * plan_->sorted_limits()[2]);
    weighted_ = search_->result(std::min(static_cast<int>(spare_bits), most_weight_bits));
    upload_into<SampleBox>(*backend_, boxes_, weighted_.boxes);
    upload_into<BoxLottery::Class>(*backend_, classes_, weighted_.classes);
    search_.reset();
  }
  begin_pass();
}

u64 CloudCounter::pass_orbits() const {
  return search_ ? search_->boxes().size() * CloudTrial::orbits_a_box : plan_->orbits;
}

Step CloudCounter::advance(double budget_ms) {
  known_ = mailbox_.take().value_or(known_);
  if (search_ && known_.finished == pass_orbits()) end_trial();
  if (is_done()) return Step::finished;
  if (mailbox_.under_way() > (search_ ? 0 : 1)) return Step::waiting;
  plan_->in_floats ? launch<float>(budget_ms) : launch<double>(budget_ms);
  if (!search_ && recent_.size() > 0) {
    const int width = plan_->tile.part.width, rows = plan_->tile.part.height * plan_->planes();
    constexpr int words_touched = 4;
    for_each_pixel(*backend_, width, rows, CarryCounts{recent_.data(), counts_.data(), width}, words_touched);
  }
  mailbox_.post(pass_tally());
  ++slices_;
  return Step::launched;
}

template <class Real>
void CloudCounter::launch(double budget_ms) {
  const CloudPlan& plan = *plan_;
  const BackendInfo& device = backend_->info();
  // Compiled code has room for at least the interpreter's blocks, so every parked lane is resumed when it takes over.
  const bool is_compiled = compiled_.code && compiled_.is_ready();
  const Kernel kernel = is_compiled ? compiled_ : kernel_for<CloudLaunch<Real>>();
  const int each =
      is_compiled ? AnyCloudJob::most_blocks_per_multiprocessor : InterpretedCloud::blocks_per_multiprocessor;
  const int blocks = std::min(backend_->resident_blocks(kernel, AnyCloudJob::block_threads), each * device.processors);
  const u64 lanes = most_lanes_of(device);
  const std::array<u32, 3> limits = plan.sorted_limits();
  const std::vector<Complex<Real>> uniforms = uniforms_of<Real>(plan);
  constexpr u64 claims_a_lane = 32, largest_claim = 256;
  CloudJob<Real> job{.tape = map_->tape.view<Complex<Real>>(
                         tape_.data(), reinterpret_cast<const Complex<Real>*>(uniforms_.data()), uniforms),
                     .kind = map_->kind,
                     .state_slots = map_->state_slots,
                     .slot_count = map_->tape.slot_count,
                     .has_stop = map_->has_stop,
                     .is_quadratic = map_->is_quadratic && plan.bailout >= 2,
                     .round_steps = plan.round_steps,
                     .most_rounds = u32(std::numeric_limits<u32>::max() / (lanes * plan.round_steps)),
                     .budget_ns = budget_in_ns(budget_ms),
                     .orbits = pass_orbits(),
                     .first_counter = search_ ? counters_a_trial * (search_->trial() + 1) : 0,
                     .claim = u32(std::clamp<u64>(pass_orbits() / (lanes * claims_a_lane), 1, largest_claim)),
                     .wait_steps = map_->kind == CloudKind::escaping ? limits[2] : plan.settle,
                     .count_steps = limits[2],
                     .band_ends = {limits[0], limits[1]},
                     .bailout_squared = Real(plan.bailout * plan.bailout),
                     .spread = Real(plan.spread),
                     .strata = map_->kind == CloudKind::diagram ? plan.strata<Real>() : Strata<Real>(),
                     .lottery = {plan.by_importance ? boxes_.data() : nullptr, classes_.data(), weighted_.tickets},
                     .trial = {},
                     .frame = plan.frame<Real>(),
                     .plane_size = u32(counts_.size() / plan.planes()),
                     .counts = counts_.data(),
                     .recent = recent_.size() > 0 ? recent_.data() : nullptr,
                     .tally = pass_tally(),
                     .lanes = reinterpret_cast<CloudLane<Real>*>(lanes_.data()),
                     .parked_slots = reinterpret_cast<Complex<Real>*>(parked_slots_.data())};
  if (search_) {
    const double radius = plan.view_radius(), reach = search_->reach();
    job.trial = {scores_.data(), float(radius * radius), float(1 / (reach * reach))};
  }
  backend_->launch(kernel, {u32(blocks), AnyCloudJob::block_threads}, CloudLaunch<Real>{job});
}

CloudCounts CloudCounter::counts() const {
  const Box& part = plan_->tile.part;
  return {counts_.data(), part.width, part.height, {plan_->planes_of(0), plan_->planes_of(1), plan_->planes_of(2)}};
}

}  // namespace fieldscope
