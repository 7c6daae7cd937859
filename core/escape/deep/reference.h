// Reference orbits: computed in high precision, stored rounded.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/escape/deep/big_machine.h"
#include "core/escape/iterated_map.h"
#include "core/escape/pixel/long_orbits.h"

namespace fieldscope {

// Everything but the point that the orbits depend on.
struct Dynamics {
  std::shared_ptr<const IteratedMap> map;  // It must have a perturbed form.
  std::vector<Decimal> parameters;         // In the graph's order.
  std::optional<DecimalComplex> julia_c;
  double bailout = 0;

  bool operator==(const Dynamics&) const = default;
};

// Of the 64 bits that precision_bits adds, these may be used up by zooming on.
constexpr long spare_reference_bits = 8;

struct ReferenceRequest {
  Dynamics dynamics;
  DecimalComplex point;
  long bits = 0;
  u64 steps = 0;  // Go at least this far, unless the orbit ends.
  // Stop where some point within 2^log2_reach of `point` would land on the home orbit's start. Every pixel that near
  // can go on from there without loss, so the rest is not needed.
  double log2_reach = 0;
  bool is_shallow = false;               // As in MapFeature: it then has no jumps.
  size_t most_values = size_t{1} << 24;  // That are stored as rows: about a gigabyte with their tables.
  // Go on past `steps` while the view's pixels are on their way to parting, since none can have escaped before that.
  bool awaits_parting = false;
};

// Lets a long computation report, and be stopped.
struct Watch {
  std::stop_token stop;
  std::atomic<float>* progress = nullptr;  // An estimate of the share of its time that has passed.
};

// What follows the stored rows of a long reference; see LongOrbits.
struct Tail {
  std::vector<Station> stations;
  std::vector<JumpLimits> limits;
  std::vector<SmoothJump<double>> factors;
};

// Orbits end to end: the point's, then the critical point's if that is another, once for each map that takes a turn.
struct Reference {
  struct Orbit {
    int first, last, first_turn;
    std::optional<int> loop;  // The earlier index at which it was exactly as at `last`.
  };

  BigComplex c, home;
  int row_length = 1;
  std::vector<Wide<double>> rows;  // Each has the map's columns.
  std::vector<Orbit> orbits;       // Pixels start on the first, and are rebased onto the home orbits, which come last.
  Tail tail;                       // If there is one, the only orbit's last row loops to itself.

  bool is_open = false;         // An orbit stopped only for want of steps, so a higher limit needs a longer one.
  bool is_cut_off = false;      // An orbit stopped for want of room.
  u64 highest_limit = ~u64{0};  // That it serves: the steps of the shortest orbit that stopped in either way.
  double log2_cut = -infinity<double>();  // How far away the point was that cut an orbit short.

  BigInputs inputs(const Dynamics& dynamics) const { return {dynamics.parameters, c, &home}; }
  int size() const { return static_cast<int>(rows.size() / row_length); }
  u64 length() const { return tail.stations.empty() ? size() : tail.stations.back().index + 1; }
  const Wide<double>* row(int index) const { return &rows[static_cast<size_t>(index) * row_length]; }
};

// With its constants, but no orbit yet.
Reference blank_reference(const ReferenceRequest& request);

// Is called on a second thread, while the first orbit goes on past row `last`.
using RowReader = std::function<void(const Wide<double>* rows, int last)>;

// Fills in a blank reference, which is left incomplete if stopped.
void compute_orbits(Reference& reference, const ReferenceRequest& request, const Watch& watch, const RowReader& reader);

}  // namespace fieldscope
