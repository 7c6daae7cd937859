// Interprets a tape for many points at once. That spreads the cost of decoding an instruction, and lets it vectorise.
#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "core/formula/pixel/tape.h"
#include "core/math/complex.h"

namespace fieldscope {

constexpr int batch_lanes = 128;

// One value for each lane, with the parts of complex ones apart, as vector units want them.
template <class Value>
struct alignas(64) LaneValues {
  Value values[batch_lanes];

  FS_INLINE Value operator[](int lane) const { return values[lane]; }
  FS_INLINE void set(int lane, Value value) { values[lane] = value; }
};

template <class Real>
struct alignas(64) LaneValues<Complex<Real>> {
  Real re[batch_lanes], im[batch_lanes];

  FS_INLINE Complex<Real> operator[](int lane) const { return {re[lane], im[lane]}; }
  FS_INLINE void set(int lane, Complex<Real> value) {
    re[lane] = value.re;
    im[lane] = value.im;
  }
};

template <class Arithmetic>
class Batch {
 public:
  using Value = Arithmetic::Value;
  using Row = LaneValues<Value>;

  Batch(const Arithmetic& arithmetic, const Value* uniforms, Row* slots)
      : arithmetic_(arithmetic), uniforms_(uniforms), slots_(slots) {
    std::ranges::fill(spread_numbers_, 0);
    for (int slot = 0; slot < first_slots; ++slot) first_slots_[slot] = slots + slot;
  }

  // An input in one of the first slots is read from here instead, which spares a copy.
  void redirect(int slot, const Row* row) { first_slots_[slot] = row; }

  // For the first `lanes`. If `last_out` is given, the last instruction writes there and not to its slot.
  void run(std::span<const Instruction> instructions, int lanes, Row* last_out = nullptr) {
    run_some(instructions, 0, std::numeric_limits<int>::max(), lanes, last_out);
  }
  // Starts at instruction `first`, and gives the place of the next after at most `steps` of them.
  int run_some(std::span<const Instruction> instructions, int first, int steps, int lanes, Row* last_out = nullptr);

  // `place`, from 0 to 2, tells apart the operands that are needed at once.
  const Row& operand(int number, int place = 0) {
    if (number >= 0) return number < first_slots ? *first_slots_[number] : slots_[number];
    const int held = ~number < first_uniforms ? ~number : first_uniforms + place;
    if (spread_numbers_[held] != number) {
      for (int lane = 0; lane < batch_lanes; ++lane) spread_[held].set(lane, uniforms_[~number]);
      spread_numbers_[held] = number;
    }
    return spread_[held];
  }

 private:
  static constexpr int first_slots = 2;
  static constexpr int first_uniforms = 13;  // These stay spread over the lanes, and the rest take turns.

  Arithmetic arithmetic_;
  const Value* uniforms_;
  Row* slots_;
  const Row* first_slots_[first_slots];
  Row spread_[first_uniforms + 3];
  int spread_numbers_[first_uniforms + 3];
};

}  // namespace fieldscope
