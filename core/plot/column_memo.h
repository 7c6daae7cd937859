// Remembers what the part of a relation that depends on one coordinate alone came to. Every pixel of a column asks the
// same of a long sum in x, and the more terms it has, the more boxes each pixel asks about. CPU threads share one.
#pragma once

#include <array>
#include <mutex>
#include <unordered_map>

#include "core/plot/pixel/interpreter.h"

namespace fieldscope {

template <class Real>
class ColumnMemo {
 public:
  using Value = Enclosure<Real>;

  // `state` is as the evaluation began. If this returns true, it and `values` are as the opening would leave them.
  bool recall(const Value& coordinate, EvaluationState& state, OpeningValues<Real>& values) {
    const Key key = key_of(coordinate, state);
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.mutex);
    const auto found = shard.results.find(key);
    if (found == shard.results.end()) return false;
    state = found->second.state;
    values = found->second.values;
    return true;
  }

  void remember(const Value& coordinate, EvaluationState before, EvaluationState after,
                const OpeningValues<Real>& values) {
    const Key key = key_of(coordinate, before);
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.mutex);
    if (shard.results.size() == most_in_shard) shard.results.clear();
    shard.results.try_emplace(key, Result{after, values});
  }

  void clear() {
    for (Shard& shard : shards_) shard.results.clear();
  }

 private:
  static constexpr size_t shard_count = 61, most_in_shard = 2048;  // Up to 30 MB.

  struct Key {
    std::array<Real, 6> numbers;
    u32 watched;
    u8 most_forks, choices;

    bool operator==(const Key&) const = default;
  };
  struct Hash {
    size_t operator()(const Key& key) const {
      constexpr u64 golden_ratio = 0x9E3779B97F4A7C15;
      const auto bits = [](Real number) { return u64{bit_cast<typename RealLimits<Real>::Bits>(number + 0)}; };
      const u64 mixed = (bits(key.numbers[0]) * golden_ratio + bits(key.numbers[1]) + key.choices) * golden_ratio;
      return mixed ^ mixed >> 32;
    }
  };
  struct Result {
    EvaluationState state;
    OpeningValues<Real> values;
  };
  struct Shard {
    std::mutex mutex;
    std::unordered_map<Key, Result, Hash> results;
  };

  static Key key_of(const Value& a, EvaluationState state) {
    return {{a.range.lo, a.range.hi, a.mid, a.du, a.dv, a.slack},
            state.watched,
            state.sides.most_forks,
            state.sides.choices};
  }
  Shard& shard_of(const Key& key) { return shards_[Hash()(key) % shard_count]; }

  std::array<Shard, shard_count> shards_;
};

}  // namespace fieldscope
