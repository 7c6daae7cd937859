// Watches an orbit for the colourings that need more than its count: stripes, traps, formulas, and the period of
// its cycle.
//
// Traps, and stripes other than FineStripes, fade the orbit's older points, so they show only its last few dozen. That
// keeps their contrast the same at any depth, and lets a perturbed orbit jump over what would have faded anyway.
#pragma once

#include "core/escape/pixel/fine_stripes.h"
#include "core/escape/pixel/index_tally.h"
#include "core/escape/pixel/map_code.h"
#include "core/image/pixel/luminance.h"
#include "core/math/complex_functions.h"
#include "core/math/wide.h"
#include "core/scene/pixel/shade.h"

namespace fieldscope {

struct Watching {
  static constexpr int memory_steps = 64;

  Shade shade;  // Smooth stands for all that do not watch the orbit.
  TrapShape trap_shape;
  bool periods;
  int stripe_density;
  Complex<float> trap_center;
  float trap_radius;
  ImageLuminance trap_image;
  IndexRules index_rules;  // If the shade is indexed.
  SlopeLaw slope_law;      // For FineStripes, which then take the place of the fading ones.
  NoteTaking notes;        // == ignores it, as a job's TermProgram stands for it.

  FS_INLINE bool follows_spread() const { return slope_law.power > 0; }
  FS_INLINE bool has_texture() const { return watches_orbit(shade); }
  FS_INLINE bool tallies() const { return shade == Shade::indexed; }
#if !defined(__CUDACC__)
  bool has_same_texture(const Watching& other) const {
    return shade == other.shade && trap_shape == other.trap_shape && stripe_density == other.stripe_density &&
           trap_center == other.trap_center && trap_radius == other.trap_radius && index_rules == other.index_rules &&
           slope_law.power == other.slope_law.power;
  }
  bool operator==(const Watching& other) const { return has_same_texture(other) && periods == other.periods; }
#endif
  FS_INLINE bool is_on() const { return has_texture() || tallies() || periods || notes.is_on; }
  FS_INLINE u32 features() const {
    return (is_on() ? u32{MapFeature::watched} : 0) | (has_texture() || tallies() ? u32{MapFeature::textured} : 0) |
           (periods ? u32{MapFeature::periodic} : 0) | (notes.is_on ? u32{MapFeature::noted} : 0);
  }

  FS_INLINE int shortest_jump() const {
    if (notes.runs_tape || (tallies() && needs_every_point(index_rules))) return 1 << 30;
    return has_texture() && !follows_spread() ? memory_steps : 0;
  }

  // A texture's value before any point, and what taking in one more point makes of a value. It stays from 0 to 1.
  FS_INLINE float blank() const { return shade == Shade::stripes ? 0.5F : 1; }
  FS_INLINE float after(float value, Complex<float> z) const {
    if (shade == Shade::stripes) return value + 0.14F * (stripe(z) - value);
    return fminf(faded(value), trap_distance(z - trap_center));
  }

  // The value of an orbit that went through `steps` points since it had `earlier`, and made `own` of them from blank.
  FS_INLINE float joined(float earlier, float own, int steps) const {
    float weight = 1;
    for (int step = 0; step < steps; ++step) {
      weight *= 0.86F;
      if (shade != Shade::stripes) earlier = faded(earlier);
    }
    return shade == Shade::stripes ? own + weight * (earlier - blank()) : fminf(earlier, own);
  }

  FS_INLINE float stripe(Complex<float> z) const {
    const float size = larger_part(z);
    if (!(size > 1e-30F && size < 1e38F)) return 0.5F;
    const Complex<float> scaled = z * (1 / size);
    return 0.5F + 0.5F * complex_power(scaled * (1 / sqrtf(squared_length(scaled))), stripe_density).im;
  }

 private:
  FS_INLINE static float faded(float distance) { return fminf(fmaf(distance, 1.08F, 0.001F), 1); }

  FS_INLINE float trap_distance(Complex<float> z) const {
    if (trap_shape == TrapShape::cross) return fminf(fabsf(z.re), fabsf(z.im));
    if (trap_shape == TrapShape::image) {
      // Bright pixels are near the trap and dark ones far from it.
      const float per_unit = float(trap_image.height) / (2 * trap_radius);
      const bool is_on_image = fabsf(z.re) * per_unit < float(trap_image.width) / 2 && fabsf(z.im) < trap_radius;
      if (!is_on_image) return 1;
      return 1 - trap_image.sample(float(trap_image.width - 1) / 2 + z.re * per_unit,
                                   float(trap_image.height - 1) / 2 - z.im * per_unit);
    }
    const float distance = sqrtf(squared_length(z));
    return trap_shape == TrapShape::circle ? fabsf(distance - trap_radius) : distance / 2;
  }
};

// Its layout is the same for every Map, but compiled code has only the parts that its features name.
template <class Real, class Map>
class Observer {
 public:
  // The orbit starts from z, at (u, v) in the picture.
  FS_INLINE void begin(const Watching& watching, float u, float v, Complex<Real> z) {
    if constexpr (may_take_notes) {
      if (watching.notes.is_on) {
        notes_.begin(watching.notes, u, v, complex_cast<float>(z));
        if (follows_law(watching)) notes_.follow_law(watching.notes.slope_law, wide_cast<float>(widen(z)));
      }
    }
    if (!may_be(MapFeature::textured)) return;
    value_ = before_ = watching.blank();
    if (watching.tallies()) tally_.begin(watching.index_rules, z);
    if (watching.follows_spread()) fine_.begin(watching.slope_law, wide_cast<float>(widen(z)));
  }

