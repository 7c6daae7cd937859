#include "core/escape/deep/tail_builder.h"

#include <algorithm>

namespace fieldscope {
namespace {

// log2 of the share by which a point may stray. Such errors add up over a slow passage, so it is well below a jump's.
constexpr int tail_tolerance = -40;
// About 400 MB and 200 MB.
constexpr size_t most_corrections = size_t{1} << 23, most_tail_jumps = size_t{1} << 20;

int station_at(const std::vector<Station>& stations, u64 index) {
  return static_cast<int>(std::ranges::upper_bound(stations, index, {}, &Station::index) - stations.begin()) - 1;
}

}  // namespace

bool TailBuilder::suits(const Reference& head, const Dynamics& dynamics) {
  const PerturbedMap& map = *dynamics.map->perturbed;
  return map.is_unicritical() && !map.has(MapFeature::folds) && head.row_length == 1 && head.rows[0].is_zero();
}

TailBuilder::TailBuilder(const Reference& head, const Dynamics& dynamics)
    : head_(head.rows.data()),
      last_row_(head.size() - 1),
      is_quadratic_(dynamics.map->is_quadratic),
      uniforms_(
          wide_values(dynamics.map->perturbed->graph, dynamics.map->perturbed->wide.uniforms, head.inputs(dynamics))),
      tape_(dynamics.map->perturbed->wide.view<Wide<double>>(dynamics.map->perturbed->wide.instructions.data(),
                                                             uniforms_.data(), uniforms_)),
      machine_(tape_, {}),
      here_{{head.rows.back(), 0}, u64(last_row_), Link::none},
      exact_(head.rows.back()),
      worked_out_(exact_),
      corrections_{here_},
      expander_(head, dynamics, jump_tolerance<double>),
      builder_(jump_tolerance<double>, true, jumps_) {
  machine_.hoist();
}

void TailBuilder::LongestJumps::operator()(const Station& from, const Station& to, JumpLimits limits,
                                           const SmoothJump<double>& factors) {
  while (kept.size() == most_tail_jumps) {
    shortest += shortest / 2 + 16;
    std::erase_if(kept, [&](const Jump& jump) { return jump.to.index - jump.from.index < shortest; });
  }
  if (to.index - from.index >= shortest) kept.push_back({from, to, limits, factors});
}

// With the pixels' own arithmetic, so that they stray exactly as this does.
FS_INLINE Wide<double> TailBuilder::step(Station& station, Wide<double> now) {
  ++station.index;
  if (!is_quadratic_) return station.point.step(machine_, head_, last_row_, now);
  WideMachine<double, QuadraticMap<0>> quadratic(tape_, {});
  return station.point.step(quadratic, head_, last_row_, now);
}

FS_WITH_FMA void TailBuilder::add(std::span<const Wide<double>> points) {
  for (const Wide<double>& next : points) {
    auto& linear = builder_.next_step(here_);
    expander_.expand(&exact_, linear);
    // Nor may a jump end outside, since the point before is then not known.
    if (!expander_.is_well_inside(exact_) || !expander_.is_well_inside(next))
      linear.z_limit = linear.linear_limit = -no_limit;
    worked_out_ = step(here_, worked_out_);
    exact_ = next;
    if ((worked_out_ - next).exponent <= next.exponent + tail_tolerance) continue;
    here_.point = {worked_out_ = next, 0};
    corrections_.push_back(here_);
  }
  is_full_ = corrections_.size() >= most_corrections * 7 / 8;  // Points that are on their way must fit too.
}

Tail TailBuilder::finish(std::optional<u64> loop) {
  builder_.end_stretch(here_);
  Tail tail{std::move(corrections_)};
  std::vector<Station>& stations = tail.stations;
  stations.push_back({{exact_, 0}, here_.index, Link::none});
  if (loop) {
    Station station = stations[station_at(stations, *loop)];
    for (Wide<double> now = station.point.value(head_); station.index < *loop;) now = step(station, now);
    stations.push_back(station);
  }
  for (const Jump& jump : jumps_.kept) stations.insert(stations.end(), {jump.from, jump.to});
  std::ranges::stable_sort(stations, {}, &Station::index);
  stations.erase(std::ranges::unique(stations, {}, &Station::index).begin(), stations.end());

  HostJumps<SmoothJump<double>> linked{std::vector<Link>(stations.size(), {0, Link::none})};
  for (const Jump& jump : jumps_.kept)
    linked(station_at(stations, jump.from.index), station_at(stations, jump.to.index), jump.limits, jump.factors);
  for (size_t at = 0; at < stations.size(); ++at) stations[at].jump = linked.links[at].jump;
  stations.back().jump = loop ? Link::loop - station_at(stations, *loop) : Link::rebase;
  tail.limits = std::move(linked.limits);
  tail.factors = std::move(linked.factors);
  return tail;
}

}  // namespace fieldscope
