#include "core/escape/deep/reference_tables.h"

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/escape/deep/linear_steps.h"
#include "core/escape/deep/row_machine.h"
#include "core/render/buffer.h"

namespace fieldscope {
namespace {

// An array that is filled on the host and then lives on the back end.
template <class T>
class Table {
 public:
  Table() = default;
  explicit Table(std::vector<T> values) : host_(std::move(values)) {}
  // Takes over values that need no converting.
  template <class From, class Convert>
  Table(std::vector<From> values, Convert convert) {
    if constexpr (std::is_same_v<From, T>) {
      host_ = std::move(values);
    } else {
      host_.reserve(values.size());
      std::ranges::transform(values, std::back_inserter(host_), convert);
    }
  }

  void upload(Backend& backend) {
    device_.emplace(backend).assign(host_);
    host_ = std::vector<T>();
  }
  // Until they are uploaded.
  const std::vector<T>& host() const { return host_; }
  const T* data() const { return device_->data(); }

 private:
  std::vector<T> host_;
  std::optional<Buffer<T>> device_;
};

template <class Real>
SmoothJump<Real> rounded(const SmoothJump<double>& jump) {
  return {wide_cast<Real>(jump.a), wide_cast<Real>(jump.b), wide_cast<Real>(jump.bend)};
}

template <class Real>
FoldedJump<Real> rounded(const FoldedJump<double>& jump) {
  const auto cast = wide_cast<Real, double>;
  return {
      {cast(jump.a.x), cast(jump.a.y)}, {cast(jump.b.x), cast(jump.b.y)}, cast(jump.xx), cast(jump.xy), cast(jump.yy)};
}

template <class Real>
bool is_moderate(const Wide<Real>& value) {
  return value.is_zero() || std::abs(value.exponent) < ReferenceView<Real>::moderate;
}

template <class Real>
std::vector<NarrowStep<Real>> narrow_steps(const std::vector<Wide<Real>>& rows, size_t row_length,
                                           const std::vector<Link>& links, int least_exponent) {
  std::vector<NarrowStep<Real>> steps;
  steps.reserve(links.size());
  for (size_t index = 0; index < links.size(); ++index) {
    const Wide<Real> next = index + 1 < links.size() ? rows[(index + 1) * row_length] : Wide<Real>();
    const int limit = std::max(links[index].z_limit, least_exponent);
    steps.push_back({narrow(next), size_key<Real>({power_of_two<Real>(limit), Real(0)}), links[index].jump});
  }
  return steps;
}

template <class Real>
std::vector<RowRange> row_ranges(const std::vector<Wide<Real>>& rows, const PerturbedMap& map) {
  const size_t length = map.columns.size();
  const auto is_finite = [](const Wide<Real>& value) { return value.exponent < wide_exponent_limit; };
  const bool branches = map.graph.uses(map.step, Op::select);
  std::vector<RowRange> ranges(rows.size() / length);
  for (size_t index = 0; index + 1 < ranges.size(); ++index) {
    const std::span row(&rows[index * length], length);
    const auto is_huge = [](const Wide<Real>& value) { return value.exponent >= ReferenceView<Real>::moderate; };
    const bool fits = is_moderate(row[z_column]) && std::ranges::none_of(row, is_huge) &&
                      std::ranges::all_of(row.subspan(c_slope_column + 1), is_moderate<Real>);
    ranges[index] = !is_finite(rows[(index + 1) * length])             ? RowRange::singular
                    : fits                                             ? RowRange::moderate
                    : branches && !std::ranges::all_of(row, is_finite) ? RowRange::unsure
                                                                       : RowRange::extreme;
  }
  return ranges;
}

// As ReferenceView has them.
std::vector<int> homes_by_index(const std::vector<Reference::Orbit>& orbits, int turn_count) {
  std::vector<int> homes;
  if (turn_count == 1) return homes;
  const std::span home_orbits = std::span(orbits).last(turn_count);
  for (const Reference::Orbit& orbit : orbits) {
    for (int step = 0; step <= orbit.last - orbit.first; ++step)
      homes.push_back(home_orbits[(orbit.first_turn + step) % turn_count].first);
  }
  return homes;
}

// Floats cannot tell whether a pixel far from its reference passes a test for a tiny difference.
bool has_fine_stop_test(const Reference& reference, const Dynamics& dynamics) {
  constexpr int finest_exponent = -12;
  const PerturbedMap& map = *dynamics.map->perturbed;
  const auto is_fine = [](const Wide<double>& value) { return !value.is_zero() && value.exponent < finest_exponent; };
  return map.has(MapFeature::stops) &&
         std::ranges::any_of(wide_values(map.graph, map.narrow.uniforms, reference.inputs(dynamics)), is_fine);
}

// A tape, and the values of its uniforms for one reference.
template <class Real, class Value>
class TapeTables {
 public:
  TapeTables(const ProgramTape& tape, const std::vector<Wide<double>>& uniforms)
      : tape_(&tape), instructions_(tape.instructions), values_(uniforms.size()) {
    for (size_t at = 0; at < uniforms.size(); ++at) convert(wide_cast<Real>(uniforms[at]), values_[at]);
    uniforms_ = Table<Value>(values_);
  }