  FS_INLINE void see(const Watching& watching, Wide<Real> z) {
    if (follows_law(watching)) notes_.follow_law(watching.notes.slope_law, wide_cast<float>(z));
    if (follows_spread(watching)) see_finely(watching, wide_cast<float>(z));
    see_narrowly(watching, narrow(z), nullptr);
  }

  // `terms`, if given, are what the tape of the notes makes of term_inputs.
  FS_INLINE void see(const Watching& watching, Complex<Real> z, const StepTerms* terms = nullptr) {
    if (follows_law(watching)) notes_.follow_law(watching.notes.slope_law, wide_cast<float>(widen(z)));
    if (follows_spread(watching)) see_finely(watching, wide_cast<float>(widen(z)));
    see_narrowly(watching, z, terms);
  }

  FS_INLINE OrbitNotes::Inputs term_inputs(const Watching& watching, Complex<Real> z) const {
    return notes_.inputs(watching.notes, watching.notes.turn_count, complex_cast<float>(z));
  }

  // The orbit has jumped at least shortest_jump along the reference, to index m; `see` gets that point next.
  // jump(z, c) is where the same jump takes other offsets.
  template <class Jump>
  FS_INLINE void jumped_to(const Watching& watching, int m, const Jump& jump) {
    if (follows_law(watching)) notes_.follow_jump<Real>(jump);
    if (!may_be(MapFeature::textured)) return;
    if (watching.follows_spread()) return fine_.follow_jump<Real>(watching.slope_law, jump);
    value_ = before_ = watching.blank();
    jump_end_ = m;
    steps_since_jump_ = 0;
  }

  // Takes points that come round with the orbit's cycle. As in Brent's search, they are compared with one that is
  // renewed ever more rarely, and the period is the time to the first return that no later one much improves on.
  template <class Point>
  FS_INLINE void see_return(const Watching& watching, u32 count, Point point) {
    if (!may_be(MapFeature::periodic) || !watching.periods) return;
    const Wide<Real> z = widened(point);
    const int closeness = greater((z - anchor_).exponent, anchor_.exponent - Format<Real>::digits + 10);
    if (returns_ > 0 && closeness < closeness_ - 3) {
      closeness_ = closeness;
      period_ = count - anchor_count_;
      if (has_multiplier(watching)) notes_.end_cycle();
    }
    if (is_anchor_round(++returns_)) {
      anchor_ = z;
      anchor_count_ = count;
      closeness_ = lesser(closeness_ + 8, wide_exponent_limit);  // A return as good, later on, has the last word.
      if (has_multiplier(watching)) notes_.begin_cycle();
    }
  }

  // `notes` are the finished sample's, or null if nobody reads them.
  FS_INLINE void write_notes([[maybe_unused]] const Watching& watching, [[maybe_unused]] EscapeSample sample,
                             [[maybe_unused]] float* notes) const {
    if constexpr (may_take_notes) {
      const float share = sample.fate == Fate::escaped ? float(sample.fraction) / 65536 : 1;
      if (notes != nullptr) notes_.write<typename Map::Terms>(watching.notes, share, notes);
    }
  }

  // Clears what this map never reads, so that it need not be kept in registers.
  FS_INLINE void clear_unused([[maybe_unused]] const Watching& watching) {
    if constexpr (!Map::is_interpreted) {
      Observer used{};
      if constexpr (may_take_notes) {
        used.notes_ = notes_;
        used.notes_.template clear_unused<typename Map::Terms>(watching.notes);
      }
      if (may_be(MapFeature::periodic)) used.take_cycle_of(*this);
      if (may_be(MapFeature::textured)) used.take_texture_of(*this);
      *this = used;
    }
  }

