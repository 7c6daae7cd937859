#include "core/field/field_code.h"

#include <format>

namespace fieldscope {
namespace {

constexpr int most_cost = 4000;
constexpr double most_unbroken_work = 40'000;  // Compiled code cannot pause in the middle of a sample.
constexpr u32 teams_per_block = FieldJob::block_threads / FieldJob::gpu_lanes;

template <template <class> class Arithmetic>
Kernel interpreter_for(bool doubles) {
  return doubles ? kernel_for<FieldLaunch<Arithmetic<double>>>() : kernel_for<FieldLaunch<Arithmetic<float>>>();
}

}  // namespace

std::optional<std::string> field_source(const ProgramTape& tape, FieldNumbers numbers) {
  const bool integrates = std::ranges::count(tape.instructions, Op::integral, &Instruction::op) > 0;
  if (integrates || cost_of(tape.instructions, numbers.is_complex) > most_cost) return {};
  return kernel_source("field", generate_code("Code", tape),
                       std::format("FieldLaunch<{}Field<{}>, Code>", numbers.is_complex ? "Complex" : "Real",
                                   numbers.is_double ? "double" : "float"));
}

FieldCode::FieldCode(Backend& backend, const ProgramTape& tape, FieldNumbers numbers)
    : backend_(&backend),
      interpreter_(numbers.is_complex ? interpreter_for<ComplexField>(numbers.is_double)
                                      : interpreter_for<RealField>(numbers.is_double)),
      bytes_a_lane_((numbers.is_double ? sizeof(double) : sizeof(float)) * (numbers.is_complex ? 2 : 1) *
                    tape.slot_count),
      cost_(cost_of(tape.instructions, numbers.is_complex)) {
  if (const auto source = field_source(tape, numbers)) compiled_ = backend.compile(*source);
}

FieldCode::Teams FieldCode::begin_job(double repeats) {
  may_be_compiled_ = cost_ * repeats <= most_unbroken_work;
  chosen_ = may_be_compiled_ && compiled_.is_ready() ? compiled_ : interpreter_;
  const auto blocks = static_cast<u32>(backend_->resident_blocks(chosen_, FieldJob::block_threads));
  if (backend_->info().is_cpu()) return {blocks, FieldJob::cpu_lanes, bytes_a_lane_ * FieldJob::cpu_lanes};
  return {blocks * teams_per_block, FieldJob::gpu_lanes, chosen_.code ? 0 : bytes_a_lane_ * FieldJob::gpu_lanes};
}

void FieldCode::launch(const FieldJob& job) const {
  backend_->launch(chosen_, {divide_up(job.teams, teams_per_block), FieldJob::block_threads}, job);
}

}  // namespace fieldscope
