// Compresses a reference past its stored rows, as core/escape/pixel/long_orbits.h describes, in bounded memory.
#pragma once

#include <atomic>
#include <span>

#include "core/escape/deep/step_expander.h"

namespace fieldscope {

class TailBuilder {
 public:
  // Whether the rows are those of one orbit from 0, along which any other can be followed.
  static bool suits(const Reference& head, const Dynamics& dynamics);

  // The tail starts at the head's last row. The rows must stay where they are.
  TailBuilder(const Reference& head, const Dynamics& dynamics);

  FS_WITH_FMA void add(std::span<const Wide<double>> points);
  // Whether the orbit has proved too irregular to go on. Any thread may ask.
  bool is_full() const { return is_full_; }
  // `loop` is the earlier index of the tail that its end repeats, if any.
  Tail finish(std::optional<u64> loop);

 private:
  struct Jump {
    Station from, to;
    JumpLimits limits;
    SmoothJump<double> factors;
  };

  // Keeps the longest jumps, as many as there is room for.
  struct LongestJumps {
    std::vector<Jump> kept;
    u64 shortest = 0;

    void operator()(const Station& from, const Station& to, JumpLimits limits, const SmoothJump<double>& factors);
  };

  FS_INLINE Wide<double> step(Station& station, Wide<double> now);

  const Wide<double>* head_;
  int last_row_;
  bool is_quadratic_;
  std::vector<Wide<double>> uniforms_;
  TapeView<Wide<double>> tape_;
  WideMachine<double, InterpretedMap> machine_;

  Station here_;
  Wide<double> exact_, worked_out_;  // The point there.
  std::vector<Station> corrections_;
  std::atomic<bool> is_full_ = false;

  StepExpander expander_;
  LongestJumps jumps_;
  JumpBuilder<SmoothJump<double>, Station, LongestJumps&> builder_;
};

}  // namespace fieldscope
