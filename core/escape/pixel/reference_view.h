// A reference orbit and a map's offset tapes where kernels can read them, and one step of an offset along it.
#pragma once

#include "core/escape/pixel/jumps.h"
#include "core/escape/pixel/map_code.h"
#include "core/escape/pixel/offset_ops.h"

namespace fieldscope {

// The columns that every row of a reference starts with. That of a unicritical map has only the first of them.
enum ReferenceColumn : int {
  z_column,
  from_home_column,  // Z less the home orbit's start, subtracted at full precision.
  z_slope_column,    // df/dz, along the real axis.
  c_slope_column,
  stop_column,  // A program has these too. This one is 1 if its condition holds at the next point.
  first_other_column,
};

// An offset tape reads column k of its row as the uniform of this number plus k.
constexpr int first_column_uniform = 1 << 16;

template <class Real>
FS_INLINE void convert(Wide<Real> from, Wide<Real>& to) {
  to = from;
}
template <class Real>
FS_INLINE void convert(Wide<Real> from, Complex<Real>& to) {
  to = narrow(from);
}

// A tape, with one row for its columns.
template <class Real, class Value>
struct RowTape {
  const TapeView<Value>& tape;
  const Wide<Real>* row;

  FS_INLINE const TapePart& operator[](Part part) const { return tape[part]; }
  FS_INLINE Instruction instruction(int at) const { return tape.instruction(at); }
  FS_INLINE Value operand(const Value* slots, int number) const {
    return ~number < first_column_uniform ? tape.operand(slots, number) : column(~number - first_column_uniform);
  }
  template <int number>
  FS_INLINE Value uniform() const {
    if constexpr (number < first_column_uniform) {
      return tape.template uniform<number>();
    } else {
      return column(number - first_column_uniform);
    }
  }

 private:
  FS_INLINE Value column(int number) const {
    Value value;
    convert(row[number], value);
    return value;
  }
};

template <class Real>
struct ReferenceView {
  // Exponents at which an offset goes wide and comes back. What underflows beside a larger offset does not matter,
  // and the gap keeps an orbit from switching at every close pass.
  static constexpr int too_small = has_float_range<Real> ? -90 : -900;
  static constexpr int large_enough = has_float_range<Real> ? -50 : -400;
  // Products of a few numbers with exponents within this of 0 stay within a hardware number's range.
  static constexpr int moderate = Format<Real>::bias / 4;

  const Wide<Real>* rows;
  JumpTable<Real> jumps;
  int row_length, first_home;
  const int* homes;  // If maps take turns: for each index, the start of the home orbit that has the same turn.
  int other_count;
  u32 features;
  int least_narrow_exponent;  // large_enough, or out of reach if some uniform is not moderate.
  TapeView<Complex<Real>> narrow_tape;
  TapeView<Wide<Real>> wide_tape;

  template <class Map>
  FS_INLINE int home_of(int m) const {
    return Map::has(MapFeature::turns, features) ? homes[m] : first_home;
  }
};

// The slots for some steps of one pixel, in one of the two arithmetics.
template <class Arithmetic, class Code, class Real>
class OffsetMachine {
 public:
  using Value = typename Arithmetic::Value;

  FS_INLINE OffsetMachine(const TapeView<Value>& tape, Value c) : tape_(tape) { slots_[c_slot] = c; }

  FS_INLINE Value first_offset() { return run_alone<Part::init>(); }
  FS_INLINE void hoist() { run_alone<Part::invariants>(); }

  FS_INLINE Value& other(int number) { return slots_[others_slot + number]; }

  // A program's init may read the first row, as a step does.
  template <Part part = Part::step, int wanted>
  FS_INLINE void step(const Wide<Real>* row, Value big_z, Value z, Value w, Value (&results)[wanted]) {
    slots_[reference_slot] = big_z;
    slots_[z_slot] = z;
    slots_[w_slot] = w;
    Code::run(Run<part>(), Arithmetic(), RowTape<Real, Value>{tape_, row}, slots_, results);
  }

 private:
  static constexpr int others_slot = offset_state.first_slot;

  template <Part part>
  FS_INLINE Value run_alone() {
    Value results[1]{};
    Code::run(Run<part>(), Arithmetic(), tape_, slots_, results);
    return results[0];
  }

  const TapeView<Value>& tape_;
  union {
    Value slots_[Code::slot_count];  // In a union, so that nothing is spent on initialising them.
  };
};

template <class Real, class Map>
using NarrowMachine = OffsetMachine<NarrowOffsets<Real>, typename Map::Narrow, Real>;
template <class Real, class Map>
using WideMachine = OffsetMachine<WideOffsets<Real>, typename Map::Wide, Real>;

}  // namespace fieldscope
