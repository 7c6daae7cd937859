#include "core/plot/plot_source.h"
#include "cuda/for_each_pixel.h"
#include "cuda/jit.h"
#include "cuda/plot/cuda_plot.h"
#include "cuda/plot/plot_lane.cuh"

namespace fieldscope {
namespace {

// NVRTC takes seconds over longer ones.
constexpr size_t longest_compiled_tape = 300;

template <class Real>
__global__ void __launch_bounds__(plot_block_threads, plot_blocks_per_multiprocessor)
    interpret_plot(const __grid_constant__ PlotPass<Real> pass) {
  run_plot_thread<PlotInterpreter<Real>>(pass);
}

// Each precision is compiled when it is first used.
struct PlotModules final : CompiledPlot {
  PlotTape tape;
  std::shared_ptr<const JitModule> floats, doubles;
};

class CudaPlotKernels final : public PlotKernels {
 public:
  CudaPlotKernels(Gpu& gpu, Jit& jit) : gpu_(gpu), jit_(jit) {}

  u32 lanes() const override {
    return gpu_.device().multiprocessors * plot_blocks_per_multiprocessor * plot_block_threads;
  }

  bool has_warps() const override { return true; }

  std::unique_ptr<CompiledPlot> compile(const PlotTape& tape) override {
    if (tape.terms() > 0 || tape.instructions.size() > longest_compiled_tape) return nullptr;
    auto modules = std::make_unique<PlotModules>();
    modules->tape = tape;
    return modules;
  }

  void run(const PlotPass<float>& pass, CompiledPlot* compiled) override { launch(pass, compiled); }
  void run(const PlotPass<double>& pass, CompiledPlot* compiled) override { launch(pass, compiled); }

  void outline(const PlotOutliner& outliner) override {
    constexpr int length = PlotOutliner::row_length, cost = 8;
    for_each_pixel(gpu_, "plot outline", length, divide_up(static_cast<int>(outliner.count), length), outliner, cost);
  }

  void paint(const PlotPainter& painter) override {
    for_each_pixel(gpu_, "plot paint", painter.grid.width, painter.grid.height, painter, 2 * painter.reach() + 1);
  }

 private:
  template <class Real>
  void launch(const PlotPass<Real>& pass, CompiledPlot* compiled) {
    constexpr bool in_doubles = sizeof(Real) == sizeof(double);
    const void* kernel = nullptr;
    if (auto* modules = static_cast<PlotModules*>(compiled)) {
      std::shared_ptr<const JitModule>& module = in_doubles ? modules->doubles : modules->floats;
      if (!module) module = jit_.request(plot_kernel_source(modules->tape, in_doubles));
      kernel = module->kernel(plot_kernel_name);
    }
    if (kernel == nullptr) kernel = reinterpret_cast<const void*>(interpret_plot<Real>);
    // Lanes that run different terms take turns within a warp, so they are spread over as many warps as there are.
    const u32 threads = pass.program.terms > 0 && !pass.in_warps ? lesser(32 * pass.lanes, lanes()) : pass.lanes;
    gpu_.launch("plot", kernel, {divide_up<u32>(threads, plot_block_threads), plot_block_threads}, pass);
  }

  Gpu& gpu_;
  Jit& jit_;
};

}  // namespace

std::unique_ptr<PlotKernels> make_cuda_plot(Gpu& gpu, Jit& jit) { return std::make_unique<CudaPlotKernels>(gpu, jit); }

}  // namespace fieldscope
