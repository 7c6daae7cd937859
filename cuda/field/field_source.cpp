#include "cuda/field/field_source.h"

#include "core/formula/tape.h"

namespace fieldscope {
namespace {

constexpr int most_cost = 4000;

// Roughly, in additions; the complex special functions sum long series.
int cost_of(Op op, FieldNumbers numbers) {
  if (numbers.is_complex && (op == Op::erf || op == Op::gamma)) return 200;
  return (op >= Op::power_ratio && op <= Op::gamma) || op == Op::power || op == Op::image ? 10 : 1;
}

}  // namespace

std::optional<std::string> field_source(const Tape& tape, FieldNumbers numbers) {
  int cost = 0;
  for (const Instruction& step : tape.instructions) cost += cost_of(step.op, numbers);
  if (cost > most_cost) return {};
  return std::string("#include \"cuda/field/warp_teams.cuh\"\nusing namespace fieldscope;\n") +
         "using Arithmetic = " + (numbers.is_complex ? "ComplexArithmetic" : "RealArithmetic") +
         (numbers.is_double ? "<double>;\n" : "<float>;\n") + "struct Formula {\n" +
         "static constexpr int slot_count = " + std::to_string(tape.slot_count) + ";\n" +
         "static constexpr int result_slot = " + std::to_string(tape.results[0]) + ";\n" +
         "FS_INLINE static void run(const PointMachine<Arithmetic>& machine) {\n" +
         straight_line_source(tape, "machine") + "}\n};\n" +
         "extern \"C\" __global__ void __launch_bounds__(field_block_threads) " + compiled_field_kernel +
         "(const __grid_constant__ FieldJob job) { run_field_team<CompiledTeam<Arithmetic, Formula>>(job); }\n";
}

}  // namespace fieldscope
