#include "core/escape/deep/reference_tables.h"

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/escape/deep/linear_steps.h"
#include "core/render/buffer.h"

namespace fieldscope {
namespace {

// An array that is filled on the host and then lives on the back end.
template <class T>
class Table {
 public:
  Table() = default;
  explicit Table(std::vector<T> values) : host_(std::move(values)) {}
  template <class From, class Convert>
  Table(const std::vector<From>& values, Convert convert) : host_(values.size()) {
    std::ranges::transform(values, host_.begin(), convert);
  }

  void upload(Backend& backend) {
    device_.emplace(backend).assign(host_);
    host_ = std::vector<T>();
  }
  const T* data() const { return device_->data(); }
  TapeView<T> tape() const { return {data(), static_cast<int>(device_->size())}; }

 private:
  std::vector<T> host_;
  std::optional<Buffer<T>> device_;
};

template <class Real>
Wide<Real> rounded(Wide<double> value) {
  return wide_cast<Real>(value);
}

template <class Real>
LinearMap<Real> rounded(const LinearMap<double>& map) {
  return {wide_cast<Real>(map.plain), wide_cast<Real>(map.mirrored)};
}

// What both kinds of reference have.
template <class Real, template <class> class Coefficient>
class Tables : public ReferenceTables {
 public:
  Tables(const Reference& reference, HostJumps<Coefficient<double>> jumps)
      : rows_(reference.rows, wide_cast<Real, double>),
        home_(reference.orbits.back().first),
        links_(std::move(jumps.links)),
        limits_(std::move(jumps.limits)),
        factors_(jumps.factors, [](const auto& exact) {
          return JumpFactors<Coefficient<Real>>{rounded<Real>(exact.a), rounded<Real>(exact.b)};
        }) {}

  void upload(Backend& backend) override {
    rows_.upload(backend);
    links_.upload(backend);
    limits_.upload(backend);
    factors_.upload(backend);
  }

 protected:
  JumpTable<Coefficient<Real>> jumps() const { return {links_.data(), limits_.data(), factors_.data()}; }

  Table<Wide<Real>> rows_;
  int home_;

 private:
  Table<Link> links_;
  Table<JumpLimits> limits_;
  Table<JumpFactors<Coefficient<Real>>> factors_;
};

template <class Real>
class QuadraticTables final : public Tables<Real, Wide> {
 public:
  QuadraticTables(const Reference& reference, const Dynamics& dynamics, const Watch& /*watch*/)
      : Tables<Real, Wide>(reference, quadratic_jumps(reference, dynamics, jump_tolerance<Real>)),
        narrow_rows_(reference.rows, [](Wide<double> z) { return narrow(wide_cast<Real>(z)); }),
        rough_c_(complex_cast<float>(reference.rough_c)) {}

  void upload(Backend& backend) override {
    Tables<Real, Wide>::upload(backend);
    narrow_rows_.upload(backend);
  }

  AnyOrbits orbits(const OffsetView& view, const Ending& ending, bool /*report_glitches*/) const override {
    const Real inner_square = Real(0.7) / Real(ending.inverse_radius);
    return PerturbedQuadratic<Real>{view,
                                    ending,
                                    narrow_rows_.data(),
                                    this->rows_.data(),
                                    this->jumps(),
                                    this->home_,
                                    size_key<Real>({inner_square, 0}),
                                    rough_c_};
  }

 private:
  Table<Complex<Real>> narrow_rows_;
  Complex<float> rough_c_;
};

template <class Real>
class TypedTables final : public Tables<Real, LinearMap> {
 public:
  TypedTables(const Reference& reference, const Dynamics& dynamics, const Watch& watch)
      : Tables<Real, LinearMap>(reference, typed_jumps(reference, dynamics, jump_tolerance<Real>, watch)),
        map_(dynamics.map),
        start_row_(reference.start_row, wide_cast<Real, double>),
        step_(map_->perturbed->step_tape.instructions),
        start_(map_->perturbed->start_tape.instructions),
        row_length_(reference.row_length) {}

  void upload(Backend& backend) override {
    Tables<Real, LinearMap>::upload(backend);
    start_row_.upload(backend);
    step_.upload(backend);
    start_.upload(backend);
  }

  AnyOrbits orbits(const OffsetView& view, const Ending& ending, bool report_glitches) const override {
    const PerturbedMap& map = *map_->perturbed;
    const OffsetTapes tapes{step_.tape(),
                            start_.tape(),
                            map.step_tape.results[0],
                            map.step_tape.results[1],
                            map.start_tape.results[0],
                            map_->may_converge,
                            map.is_holomorphic,
                            map.uses_previous};
    constexpr u32 operations_a_round = 256;
    const u32 round_steps = std::max<u32>(1, operations_a_round / tapes.step.length);
    return PerturbedTyped<Real>{view,        ending,        tapes,       this->rows_.data(), start_row_.data(),
                                row_length_, this->jumps(), this->home_, round_steps,        report_glitches};
  }

 private:
  std::shared_ptr<const IteratedMap> map_;
  Table<Wide<Real>> start_row_;
  Table<OffsetInstruction> step_, start_;
  int row_length_;
};

template <template <class> class Kind>
std::unique_ptr<ReferenceTables> make_tables(bool floats, const Reference& reference, const Dynamics& dynamics,
                                             const Watch& watch) {
  if (floats) return std::make_unique<Kind<float>>(reference, dynamics, watch);
  return std::make_unique<Kind<double>>(reference, dynamics, watch);
}

}  // namespace

std::unique_ptr<ReferenceTables> make_reference_tables(const ReferenceRequest& request, bool prefer_floats,
                                                       const Watch& watch) {
  const Stopwatch clock;
  const Reference reference = compute_reference(request, watch);
  if (watch.stop.stop_requested()) return nullptr;
  const double reference_ms = clock.elapsed_ms();

  const Dynamics& dynamics = request.dynamics;
  const bool is_quadratic = dynamics.map->is_quadratic;
  const bool floats = prefer_floats && (is_quadratic || !passes_near_other_critical_point(reference, dynamics));
  auto tables =
      (is_quadratic ? make_tables<QuadraticTables> : make_tables<TypedTables>)(floats, reference, dynamics, watch);
  tables->facts = {reference.size(),
                   reference.is_open,
                   reference.is_cut_off,
                   reference.log2_cut,
                   floats,
                   reference_ms,
                   clock.elapsed_ms() - reference_ms};
  return watch.stop.stop_requested() ? nullptr : std::move(tables);
}

}  // namespace fieldscope
