#include "core/escape/deep/perturbed_plan.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/escape/map_source.h"

namespace fieldscope {
namespace {

// Errors grow with the distance to the reference point, so it may be at most this many half-diagonals away.
constexpr double farthest_reference = 8;
// In the window, a reference is good for this much more zoom than it was made for.
constexpr double zoom_headroom_octaves = 40;

Dynamics dynamics_of(const EscapeJob& job) { return {job.map, job.parameters, job.julia_c, job.bailout}; }

OffsetType offset_type_of(const EscapeJob& job) {
  return !job.prefer_floats ? OffsetType::doubles : job.wants_pairs() ? OffsetType::float_pairs : OffsetType::floats;
}

double half_diagonal(Size size) { return std::hypot(size.width, size.height) / 2; }

double log2_radius(const EscapeJob& job) {
  return pixel_axes(job.view, job.size).exponent + std::log2(half_diagonal(job.size));
}

// Near a critical point of degree p, a Julia set's pixels are p times as many digits apart.
long needed_bits(const EscapeJob& job) {
  const long bits = precision_bits(job.view, job.size);
  const int degree = job.map->perturbed->degree;
  return !job.julia_c ? bits : (degree > 0 ? degree : 3) * (bits - 32);
}

// The point that stayed put in the step from `before`, which is where a zoom is heading; else the centre.
PixelPoint zoom_target(const EscapeJob& before, const EscapeJob& job) {
  const PixelPoint middle = middle_of(job.size);
  if (!job.interactive || before.size != job.size) return middle;
  const PixelMap map = pixel_map(before.view, before.size, job.view, job.size);
  const PixelPoint still{map.shift.x / (1 - map.linear[0].x), map.shift.y / (1 - map.linear[1].y)};
  const bool is_inside = std::abs(still.x - middle.x) <= middle.x && std::abs(still.y - middle.y) <= middle.y;
  return map.linear[0].x > 1.001 && is_inside ? still : middle;
}

}  // namespace

void PerturbedPlan::start(const EscapeJob& job) {
  const EscapeJob before = std::exchange(job_, job);
  prepare_ms_ = 0;
  if (references_.size() > 1) {
    worker_.cancel();
    references_.resize(1);
  }
  if (!references_.empty() && references_[0].request.dynamics == dynamics_of(job) &&
      offset_type_of(before) == offset_type_of(job) && references_[0].request.is_shallow == is_shallow(job)) {
    // Lowering the limit is how one gets out of a reference that would take hours.
    const ReferenceRequest& request = references_[0].request;
    if (job.iterations != before.iterations &&
        (request.awaits_parting || job.iterations.value_or(0) < request.steps / 2))
      worker_.cancel();
    locate(references_[0]);
    if (serves_view(references_[0])) return;
  }
  cancel();
  // A shallow reference takes no time, and is quickest to follow when it is short.
  const double headroom = job.interactive && !is_shallow(job) ? zoom_headroom_octaves : 0;
  Entry& entry = references_.emplace_back(request_at(zoom_target(before, job), headroom));
  locate(entry);
}

void PerturbedPlan::cancel() {
  worker_.cancel();
  references_.clear();
}

ReferenceRequest PerturbedPlan::request_at(PixelPoint place, double headroom_octaves) const {
  constexpr int digits_past_pixel = 14;
  const bool is_center = place.x == job_.size.width / 2.0 && place.y == job_.size.height / 2.0;
  const long headroom_bits = std::lround(headroom_octaves) * (job_.julia_c ? 3 : 1);
  return {.dynamics = dynamics_of(job_),
          .point = is_center ? job_.view.center : point_at(job_.view, job_.size, place, digits_past_pixel),
          .bits = needed_bits(job_) + headroom_bits,
          .log2_reach = log2_radius(job_) - headroom_octaves,
          .is_shallow = is_shallow(job_)};
}

void PerturbedPlan::locate(Entry& entry) const {
  const PixelPoint place = pixel_of(job_.view, job_.size, entry.request.point);
  entry.u = place.x - job_.size.width / 2.0;
  entry.v = job_.size.height / 2.0 - place.y;
}

bool PerturbedPlan::serves_view(const Entry& entry) const {
  const double log2_cut = entry.tables ? entry.tables->facts.log2_cut : entry.request.log2_reach;
  return std::hypot(entry.u, entry.v) <= farthest_reference * half_diagonal(job_.size) &&
         log2_cut <= log2_radius(job_) + std::log2(farthest_reference) &&
         entry.request.bits + spare_reference_bits >= needed_bits(job_);
}

void PerturbedPlan::add_reference(float u, float v) {
  references_.push_back({request_at({job_.size.width / 2.0 + u, job_.size.height / 2.0 - v}, 0), u, v});
  // Its pixels glitched because they are far closer together than the view's size makes them seem.
  references_.back().request.log2_reach = -infinity<double>();
}

void PerturbedPlan::replace_reference(float u, float v) {
  cancel();
  references_.push_back({request_at({job_.size.width / 2.0 + u, job_.size.height / 2.0 - v}, 0), u, v});
}

void PerturbedPlan::begin_computing(size_t number, u64 limit, u64 last_limit) {
  // With fewer, a reference is quick enough to be made anew each time that the limit outgrows it.
  constexpr long many_bits = 512;
  Entry& entry = references_[number];
  // An automatic limit may well rise, and most references end long before it anyway.
  entry.request.steps = job_.iterations ? limit : std::max(limit, std::min(limit * 16, last_limit));
  entry.request.awaits_parting = !job_.iterations && entry.request.bits > many_bits;
  entry.tables.reset();
  computed_ = number;
  progress_ = std::make_shared<std::atomic<float>>(0.0F);
  since_started_ = {};
  worker_.start([request = entry.request, type = offset_type_of(job_), progress = progress_,
                 cache = cache_](std::stop_token stop) {
    return make_reference_tables(request, type, {std::move(stop), progress.get()}, cache);
  });
}

bool PerturbedPlan::is_ready(size_t number, u64 limit, u64 last_limit) {
  Entry& entry = references_[number];
  if (entry.tables && (!entry.tables->facts.is_open || entry.tables->facts.highest_limit >= limit)) return true;
  if (!worker_.is_running() || computed_ != number) begin_computing(number, limit, last_limit);
  auto tables = worker_.take();
  if (!tables) return false;
  entry.tables = std::move(*tables);
  entry.tables->upload(*backend_);
  prepare_ms_ += entry.tables->facts.reference_ms + entry.tables->facts.tables_ms;
  return is_ready(number, limit, last_limit);
}

void PerturbedPlan::request_code(bool floats, bool has_tail, u32 features) {
  const auto wanted = std::tuple(job_.map, floats, has_tail, features, job_.term_source());
  if (std::exchange(generated_for_, wanted) == wanted) return;
  generated_ = {};
  if (job_.has_built_in_code()) return;
  const MapSource source = has_tail ? long_source(*job_.map->perturbed, features, job_.term_source())
                                    : perturbed_source(*job_.map->perturbed, floats, features, job_.term_source());
  generated_ = {backend_->compile(source.text), source.blocks_per_multiprocessor};
}

SliceLauncher PerturbedPlan::launcher(size_t number, const Ending& ending, GlitchReports reports, u64 last_limit) {
  Entry& entry = references_[number];
  const PerturbedMap& map = *job_.map->perturbed;
  const u32 features = with_pace(
      map.features | job_.watching.features() | (entry.request.is_shallow ? u32{MapFeature::shallow} : 0), map.narrow);
  const bool is_ready_now = is_ready(number, ending.limit, last_limit);
  // Before the reference is ready, so that the compiler works meanwhile.
  request_code(is_ready_now ? entry.tables->facts.type == OffsetType::floats : job_.prefer_floats,
               is_ready_now && entry.tables->facts.has_tail, features);
  if (!is_ready_now) return {};
  const PixelAxes axes = pixel_axes(job_.view, job_.size);
  const OffsetView view{{axes.right.x, axes.right.y}, {axes.up.x, axes.up.y}, entry.u, entry.v, axes.exponent,
                        job_.julia_c.has_value()};
  return entry.tables->launcher({view, ending, job_.watching, features, reports, generated_});
}

std::optional<ReferenceFacts> PerturbedPlan::facts() const {
  if (references_.empty() || !references_[0].tables) return std::nullopt;
  return references_[0].tables->facts;
}

std::optional<float> PerturbedPlan::progress() const {
  return worker_.is_running() ? std::optional(progress_->load()) : std::nullopt;
}

std::string PerturbedPlan::time_left() const {
  constexpr double least_seconds = 2;
  const double share = progress().value_or(0), spent = since_started_.elapsed_ms() / 1000;
  if (share <= 0 || spent < least_seconds) return "";
  const double seconds = spent * (1 - share) / share, minutes = seconds / 60, hours = minutes / 60;
  const auto [amount, unit] = seconds < 90   ? std::pair(std::ceil(seconds), "s")
                              : minutes < 90 ? std::pair(minutes, "min")
                              : hours < 48   ? std::pair(hours, "h")
                                             : std::pair(hours / 24, "days");
  return std::format(", about {:.0f} {} left", amount, unit);
}

}  // namespace fieldscope