  // Adds what was seen to a finished sample. reference_at(m) gives a point that the last jump passed over.
  template <class ReferenceAt>
  FS_INLINE EscapeSample annotate(const Watching& watching, EscapeSample sample,
                                  const ReferenceAt& reference_at) const {
    const bool is_textured = may_be(MapFeature::textured);
    if (is_textured && watching.tallies() && sample.fate != Fate::glitched)
      return tally_.number(watching.index_rules, sample).put_in(sample);
    if (sample.fate == Fate::trapped || sample.fate == Fate::undecided) sample = {period_, 0, sample.fate, 0};
    if (!is_textured || !watching.has_texture() || !has_ended(sample)) return sample;
    float value = value_;
    float before = before_;
    if (steps_since_jump_ < Watching::memory_steps) {
      float skipped = watching.blank();
      for (int m = jump_end_ - Watching::memory_steps + 1; m < jump_end_; ++m)
        skipped = watching.after(skipped, reference_at(m));
      value = watching.joined(skipped, value, steps_since_jump_);
      before = watching.joined(skipped, before, steps_since_jump_ - 1);
    }
    // The same blend as the smooth count's, so that it too is continuous. The root spreads out near misses of a trap.
    const float blended = before + (value - before) * (float(sample.fraction) / 65536);
    const float tone = watching.shade == Shade::stripes ? blended : sqrtf(blended);
    return {sample.count(), sample.fraction, sample.fate, u16(tone * (EscapeSample::tones - 1))};
  }

 private:
  FS_INLINE static constexpr bool may_be(u32 feature) { return Map::is_interpreted || (Map::features & feature) != 0; }
  static constexpr bool may_take_notes = Map::is_interpreted || (Map::features & MapFeature::noted) != 0;

  FS_INLINE static bool has_multiplier([[maybe_unused]] const Watching& watching) {
    if constexpr (may_take_notes) return Map::Terms::facts(watching.notes).has_multiplier;
    return false;
  }
  FS_INLINE static bool follows_law(const Watching& watching) {
    return has_multiplier(watching) && watching.notes.slope_law.power > 0;
  }
  FS_INLINE static bool follows_spread(const Watching& watching) {
    return may_be(MapFeature::textured) && watching.follows_spread();
  }

  FS_INLINE static Wide<Real> widened(Wide<Real> z) { return z; }
  FS_INLINE static Wide<Real> widened(Complex<Real> z) { return widen(z); }

  FS_INLINE void take_cycle_of(const Observer& other) {
    anchor_ = other.anchor_;
    anchor_count_ = other.anchor_count_;
    returns_ = other.returns_;
    period_ = other.period_;
    closeness_ = other.closeness_;
  }

  FS_INLINE void take_texture_of(const Observer& other) {
    tally_ = other.tally_;
    fine_ = other.fine_;
    value_ = other.value_;
    before_ = other.before_;
    jump_end_ = other.jump_end_;
    steps_since_jump_ = other.steps_since_jump_;
  }

  FS_INLINE void see_narrowly(const Watching& watching, Complex<Real> z, [[maybe_unused]] const StepTerms* terms) {
    if constexpr (may_take_notes) {
      if (!Map::is_interpreted || watching.notes.is_on)
        notes_.see<typename Map::Terms>(watching.notes, complex_cast<float>(z), terms);
    }
    if (!may_be(MapFeature::textured) || watching.follows_spread()) return;
    if (watching.tallies()) tally_.see(watching.index_rules, z);
    if (!watching.has_texture()) return;
    before_ = value_;
    value_ = watching.after(value_, complex_cast<float>(z));
    if (steps_since_jump_ < Watching::memory_steps) ++steps_since_jump_;
  }

  FS_INLINE void see_finely(const Watching& watching, Wide<float> z) {
    before_ = value_;
    const float share = fine_.weigh(watching.slope_law, z);
    if (share > 0) value_ += share * (watching.stripe(z.mantissa()) - value_);
  }

  IndexTally<Real> tally_;
  FineStripes fine_;
  OrbitNotes notes_;
  Wide<Real> anchor_;
  u32 anchor_count_ = 0, returns_ = 0, period_ = 0;
  int closeness_ = wide_exponent_limit;
  float value_ = 0, before_ = 0;
  int jump_end_ = 0, steps_since_jump_ = Watching::memory_steps;
};

// Pairs serve only counts.
template <class Map>
class Observer<FloatPair, Map> {
 public:
  template <class... Any>
  FS_INLINE void begin(const Any&... /*unused*/) {}
  template <class... Any>
  FS_INLINE void see(const Any&... /*unused*/) {}
  template <class... Any>
  FS_INLINE void jumped_to(const Any&... /*unused*/) {}
  template <class... Any>
  FS_INLINE void see_return(const Any&... /*unused*/) {}
  template <class... Any>
  FS_INLINE void write_notes(const Any&... /*unused*/) const {}
  FS_INLINE void clear_unused(const Watching& /*watching*/) {}
  template <class ReferenceAt>
  FS_INLINE EscapeSample annotate(const Watching& /*watching*/, EscapeSample sample, const ReferenceAt& /*at*/) const {
    return sample;
  }
};

}  // namespace fieldscope
