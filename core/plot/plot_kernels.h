// What a back end does for plots.
#pragma once

#include <memory>

#include "core/plot/pixel/paint.h"
#include "core/plot/pixel/pass.h"
#include "core/plot/plot_tape.h"

namespace fieldscope {

// A back end's own code for one tape, which replaces the interpreter when it is ready and gives the same results.
struct CompiledPlot {
  virtual ~CompiledPlot() = default;
};

class PlotKernels {
 public:
  virtual ~PlotKernels() = default;

  // How many lanes can run at once.
  virtual u32 lanes() const = 0;
  // Whether they can work in teams; see PlotTeam.
  virtual bool has_warps() const = 0;

  // Returns at once; null if the tape is to be interpreted for good.
  virtual std::unique_ptr<CompiledPlot> compile(const PlotTape& tape) = 0;

  // One launch, which stops at the pass's budget. Launch it again until its counters say that it is complete.
  virtual void run(const PlotPass<float>& pass, CompiledPlot* compiled) = 0;
  virtual void run(const PlotPass<double>& pass, CompiledPlot* compiled) = 0;

  virtual void outline(const PlotOutliner& outliner) = 0;
  virtual void paint(const PlotPainter& painter) = 0;
};

}  // namespace fieldscope
