// Takes a batch of directly iterated orbits on together, so that the tape is interpreted once for all of them.
#pragma once

#include <memory>
#include <vector>

#include "core/escape/pixel/direct_orbits.h"
#include "core/escape/pixel/slice.h"
#include "cpu/kernels/batch.h"

namespace fieldscope {

template <class Real, class Map>
class DirectBatch {
 public:
  using Orbits = DirectOrbits<Real, Map>;
  using Work = Parked<typename Orbits::State>;

  // `orbits` must outlive it.
  explicit DirectBatch(const Orbits& orbits);
  ~DirectBatch();

  // Fewer for a long formula, so that a slice can end in time.
  int capacity() const;
  // By a whole round, or by a part of one if ended orbits would waste much.
  void advance(std::span<Work> batch, EscapeSample* samples);

 private:
  struct Memory;

  const Orbits& orbits_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace fieldscope
