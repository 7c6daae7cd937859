// Reference orbits: computed in high precision, stored rounded.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/escape/deep/big_machine.h"
#include "core/escape/iterated_map.h"

namespace fieldscope {

// Everything but the point that the orbits depend on.
struct Dynamics {
  std::shared_ptr<const IteratedMap> map;  // It must have a perturbed form.
  std::vector<Decimal> parameters;         // In the graph's order.
  std::optional<DecimalComplex> julia_c;
  double bailout = 0;

  bool operator==(const Dynamics&) const = default;
};

struct ReferenceRequest {
  Dynamics dynamics;
  DecimalComplex point;
  long bits = 0;
  u64 steps = 0;  // Go at least this far, unless the orbit ends.
  // Stop where some point within 2^log2_reach of `point` would land on the home orbit's start. Every pixel that near
  // can go on from there without loss, so the rest is not needed.
  double log2_reach = 0;
  bool is_shallow = false;  // As in MapFeature: it then has no jumps.
};

// Lets a long computation report, and be stopped.
struct Watch {
  std::stop_token stop;
  std::atomic<float>* progress = nullptr;

  bool should_stop(size_t done, size_t total) const {
    if (progress != nullptr) progress->store(float(done) / float(total), std::memory_order_relaxed);
    return stop.stop_requested();
  }
};

// Orbits end to end: the point's, then the critical point's if that is another, once for each map that takes a turn.
struct Reference {
  // About a gigabyte with its tables.
  static constexpr size_t max_values = size_t{1} << 24;

  struct Orbit {
    int first, last, first_turn;
    std::optional<int> loop;  // The earlier index at which it was exactly as at `last`.
  };

  BigComplex c, home;
  int row_length = 1;
  std::vector<Wide<double>> rows;  // Each has the map's columns.
  std::vector<Orbit> orbits;       // Pixels start on the first, and are rebased onto the home orbits, which come last.

  bool is_open = false;     // An orbit stopped only for want of steps, so a higher limit needs a longer one.
  bool is_cut_off = false;  // An orbit stopped at max_values.
  double log2_cut = -infinity<double>();  // How far away the point was that cut an orbit short.

  BigInputs inputs(const Dynamics& dynamics) const { return {dynamics.parameters, c, &home}; }
  int size() const { return static_cast<int>(rows.size() / row_length); }
  const Wide<double>* row(int index) const { return &rows[static_cast<size_t>(index) * row_length]; }
};

// Incomplete if stopped.
Reference compute_reference(const ReferenceRequest& request, const Watch& watch = {});

}  // namespace fieldscope
