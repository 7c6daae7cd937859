// A fractal's colouring formulas as tapes, and what they need its orbits to write down.
#pragma once

#include <memory>
#include <optional>

#include "core/escape/iterated_map.h"

namespace fieldscope {

// One real mean, least or most over the orbit.
struct OrbitTally {
  std::shared_ptr<const Formula> formula;
  NodeId node;
  bool is_imaginary;  // A complex mean is two tallies.
  std::string key;    // The same for two that must have the same value.

  bool operator==(const OrbitTally& other) const { return key == other.key; }
};

struct OrbitNeeds {
  bool last_points = false, periods = false, multiplier = false;
  bool whole_interior = false;  // Orbits that are known to be trapped must still run to the limit.
  std::vector<OrbitTally> tallies;

  bool operator==(const OrbitNeeds&) const = default;

  bool takes_notes() const { return last_points || multiplier || !tallies.empty(); }
  bool covers(const OrbitNeeds& other) const;
  // Nothing if they would have too many tallies.
  std::optional<OrbitNeeds> joined(const OrbitNeeds& other) const;
};

// A tape, with the values of its uniforms.
struct BoundTape {
  ProgramTape tape;
  std::vector<Complex<double>> uniforms;
  int cost = 0;  // In additions, counting every trip of its loops.
};

struct ColourProgram {
  static constexpr int most_cost = 4096;

  // Throws BadInput if a formula is wrong or past the limits.
  ColourProgram(const FractalLayer& layer, const std::vector<Parameter>& parameters);

  struct Side {
    BoundTape code;
    u32 inputs = 0;  // A bit for each PlaceSlot that it reads.
  };

  bool reads(int slot) const;

  std::optional<Side> outside, inside;
  OrbitNeeds needs;  // Its tallies are in the order of their slots.
  std::string key;   // The same for two that must give the same places.
};

// What each step of an orbit computes for its notes.
struct TermProgram {
  static constexpr int most_cost = 256;  // For each tally.

  // Throws BadInput if the map has no slope that they need, or they are past the limits.
  TermProgram(const IteratedMap& map, OrbitNeeds wanted, bool has_slope_law, const std::vector<Parameter>& parameters);

  OrbitNeeds needs;
  BoundTape code;
  bool runs_tape;
  u32 means = 0, leasts = 0, turn_count;
  std::string source;  // Defines the member `Terms` of a generated Map.
};

}  // namespace fieldscope
