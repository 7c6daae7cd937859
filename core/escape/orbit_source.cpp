#include "core/escape/orbit_source.h"

#include <algorithm>
#include <format>

#include "core/render/kernel.h"

namespace fieldscope {
namespace {

std::string offset_source(const OffsetTape& tape) {
  std::string source;
  for (const OffsetInstruction& step : tape.instructions) {
    source += std::format("run(OffsetInstruction{{Op({}), {}, {}, {}, {}, {}, {}}});\n", static_cast<int>(step.op),
                          step.out, step.a, step.b, step.own_column, step.a_column, step.b_column);
  }
  return source;
}

}  // namespace

std::string direct_orbits_source(const IteratedMap& map, bool floats, bool observes) {
  return "#include \"core/escape/pixel/typed_orbits.h\"\n" +
         kernel_source("escape",
                       std::format(R"(using Real = {};
struct CompiledMap {{
static constexpr int slot_count = {};
static constexpr int steps_unrolled = {};
static constexpr bool observes = {};
FS_INLINE static bool may_converge(const MapTapes&) {{ return {}; }}
FS_INLINE static Complex<Real> step(const MapTapes&, const ComplexMachine<Real>& run) {{
{}return run.slots[{}];
}}
FS_INLINE static Complex<Real> start(const MapTapes&, const ComplexMachine<Real>& run) {{
{}return run.slots[{}];
}}
}};
using Orbits = TypedOrbits<Real, CompiledMap>;
)",
                                   floats ? "float" : "double", std::max(map.step.slot_count, map.start.slot_count),
                                   map.step.instructions.size() <= 16 ? compiled_steps_unrolled : 1, observes,
                                   map.may_converge, leaf_source(map.step, "run"), map.step.results[0],
                                   leaf_source(map.start, "run"), map.start.results[0]),
                       "SliceJob<Orbits>");
}

std::string perturbed_orbits_source(const IteratedMap& map, bool floats) {
  const OffsetTape& step = map.perturbed->step_tape;
  const OffsetTape& start = map.perturbed->start_tape;
  return "#include \"core/escape/pixel/perturbed_typed.h\"\n" +
         kernel_source(
             "escape",
             std::format(R"(using Real = {};
struct CompiledOffsets {{
static constexpr int slot_count = {};
FS_INLINE static OffsetStep<Real> step(const OffsetTapes&, const OffsetMachine<Real>& run) {{
{}return {{run.slots[{}], run.slots[{}]}};
}}
FS_INLINE static Wide<Real> start(const OffsetTapes&, const OffsetMachine<Real>& run) {{
{}return run.slots[{}];
}}
}};
using Orbits = PerturbedTyped<Real, CompiledOffsets>;
)",
                         floats ? "float" : "double", std::max(step.slot_count, start.slot_count), offset_source(step),
                         step.results[0], step.results[1], offset_source(start), start.results[0]),
             "SliceJob<Orbits>");
}

}  // namespace fieldscope