  void upload(Backend& backend) {
    instructions_.upload(backend);
    uniforms_.upload(backend);
    view = tape_->view<Value>(instructions_.data(), uniforms_.data(), values_);
  }

  TapeView<Value> view{};

 private:
  const ProgramTape* tape_;
  Table<Instruction> instructions_;
  std::vector<Value> values_;
  Table<Value> uniforms_;
};

template <class Real, template <class> class Jump>
class Tables final : public ReferenceTables {
 public:
  // Takes the reference's rows and tail.
  Tables(Reference& reference, const ReferenceRequest& request, HostJumps<Jump<double>> jumps)
      : Tables(reference, request, std::move(jumps),
               uniforms_of(reference, request.dynamics, request.dynamics.map->perturbed->narrow)) {}

  void upload(Backend& backend) override {
    rows_.upload(backend);
    links_.upload(backend);
    limits_.upload(backend);
    factors_.upload(backend);
    steps_.upload(backend);
    ranges_.upload(backend);
    homes_.upload(backend);
    stations_.upload(backend);
    tail_limits_.upload(backend);
    tail_factors_.upload(backend);
    narrow_.upload(backend);
    wide_.upload(backend);
  }

  SliceLauncher launcher(const PassSettings& pass) const override {
    const PerturbedMap& map = *map_->perturbed;
    const ReferenceView<Real> reference{rows_.data(),
                                        {links_.data(), limits_.data(), factors_.data()},
                                        static_cast<int>(map.columns.size()),
                                        home_,
                                        homes_.data(),
                                        map.offset_count(),
                                        pass.features,
                                        least_narrow_exponent_,
                                        narrow_.view,
                                        wide_.view};
    const bool is_built_in = map_->is_quadratic && !pass.watching.notes.is_on;
    const auto along_rows = [&]<class Map>() {
      return RebasedOrbits<Real, Map>{pass.view,
                                      pass.ending,
                                      pass.watching,
                                      steps_.data(),
                                      loops_ ? -1 : last_ - 1,
                                      loops_ ? last_ - RebasedOrbits<Real, Map>::block_steps : last_ - 1,
                                      map_->is_quadratic,
                                      reference};
    };
    if constexpr (std::is_same_v<Real, double>) {
      const auto with_tail = [&]<class Map>(const RebasedOrbits<Real, Map>& head) {
        return make_launcher(
            LongOrbits<Map>{head, last_, stations_.data(), {nullptr, tail_limits_.data(), tail_factors_.data()}},
            pass.generated);
      };
      if (facts.has_tail) {
        return is_built_in ? with_tail(along_rows.template operator()<WatchedQuadratic>())
                           : with_tail(along_rows.template operator()<InterpretedMap>());
      }
    }
    if constexpr (std::is_same_v<Real, FloatPair>) {
      return make_launcher(along_rows.template operator()<PairedQuadratic>());
    } else {
      return plain_launcher(pass, reference, along_rows, is_built_in);
    }
  }

 private:
  SliceLauncher plain_launcher(const PassSettings& pass, const ReferenceView<Real>& reference, const auto& along_rows,
                               bool is_built_in) const {
    const PerturbedMap& map = *map_->perturbed;
    const auto rebased = [&]<class Map>() {
      return make_launcher(along_rows.template operator()<Map>(), pass.generated);
    };
    if (is_built_in) {
      if ((pass.features & MapFeature::watched) != 0) return rebased.template operator()<WatchedQuadratic>();
      if constexpr (std::is_same_v<Real, float>) {
        if ((pass.features & MapFeature::shallow) != 0) return rebased.template operator()<ShallowQuadratic>();
      }
      return rebased.template operator()<PlainQuadratic>();
    }
    if (map.is_unicritical()) return rebased.template operator()<InterpretedMap>();
    constexpr int cost_of_a_round = 1024;
    const auto round_steps =
        static_cast<u32>(std::clamp(cost_of_a_round / (1 + cost_of(map.wide.instructions, true)), 1, 64));
    const auto tracked = [&]<class Orbits>() {
      return make_launcher(
          Orbits{pass.view, pass.ending, pass.watching, ranges_.data(), round_steps, pass.reports, reference},
          pass.generated);
    };
    return map.has(MapFeature::program) ? tracked.template operator()<TrackedProgram<Real>>()
                                        : tracked.template operator()<TrackedOrbits<Real>>();
  }

  static std::vector<Wide<double>> uniforms_of(const Reference& reference, const Dynamics& dynamics,
                                               const ProgramTape& tape) {
    return wide_values(dynamics.map->perturbed->graph, tape.uniforms, reference.inputs(dynamics));
  }

