// One reference orbit in high precision, and what is followed beside it to see how far it need go.
#pragma once

#include <algorithm>
#include <optional>

#include "core/escape/deep/fixed_machine.h"
#include "core/escape/deep/row_machine.h"
#include "core/escape/iterated_map.h"

namespace fieldscope {

// In fixed point for as long as that can hold it.
class OrbitMachine {
 public:
  OrbitMachine(const PerturbedMap& map, const BigInputs& inputs, const BigComplex& start, int turn)
      : big_(map.graph, map.orbit, inputs),
        anchor_(map.first_state(inputs, start, turn)),
        columns_(static_cast<int>(map.columns.size())) {
    std::ranges::copy(anchor_, big_.state().begin());
    if (suits_fixed_point(map, inputs)) fixed_.emplace(map.orbit, big_);
    keep_as_anchor();
  }

  // Fills in the row of the present point.
  FS_INLINE void evaluate(Wide<double>* row) {
    if (columns_ == 1) {
      *row = fixed_ ? fixed_->z() : big_.z().to_wide();
      return;
    }
    run();
    const size_t first = anchor_.size();
    for (int column = 0; column < columns_; ++column)
      row[column] = fixed_ ? fixed_->result(first + column) : big_.result(first + column).to_wide();
  }

  // If the row is z alone, the next point need have only so many bits after the point.
  FS_INLINE void move_on(long bits) {
    if (columns_ == 1) {
      if (fixed_) fixed_->keep_bits(bits);
      run();
    }
    fixed_ ? fixed_->move_on() : big_.move_on();
  }

  void keep_as_anchor() {
    if (fixed_) {
      fixed_anchor_.assign(fixed_->state().begin(), fixed_->state().end());
    } else {
      std::ranges::copy(big_.state(), anchor_.begin());
    }
  }

  bool is_at_anchor() const {
    return fixed_ ? fixed_->is_at(fixed_anchor_) : std::ranges::equal(big_.state(), anchor_);
  }

 private:
  // If c is added at every step, digits below its last are of no use however small z gets.
  bool suits_fixed_point(const PerturbedMap& map, const BigInputs& inputs) const {
    constexpr int moderate = 16;
    const auto is_small = [](const BigComplex& value) { return value.to_wide().exponent < moderate; };
    return map.adds_c && mpc_get_prec(inputs.c.get()) <= FixedMachine::most_bits && FixedMachine::can_run(map.orbit) &&
           std::ranges::all_of(big_.state(), is_small) && std::ranges::all_of(big_.uniforms(), is_small) &&
           wide_values(map.graph, {&map.c_slope, 1}, inputs)[0].exponent > -moderate;
  }

  FS_INLINE void run() {
    if (fixed_ && !fixed_->run()) {
      fixed_->hand_over(big_);
      fixed_.reset();
      mpc_set_nan(anchor_[0].get());
    }
    if (!fixed_) big_.run();
  }

  BigMachine big_;
  std::optional<FixedMachine> fixed_;
  std::vector<BigComplex> anchor_;
  std::vector<FixedMachine::Point> fixed_anchor_;
  int columns_;
};

// The derivative of the orbit's point by the pixel.
class Spread {
 public:
  using W = Wide<double>;

  Spread(const IteratedMap& map, const BigInputs& inputs, bool is_julia)
      : slopes_(map.perturbed->graph, map.perturbed->slopes, static_cast<int>(map.perturbed->columns.size()), inputs),
        folds_(map.perturbed->has(MapFeature::folds)),
        is_mandelbrot_(map.is_quadratic && !is_julia) {
    if (is_julia) restart();
  }

  void restart() { by_pixel_ = {wide_one<double>(), {0, 1, 0}}; }
  W size() const { return folds_ && by_pixel_.y.exponent > by_pixel_.x.exponent ? by_pixel_.y : by_pixel_.x; }

  // Gives the map's slope at the row.
  FS_INLINE W step(const W* row) {
    if (is_mandelbrot_) {
      const W slope = times_power_of_two(*row, 1);
      by_pixel_.x = multiply_add(slope, by_pixel_.x, wide_one<double>());
      return slope;
    }
    slopes_.run(row);
    if (folds_) {
      const LinearMap<double> slope{slopes_[by_x], slopes_[by_y]};
      by_pixel_ = {slope(by_pixel_.x) + slopes_[by_c_x], slope(by_pixel_.y) + slopes_[by_c_y]};
    } else {
      by_pixel_.x = multiply_add(slopes_[by_x], by_pixel_.x, slopes_[by_c_x]);
    }
    return slopes_[by_x];
  }

 private:
  RowMachine slopes_;
  bool folds_, is_mandelbrot_;
  LinearMap<double> by_pixel_;
};

// Notices that a unicritical map's orbit has come as near to an attracting cycle as its rounded values can show, which
// is long before it repeats in every digit. Closing the loop there moves a pixel by one rounding: too little to matter
// if its offset is large, and if that is small, the cycle traps it anyway.
class Attraction {
 public:
  using W = Wide<double>;

  // The earlier step that step n repeats, if it does.
  FS_INLINE std::optional<u64> see(u64 n, W z) {
    // The cycle is judged at its closest pass by the critical point, where a rounded value says the most.
    if (z.exponent < anchor_.exponent || n >= renewal_) {
      if (n >= renewal_) renewal_ = 2 * n;
      anchor_ = z;
      anchor_step_ = n;
      multiplier_ = wide_one<double>();
      distortion_ = 0;
      return std::nullopt;
    }
    distortion_ = std::max(distortion_, multiplier_.exponent - z.exponent + anchor_.exponent);
    constexpr int most_distortion = 8;
    constexpr double largest_squared_multiplier = 1 - 0x1p-11;
    const bool repeats = z == anchor_ && distortion_ <= most_distortion &&
                         squared_length(narrow(multiplier_)) < largest_squared_multiplier;
    return repeats ? std::optional(anchor_step_) : std::nullopt;
  }

  FS_INLINE void step(W slope) { multiplier_ = multiplier_ * slope; }

 private:
  W anchor_, multiplier_;
  u64 anchor_step_ = 0, renewal_ = 0;
  int distortion_ = 0;  // log2 of how much larger a share of any later point the anchor's rounding becomes.
};

}  // namespace fieldscope
