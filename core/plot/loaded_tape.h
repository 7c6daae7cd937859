// A tape in a back end's memory, with what its lanes need to run it.
#pragma once

#include "core/plot/column_memo.h"
#include "core/plot/kernels.h"
#include "core/plot/plot_tape.h"
#include "core/plot/tables/table_data.h"
#include "core/render/buffer.h"

namespace fieldscope {

class LoadedTape {
 public:
  explicit LoadedTape(Backend& backend);

  void load(PlotTape tape);
  // As plot_uniforms gives them.
  void set_uniforms(std::vector<Enclosure<double>> doubles);
  void set_tables(std::span<const TableData> tables);

  const PlotTape& tape() const { return tape_; }

  // Fills in the pass's program and lanes, and launches it.
  void run(PlotPass<float> pass) { run(pass, float_uniforms_, float_memo_); }
  void run(PlotPass<double> pass) { run(pass, double_uniforms_, double_memo_); }

 private:
  struct Compiled {
    Kernel linked, inlined;
  };

  template <class Real>
  void run(PlotPass<Real>& pass, const Buffer<Enclosure<Real>>& uniforms, ColumnMemo<Real>& memo);

  template <class Real>
  Kernel best_kernel();
  // How many lanes can run at once.
  u32 resident_lanes() const;

  Backend* backend_;
  PlotTape tape_;
  Compiled compiled_floats_, compiled_doubles_;  // Each is compiled when it is first used.
  u32 lanes_ = 0, far_slots_per_lane_ = 0;
  Buffer<Instruction> instructions_;
  Buffer<u32> term_starts_;
  Buffer<Enclosure<float>> float_uniforms_;
  Buffer<Enclosure<double>> double_uniforms_, far_slots_;
  Buffer<PausedEvaluation<double>> pauses_;
  Buffer<u32> traces_;
  Buffer<FunctionTable> tables_;
  Buffer<std::byte> table_data_;
  Buffer<PausedLane> paused_;
  ColumnMemo<float> float_memo_;
  ColumnMemo<double> double_memo_;
};

}  // namespace fieldscope
