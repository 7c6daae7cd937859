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
  LeafView<T> tape() const { return {data(), static_cast<int>(device_->size())}; }

 private:
  std::vector<T> host_;
  std::optional<Buffer<T>> device_;
};

template <class Real>
QuadraticJump<Real> rounded(const QuadraticJump<double>& jump) {
  return {wide_cast<Real>(jump.a), wide_cast<Real>(jump.b), wide_cast<Real>(jump.bend)};
}

template <class Real>
LinearJump<Real> rounded(const LinearJump<double>& jump) {
  return {{wide_cast<Real>(jump.a.plain), wide_cast<Real>(jump.a.mirrored)},
          {wide_cast<Real>(jump.b.plain), wide_cast<Real>(jump.b.mirrored)}};
}

template <class Real>
std::vector<NarrowStep<Real>> narrow_steps(const std::vector<Wide<Real>>& rows, const std::vector<Link>& links) {
  std::vector<NarrowStep<Real>> steps(links.size());
  for (size_t index = 0; index < links.size(); ++index) {
    const Wide<Real> next = index + 1 < links.size() ? rows[index + 1] : Wide<Real>();
    const int limit = std::max(links[index].z_limit, PerturbedQuadratic<Real>::too_small);
    steps[index] = {narrow(next), size_key<Real>({power_of_two<Real>(limit), 0}), links[index].jump};
  }
  return steps;
}

// What both kinds of reference have.
template <class Real, template <class> class Jump>
class Tables : public ReferenceTables {
 public:
  // Takes the reference's rows.
  Tables(Reference& reference, HostJumps<Jump<double>> jumps)
      : rows_(std::move(reference.rows), wide_cast<Real, double>),
        home_(reference.orbits.back().first),
        links_(std::move(jumps.links)),
        limits_(std::move(jumps.limits)),
        factors_(std::move(jumps.factors), [](const Jump<double>& exact) { return rounded<Real>(exact); }) {}

  void upload(Backend& backend) override {
    rows_.upload(backend);
    links_.upload(backend);
    limits_.upload(backend);
    factors_.upload(backend);
  }

 protected:
  JumpTable<Jump<Real>> jumps() const { return {links_.data(), limits_.data(), factors_.data()}; }

  Table<Wide<Real>> rows_;
  int home_;
  Table<Link> links_;

 private:
  Table<JumpLimits> limits_;
  Table<Jump<Real>> factors_;
};

template <class Real>
class QuadraticTables final : public Tables<Real, QuadraticJump> {
 public:
  QuadraticTables(Reference& reference, const Dynamics& dynamics, const Watch& /*watch*/)
      : Tables<Real, QuadraticJump>(reference, quadratic_jumps(reference, dynamics, jump_tolerance<Real>)),
        steps_(narrow_steps<Real>(this->rows_.host(), this->links_.host())),
        rough_c_(complex_cast<float>(reference.rough_c)) {}

  void upload(Backend& backend) override {
    Tables<Real, QuadraticJump>::upload(backend);
    steps_.upload(backend);
  }

  AnyOrbits orbits(const OffsetView& view, const Ending& ending, const Study& study,
                   bool /*report_glitches*/) const override {
    return study.is_on() ? make_orbits<true>(view, ending, study) : make_orbits<false>(view, ending, study);
  }

 private:
  template <bool observes>
  AnyOrbits make_orbits(const OffsetView& view, const Ending& ending, const Study& study) const {
    const Real inner_square = Real(0.7) / Real(ending.inverse_radius);
    return PerturbedQuadratic<Real, observes>{view,
                                              ending,
                                              study,
                                              steps_.data(),
                                              this->rows_.data(),
                                              this->jumps(),
                                              this->home_,
                                              size_key<Real>({inner_square, 0}),
                                              rough_c_};
  }

  Table<NarrowStep<Real>> steps_;
  Complex<float> rough_c_;
};

template <class Real>
class TypedTables final : public Tables<Real, LinearJump> {
 public:
  TypedTables(Reference& reference, const Dynamics& dynamics, const Watch& watch)
      : Tables<Real, LinearJump>(reference, typed_jumps(reference, dynamics, jump_tolerance<Real>, watch)),
        map_(dynamics.map),
        start_row_(reference.start_row, wide_cast<Real, double>),
        step_(map_->perturbed->step_tape.instructions),
        start_(map_->perturbed->start_tape.instructions),
        row_length_(reference.row_length) {}

  void upload(Backend& backend) override {
    Tables<Real, LinearJump>::upload(backend);
    start_row_.upload(backend);
    step_.upload(backend);
    start_.upload(backend);
  }

  AnyOrbits orbits(const OffsetView& view, const Ending& ending, const Study& study,
                   bool report_glitches) const override {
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
    return PerturbedTyped<Real>{
        view,        ending,        study,       tapes,       this->rows_.data(), start_row_.data(),
        row_length_, this->jumps(), this->home_, round_steps, report_glitches};
  }

 private:
  std::shared_ptr<const IteratedMap> map_;
  Table<Wide<Real>> start_row_;
  Table<OffsetInstruction> step_, start_;
  int row_length_;
};

template <template <class> class Kind>
std::unique_ptr<ReferenceTables> make_tables(bool floats, Reference& reference, const Dynamics& dynamics,
                                             const Watch& watch) {
  if (floats) return std::make_unique<Kind<float>>(reference, dynamics, watch);
  return std::make_unique<Kind<double>>(reference, dynamics, watch);
}

}  // namespace

std::unique_ptr<ReferenceTables> make_reference_tables(const ReferenceRequest& request, bool prefer_floats,
                                                       const Watch& watch) {
  const Stopwatch clock;
  Reference reference = compute_reference(request, watch);
  if (watch.stop.stop_requested()) return nullptr;
  const double reference_ms = clock.elapsed_ms();

  const Dynamics& dynamics = request.dynamics;
  const bool is_quadratic = dynamics.map->is_quadratic;
  const bool floats = prefer_floats && (is_quadratic || !passes_near_other_critical_point(reference, dynamics));
  const int length = reference.size();
  auto tables =
      (is_quadratic ? make_tables<QuadraticTables> : make_tables<TypedTables>)(floats, reference, dynamics, watch);
  tables->facts = {length,
                   reference.is_open,
                   reference.is_cut_off,
                   reference.log2_cut,
                   floats,
                   reference_ms,
                   clock.elapsed_ms() - reference_ms};
  return watch.stop.stop_requested() ? nullptr : std::move(tables);
}

}  // namespace fieldscope