  Tables(Reference& reference, const ReferenceRequest& request, HostJumps<Jump<double>> jumps,
         const std::vector<Wide<double>>& narrow_uniforms)
      : map_(request.dynamics.map),
        rows_(std::move(reference.rows), wide_cast<Real, double>),
        homes_(homes_by_index(reference.orbits, map_->perturbed->turn_count)),
        home_(reference.orbits.back().first),
        last_(reference.orbits.back().last),
        loops_(reference.orbits.back().loop.has_value()),
        links_(std::move(jumps.links)),
        limits_(std::move(jumps.limits)),
        factors_(std::move(jumps.factors), [](const Jump<double>& exact) { return rounded<Real>(exact); }),
        narrow_(map_->perturbed->narrow, narrow_uniforms),
        wide_(map_->perturbed->wide, uniforms_of(reference, request.dynamics, map_->perturbed->wide)),
        stations_(std::move(reference.tail.stations)),
        tail_limits_(std::move(reference.tail.limits)),
        tail_factors_(std::move(reference.tail.factors)) {
    if (!std::ranges::all_of(narrow_uniforms, is_moderate<Real>, wide_cast<Real, double>))
      least_narrow_exponent_ = wide_exponent_limit;
    if (map_->perturbed->is_unicritical()) {
      const int least_exponent = request.is_shallow ? -wide_exponent_limit : ReferenceView<Real>::too_small;
      steps_ = Table(narrow_steps<Real>(rows_.host(), reference.row_length, links_.host(), least_exponent));
    } else {
      ranges_ = Table(row_ranges(rows_.host(), *map_->perturbed));
    }
  }

  std::shared_ptr<const IteratedMap> map_;
  Table<Wide<Real>> rows_;
  Table<int> homes_;
  int home_, last_, least_narrow_exponent_ = ReferenceView<Real>::large_enough;
  bool loops_;
  Table<Link> links_;
  Table<JumpLimits> limits_;
  Table<Jump<Real>> factors_;
  TapeTables<Real, Complex<Real>> narrow_;
  TapeTables<Real, Wide<Real>> wide_;
  Table<NarrowStep<Real>> steps_;  // For a unicritical map.
  Table<RowRange> ranges_;         // For any other.
  Table<Station> stations_;
  Table<JumpLimits> tail_limits_;
  Table<SmoothJump<double>> tail_factors_;
};

template <template <class> class Jump>
std::unique_ptr<ReferenceTables> make_tables(const ReferenceRequest& request, OffsetType preferred, const Watch& watch,
                                             const std::optional<ReferenceCache>& cache) {
  const Stopwatch clock;
  Reference reference = blank_reference(request);
  const auto maker_for = [&](OffsetType type) {
    return std::make_unique<JumpMaker<Jump<double>>>(
        reference, request, type == OffsetType::floats ? jump_tolerance<float> : jump_tolerance<double>);
  };
  auto maker = maker_for(preferred);
  const bool was_kept = cache && cache->load(reference, request);
  if (!was_kept) {
    compute_orbits(reference, request, watch,
                   [&](const Wide<double>* rows, int last) { maker->add_steps(rows, last, watch.stop); });
    if (watch.stop.stop_requested()) return nullptr;
    if (cache) cache->keep(reference, request, clock.elapsed_ms());
  }
  const double reference_ms = clock.elapsed_ms();
  const bool has_tail = !reference.tail.stations.empty();
  const bool suffices = preferred != OffsetType::doubles && !has_tail &&
                        !has_fine_stop_test(reference, request.dynamics) &&
                        !passes_near_other_critical_point(reference, request.dynamics);
  const OffsetType type = suffices ? preferred : OffsetType::doubles;
  if (type != preferred) maker = maker_for(type);
  HostJumps<Jump<double>> jumps = maker->finish(reference, watch.stop);
  if (watch.stop.stop_requested()) return nullptr;
  const u64 length = reference.length();
  std::unique_ptr<ReferenceTables> tables;
  if (type == OffsetType::floats) {
    tables = std::make_unique<Tables<float, Jump>>(reference, request, std::move(jumps));
  } else if (type == OffsetType::float_pairs) {
    tables = std::make_unique<Tables<FloatPair, Jump>>(reference, request, std::move(jumps));
  } else {
    tables = std::make_unique<Tables<double, Jump>>(reference, request, std::move(jumps));
  }
  tables->facts = {
      length,   reference.is_open, reference.is_cut_off, reference.highest_limit,          reference.log2_cut, type,
      has_tail, was_kept,          reference_ms,         clock.elapsed_ms() - reference_ms};
  return tables;
}

}  // namespace

std::unique_ptr<ReferenceTables> make_reference_tables(const ReferenceRequest& request, OffsetType preferred,
                                                       const Watch& watch, const std::optional<ReferenceCache>& cache) {
  const bool folds = request.dynamics.map->perturbed->has(MapFeature::folds);
  return (folds ? make_tables<FoldedJump> : make_tables<SmoothJump>)(request, preferred, watch, cache);
}

}  // namespace fieldscope
