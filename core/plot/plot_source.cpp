#include "core/plot/plot_source.h"

#include <stdexcept>

#include "core/render/kernel.h"

namespace fieldscope {
namespace {

const char* expression_of(Op op) {
  switch (int(op)) {
#define FS_PLOT_TEXT(name, expression) \
  case int(name): return #expression;
    FS_PLOT_OPERATIONS(FS_PLOT_TEXT)
#undef FS_PLOT_TEXT
    default: throw std::logic_error("a plot's tape holds an operation that was not lowered");
  }
}

std::string name_of(int operand) {
  return operand < 0 ? "uniforms[" + std::to_string(~operand) + "]" : "s" + std::to_string(operand);
}

}  // namespace

std::string plot_kernel_source(const PlotTape& tape, bool in_doubles) {
  std::string source = std::string("using Real = ") + (in_doubles ? "double" : "float") + R"(;
struct CompiledRelation {
using Value = Enclosure<Real>;
const Value* uniforms;
struct Slots {};
FS_INLINE CompiledRelation(const PlotProgram<Real>& program, u32, Slots&) : uniforms(program.uniforms) {}
template <class Clock>
FS_INLINE Value operator()(Value s0, Value s1, Inquiry& inquiry, Pruning&, bool& is_paused, Clock&) const {
is_paused = false;
)";
  for (int slot = 2; slot < tape.slots; ++slot) source += "Value " + name_of(slot) + ";\n";
  for (const PlotInstruction& step : tape.instructions) {
    const Op op = Op(step.op);
    source += "{ const Value a = " + name_of(step.a) + ", b = " + name_of(step.b);
    source += has_third_operand(op) ? ", c = " + name_of(step.c) : "; const u32 integer = " + std::to_string(step.c);
    source += "; " + name_of(step.out) + " = " + expression_of(op) + "; }\n";
  }
  return kernel_source("plot", source + "return s0;\n}\n};\n", "PlotLaunch<Real, CompiledRelation>");
}

}  // namespace fieldscope
