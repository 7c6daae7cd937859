#include "trials.h"

#include <format>

#include "core/plot/lower.h"
#include "core/plot/plot_tape.h"
#include "core/render/buffer.h"
#include "core/render/kernels.h"

namespace fieldscope {
namespace {

// clang-format off
FS_ALSO_AS_TEXT(runner_source,
template <class Real>
struct TrialRunner {
  const Instruction* instructions;
  const Enclosure<Real>* uniforms;
  Enclosure<Real>* all_slots;
  Trial<Real>* trials;
  int length, slot_count;

  void operator()(int number, int) const {
    Trial<Real>& trial = trials[number];
    Enclosure<Real>* slots = all_slots + u64(number) * slot_count;
    slots[0] = trial.x;
    slots[1] = trial.y;
    EvaluationState state{0, 0, trial.sides};
    const auto operand = [&](int place) { return place < 0 ? uniforms[~place] : slots[place]; };
    for (int at = 0; at < length; ++at)
      slots[instructions[at].out] = execute(EnclosureArithmetic<Real>{state}, instructions[at], operand);
    trial.result = slots[0];
  }
};)
// clang-format on

template <class Real>
Kernel compiled_runner(Backend& backend) {
  const std::string job = std::format("PixelBand<TrialRunner<{}>>", sizeof(Real) == sizeof(float) ? "float" : "double");
  const Kernel kernel =
      backend.compile("#include \"core/plot/pixel/arithmetic.h\"\n" +
                      kernel_source("entry", std::format("{}\n{}\n", trial_source, runner_source), job));
  backend.wait_for_compiler();
  if (!kernel.is_ready()) throw std::runtime_error(backend.compiler_problem());
  return kernel;
}

}  // namespace

template <class Real>
std::vector<Trial<Real>> run_trials(Backend& backend, Formula formula, const std::vector<Trial<Real>>& trials) {
  const PlotTape tape = make_plot_tape(formula.graph, lower_relation(formula.graph, formula.root));
  std::vector<Enclosure<Real>> values(1);
  for (const Enclosure<double>& uniform : plot_uniforms(tape, {})) {
    if constexpr (sizeof(Real) == sizeof(float)) {
      values.insert(values.end() - 1, flat(to_floats(uniform.range), uniform.flags));
    } else {
      values.insert(values.end() - 1, uniform);
    }
  }
  Buffer<Instruction> instructions(backend);
  Buffer<Enclosure<Real>> uniforms(backend), slots(backend, trials.size() * tape.slot_count);
  Buffer<Trial<Real>> buffer(backend);
  instructions.assign(tape.instructions);
  uniforms.assign(values);
  buffer.assign(trials);
  const TrialRunner<Real> runner{
      instructions.data(), uniforms.data(), slots.data(), buffer.data(), static_cast<int>(tape.instructions.size()),
      tape.slot_count};
  const int count = static_cast<int>(trials.size());
  if (backend.info().is_cpu()) {
    for (int number = 0; number < count; ++number) runner(number, 0);
  } else {
    for_each_pixel(backend, count, 1, runner, 1, compiled_runner<Real>(backend));
  }
  return buffer.read();
}

template std::vector<Trial<float>> run_trials(Backend&, Formula, const std::vector<Trial<float>>&);
template std::vector<Trial<double>> run_trials(Backend&, Formula, const std::vector<Trial<double>>&);

}  // namespace fieldscope
