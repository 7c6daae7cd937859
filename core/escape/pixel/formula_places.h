// Works out each sample's place on the palette from the colouring formulas.
#pragma once

#include "core/escape/pixel/orbit_notes.h"
#include "core/escape/pixel/shading.h"

namespace fieldscope {

// The inputs of a colouring formula's tape. Its tallies follow.
enum PlaceSlot : int {
  place_c_slot,
  place_pixel_slot,
  place_z_slot,
  place_previous_slot,
  place_iter_slot,
  place_count_slot,
  place_level_slot,
  place_rank_slot,
  place_distance_slot,
  place_period_slot,
  place_multiplier_slot,
  first_tally_slot
};

template <class Real>
struct PlaceTape {
  TapeView<Complex<Real>> tape;
  bool is_given;
  u32 inputs;  // A bit for each slot that it reads.
};

template <class Real>
struct PlaceJob {
  float* places;
  SampleImage image;
  DirectView<Real> view;
  float left, top, step;  // As in SampleGrid.
  float height;           // Of the whole picture, in its pixels.
  float spacing;          // Of the samples, in those pixels.
  u64 limit;
  int tally_columns[NoteTaking::most_tallies];
  Shading shade;
  PlaceTape<Real> outside, inside;
};

struct InterpretedPlaces {
  static constexpr int most_slots = 48;
  using Outside = Interpreted<most_slots>;
  using Inside = Outside;

  FS_INLINE static u32 inputs(bool /*is_outside*/, u32 actual) { return actual; }
};

template <u32 outside_inputs, u32 inside_inputs>
struct CompiledPlaces {
  FS_INLINE static u32 inputs(bool is_outside, u32 /*actual*/) { return is_outside ? outside_inputs : inside_inputs; }
};

// A place that is NaN leaves the sample its built-in colour.
template <class Real, class Code = InterpretedPlaces>
struct PlaceOnPalette : PlaceJob<Real> {
  using C = Complex<Real>;

  FS_INLINE void operator()(int x, int y) const {
    const SampleSite site{this->image, x, y, this->spacing};
    const EscapeSample sample = site.sample();
    const bool is_outside = sample.fate == Fate::escaped;
    Real place = not_a_number<Real>();
    if (sample.fate != Fate::pending && sample.fate != Fate::glitched) {
      if constexpr (requires { Code::most_slots; }) {
        const PlaceTape<Real>& formula = is_outside ? this->outside : this->inside;
        if (formula.is_given) place = run<typename Code::Outside>(formula, formula.inputs, site);
      } else if (is_outside && this->outside.is_given) {
        place = run<typename Code::Outside>(this->outside, Code::inputs(true, 0), site);
      } else if (!is_outside && this->inside.is_given) {
        place = run<typename Code::Inside>(this->inside, Code::inputs(false, 0), site);
      }
    }
    // Whole turns go before the rounding to a float.
    const Real turns = place * Real(this->shade.density);
    this->places[this->image.index(x, y)] = float(turns - floor(turns));
  }

 private:
  FS_INLINE static C real(float value) { return {Real(value), 0}; }

  FS_INLINE C noted(const SampleSite& site, int column) const {
    if (site.image.notes == nullptr) return {not_a_number<Real>(), 0};
    const float* notes = site.image.notes_at(site.x, site.y);
    return {Real(notes[column]), Real(notes[column + 1])};
  }

  FS_INLINE static u64 period_of(EscapeSample sample) {
    return sample.fate == Fate::escaped ? 0 : sample.fate == Fate::converged ? 1 : sample.count();
  }

  // The multiplier maps a component onto the unit disc, so its slope gives the distance to that component's edge.
  FS_INLINE float inner_distance(const SampleSite& site) const {
    const EscapeSample own = site.sample();
    const C multiplier = noted(site, multiplier_column);
    Real steepest = 0;
    FS_UNROLL
    for (int side = 0; side < 4; ++side) {
      const SampleSite other{site.image, site.x + (side < 2 ? 2 * side - 1 : 0),
                             site.y + (side < 2 ? 0 : 2 * side - 5)};
      if (!site.image.holds(other.x, other.y)) continue;
      const EscapeSample sample = other.sample();
      if (sample.fate != Fate::pending && period_of(sample) == period_of(own))
        steepest = greater(steepest, squared_length(noted(other, multiplier_column) - multiplier));
    }
    if (this->view.is_julia || period_of(own) == 0) return not_a_number<float>();
    const float samples_away = steepest > 0 ? float((1 - squared_length(multiplier)) / sqrt(steepest)) : 0;
    return greater(samples_away, 0.25F) * site.spacing;
  }

  template <class Tape>
  FS_INLINE Real run(const PlaceTape<Real>& formula, u32 inputs, const SampleSite& site) const {
    const auto reads = [&](int slot) { return (inputs >> slot & 1U) != 0; };
    const EscapeSample sample = site.sample();
    const Shading& shading = this->shade;
    const bool ended = has_ended(sample);
    C slots[Tape::slot_count];
    const C pixel =
        this->view.point(fmaf(float(site.x), this->step, this->left), fmaf(float(site.y), -this->step, this->top));
    slots[place_pixel_slot] = pixel;
    slots[place_c_slot] = this->view.is_julia ? this->view.julia_c : pixel;
    if (reads(place_z_slot)) slots[place_z_slot] = noted(site, last_z_column);
    if (reads(place_previous_slot)) slots[place_previous_slot] = noted(site, previous_z_column);
    const auto steps = Real(ended ? sample.count() : this->limit);
    slots[place_iter_slot] = {steps, 0};
    slots[place_count_slot] = {ended ? steps + (Real(sample.fraction) / 65536 - 1) : steps, 0};
    slots[place_period_slot] = {Real(period_of(sample)), 0};
    if (reads(place_level_slot)) slots[place_level_slot] = real(ended ? shading.level(site) : 0);
    if (reads(place_rank_slot)) slots[place_rank_slot] = real(ended ? shading.rank(sample) : 1);
    if (reads(place_distance_slot)) {
      const float pixels = ended ? 1 / (float(ln2) * Shading::slopes_at(site).steepness) : inner_distance(site);
      slots[place_distance_slot] = real(pixels / this->height);
    }
    if (reads(place_multiplier_slot))
      slots[place_multiplier_slot] =
          period_of(sample) > 0 ? noted(site, multiplier_column) : real(not_a_number<float>());
    FS_UNROLL
    for (int at = 0; at < NoteTaking::most_tallies; ++at) {
      if (!reads(first_tally_slot + at)) continue;
      const float* notes = site.image.notes;
      slots[first_tally_slot + at] =
          real(notes == nullptr ? not_a_number<float>() : site.image.notes_at(site.x, site.y)[this->tally_columns[at]]);
    }
    C result[1]{};
    Tape::run(Run<Part::step>(), ComplexArithmetic<Real>(), formula.tape, slots, result);
    return result[0].re;
  }
};

}  // namespace fieldscope
