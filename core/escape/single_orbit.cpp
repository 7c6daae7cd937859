#include "core/escape/single_orbit.h"

#include <algorithm>
#include <utility>

#include "core/base/stopwatch.h"
#include "core/escape/deep/big_machine.h"
#include "core/escape/iterated_map.h"
#include "core/escape/pixel/reference_view.h"
#include "core/escape/pixel/sample.h"

namespace fieldscope {

// An orbit's state, in one kind of number.
class OrbitStepper {
 public:
  virtual ~OrbitStepper() = default;

  virtual void step() = 0;
  virtual Complex<double> z() const = 0;
  virtual bool is_stopped() const = 0;
  virtual Wide<double> offset_from_point() = 0;
  virtual void keep() = 0;
  // log2 of the distance to the state that was kept, to within one.
  virtual int log2_gap() = 0;
  virtual int steps_per_clock_check() const = 0;
};

namespace {

constexpr int finest_orbit_in_doubles = -24;
// An orbit that only shadows a repelling cycle stays about a pixel from it, so a return must be far closer than that.
constexpr int return_octaves_below_pixel = 16;
// An orbit that spirals in returns best after several rounds. The period is that of the first return this much looser.
constexpr int period_slack_octaves = 13;

// Near a critical point, a Julia set's pixels are twice as many digits apart.
int log2_resolution(const OrbitJob& job) {
  const int finest = std::min(job.log2_pixel * (job.julia_c ? 2 : 1), finest_orbit_in_doubles);
  return job.map->perturbed ? finest : finest_orbit_in_doubles;
}

class DoubleStepper final : public OrbitStepper {
 public:
  explicit DoubleStepper(const OrbitJob& job)
      : point_(rounded(job.point)),
        orbit_(*job.map, job.map->parameter_values(job.parameters), rounded(job.julia_c.value_or(job.point)),
               job.julia_c ? std::optional(point_) : std::nullopt) {}

  void step() override { orbit_.step(); }
  Complex<double> z() const override { return orbit_.z(); }
  Wide<double> offset_from_point() override { return widen(orbit_.z() - point_); }
  bool is_stopped() const override { return orbit_.is_stopped(); }
  void keep() override { kept_.assign(orbit_.state().begin(), orbit_.state().end()); }
  int log2_gap() override {
    int gap = -wide_exponent_limit;
    for (size_t at = 0; at < kept_.size(); ++at) gap = std::max(gap, widen(orbit_.state()[at] - kept_[at]).exponent);
    return gap;
  }
  int steps_per_clock_check() const override { return 256; }

 private:
  Complex<double> point_;
  std::vector<Complex<double>> kept_;
  DoubleOrbit orbit_;
};

class BigStepper final : public OrbitStepper {
 public:
  BigStepper(const OrbitJob& job, long bits)
      : BigStepper(job, bits,
                   {job.map->parameter_values(job.parameters), BigComplex(job.julia_c.value_or(job.point), bits)}) {}

  void step() override {
    machine_.run();
    is_stopped_ = map_->has(MapFeature::stops) && !machine_.result(kept_.size() + stop_column).to_wide().is_zero();
    machine_.move_on();
  }
  Complex<double> z() const override { return narrow(machine_.z().to_wide()); }
  Wide<double> offset_from_point() override { return difference(machine_.z(), point_); }
  bool is_stopped() const override { return is_stopped_; }
  void keep() override { std::ranges::copy(machine_.state(), kept_.begin()); }
  int log2_gap() override {
    int gap = -wide_exponent_limit;
    for (size_t at = 0; at < kept_.size(); ++at)
      gap = std::max(gap, difference(machine_.state()[at], kept_[at]).exponent);
    return gap;
  }
  int steps_per_clock_check() const override { return 1; }

 private:
  BigStepper(const OrbitJob& job, long bits, const BigInputs& inputs)
      : map_(&*job.map->perturbed),
        machine_(map_->graph, map_->orbit, inputs),
        point_(job.point, bits),
        scratch_(bits),
        kept_(map_->first_state(inputs, job.julia_c ? point_ : big_values(map_->graph, {&map_->start, 1}, inputs)[0])) {
    std::ranges::copy(kept_, machine_.state().begin());
    is_stopped_ =
        !big_values(map_->graph, {&map_->first_stop, 1}, {inputs.parameters, inputs.c, &point_})[0].to_wide().is_zero();
  }

  Wide<double> difference(const BigComplex& a, const BigComplex& b) {
    mpc_sub(scratch_.get(), a.get(), b.get(), MPC_RNDNN);
    return scratch_.to_wide();
  }

  const PerturbedMap* map_;
  BigMachine machine_;
  BigComplex point_, scratch_;
  std::vector<BigComplex> kept_;
  bool is_stopped_ = false;
};

std::unique_ptr<OrbitStepper> make_stepper(const OrbitJob& job) {
  const long resolution = log2_resolution(job);
  if (resolution == finest_orbit_in_doubles) return std::make_unique<DoubleStepper>(job);
  // Once round a minibrot's cycle, rounding errors grow by half the digits of its size.
  return std::make_unique<BigStepper>(job, 64 - resolution * 3 / 2);
}

}  // namespace

SingleOrbit::SingleOrbit(OrbitJob job)
    : job_(std::move(job)),
      log2_tolerance_(log2_resolution(job_) - return_octaves_below_pixel),
      stepper_(make_stepper(job_)) {
  look_at_point();
}

SingleOrbit::~SingleOrbit() = default;

bool SingleOrbit::is_finished() const { return fate_.kind != OrbitFate::Kind::undecided || fate_.count >= job_.limit; }

void SingleOrbit::advance(double wall_ms) {
  for (const Stopwatch clock; !is_finished() && clock.elapsed_ms() < wall_ms;) {
    for (int left = stepper_->steps_per_clock_check(); left > 0 && !is_finished(); --left) {
      stepper_->step();
      ++fate_.count;
      look_at_point();
    }
  }
}

void SingleOrbit::look_at_point() {
  const double size = squared_length(stepper_->z());
  if (points_.size() < max_points && std::isfinite(size)) points_.push_back(stepper_->offset_from_point());
  const bool is_tested = fate_.count > 0 || job_.tests_start;
  if (!is_tested || (size <= job_.bailout * job_.bailout && !stepper_->is_stopped())) return look_for_cycle();
  fate_.kind = OrbitFate::Kind::escapes;
  cycle_.clear();
}

// Brent's search, and then once more round the cycle to measure it.
void SingleOrbit::look_for_cycle() {
  const u32 count = fate_.count;
  const int gap = count == 0 ? 0 : stepper_->log2_gap() - std::max(widen(stepper_->z()).exponent, 0);
  if (has_returned_) {
    if (cycle_.size() < max_points) cycle_.push_back(stepper_->offset_from_point());
    if (gap < log2_tolerance_ + period_slack_octaves) fate_ = {OrbitFate::Kind::cycles, count - kept_at_};
    return;
  }
  has_returned_ = gap < log2_tolerance_;
  if (!has_returned_ && !is_anchor_round(count)) return;
  stepper_->keep();
  kept_at_ = count;
}

}  // namespace fieldscope
