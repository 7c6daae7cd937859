#include "core/formula/tape.h"
#include "cuda/field/cuda_field.h"
#include "cuda/field/field_source.h"
#include "cuda/field/warp_teams.cuh"
#include "cuda/for_each_pixel.h"

namespace fieldscope {
namespace {

template <class Arithmetic>
__global__ void __launch_bounds__(field_block_threads) interpreted_field(const __grid_constant__ FieldJob job) {
  run_field_team<InterpretingTeam<Arithmetic>>(job);
}

template <class Arithmetic>
class CudaEvaluator final : public FieldEvaluator {
 public:
  CudaEvaluator(Gpu& gpu, std::shared_ptr<const JitModule> module, int slot_count)
      : gpu_(&gpu), module_(std::move(module)), slot_count_(slot_count) {}

  Teams begin_job() override {
    compiled_ = module_ ? module_->kernel(compiled_field_kernel) : nullptr;
    const auto blocks = static_cast<u32>(gpu_->resident_blocks(kernel(), field_block_threads));
    return {blocks * teams_per_block, lanes, compiled_ ? 0 : sizeof(typename Arithmetic::Value) * lanes * slot_count_};
  }

  bool has_faster_code() const override { return !compiled_ && module_ && module_->kernel(compiled_field_kernel); }

  void launch(const FieldJob& job) override {
    gpu_->launch("field", kernel(), {divide_up(job.teams, teams_per_block), field_block_threads}, job);
  }

 private:
  static constexpr u32 lanes = WarpTeam<Arithmetic>::lanes;
  static constexpr u32 teams_per_block = field_block_threads / lanes;

  const void* kernel() const {
    return compiled_ ? compiled_ : reinterpret_cast<const void*>(interpreted_field<Arithmetic>);
  }

  Gpu* gpu_;
  std::shared_ptr<const JitModule> module_;
  const void* compiled_ = nullptr;
  int slot_count_;
};

class CudaField final : public FieldKernels {
 public:
  CudaField(Gpu& gpu, Jit& jit) : gpu_(&gpu), jit_(&jit) {}

  std::unique_ptr<FieldEvaluator> make_evaluator(const Tape& tape, FieldNumbers numbers) override {
    const std::optional<std::string> source = field_source(tape, numbers);
    return with_arithmetic(numbers, [&](auto arithmetic) -> std::unique_ptr<FieldEvaluator> {
      return std::make_unique<CudaEvaluator<decltype(arithmetic)>>(*gpu_, source ? jit_->request(*source) : nullptr,
                                                                   tape.slot_count);
    });
  }

  void paint(const PaintField& paint) override {
    constexpr int cells_read = 5;
    for_each_pixel(*gpu_, "field colours", paint.canvas.width, paint.canvas.height, paint, cells_read);
  }

 private:
  Gpu* gpu_;
  Jit* jit_;
};

}  // namespace

std::unique_ptr<FieldKernels> make_cuda_field(Gpu& gpu, Jit& jit) { return std::make_unique<CudaField>(gpu, jit); }

}  // namespace fieldscope
