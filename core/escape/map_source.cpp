#include "core/escape/map_source.h"

#include <format>

#include "core/escape/pixel/direct_orbits.h"
#include "core/escape/pixel/long_orbits.h"
#include "core/render/kernel.h"

namespace fieldscope {
namespace {

MapSource source_of(const std::string& orbits, const char* header, const std::string& codes, u32 features, int blocks,
                    size_t columns, size_t others) {
  const std::string map =
      std::format("struct Map : CompiledMap<{}, {}, {}, {}> {{\n{}}};\n", features, blocks, columns, others, codes);
  return {std::format("#include \"core/escape/pixel/{}.h\"\n", header) +
              kernel_source("escape", map, "SliceJob<" + orbits + ">"),
          blocks};
}

std::string orbits_in(const char* orbits, bool floats) {
  return std::format("{}<{}, Map>", orbits, floats ? "float" : "double");
}

std::string offset_codes(const PerturbedMap& map) {
  return generate_code("Narrow", map.narrow) + generate_code("Wide", map.wide);
}

// Fewer blocks leave each thread more registers: 64 with four, 80 with three and 128 with two.
int blocks_for(const PerturbedMap& map, bool floats, u32 features) {
  if (!map.is_unicritical() || (features & MapFeature::watched) != 0 || (features & MapFeature::cheap) == 0) return 2;
  const bool is_light = cost_of(map.narrow.instructions, true) <= 4 && !map.has(MapFeature::folds);
  return floats || is_light ? 4 : 3;
}

}  // namespace

u32 with_pace(u32 features, const ProgramTape& tape) {
  constexpr size_t most_instructions = 24;
  const std::span<const Instruction> step = tape.instructions_of(Part::step);
  const bool is_plain = std::ranges::none_of(
      step, [](const Instruction& one) { return has_any(one.op, Property::slow | Property::loops); });
  const bool needs_each_step = (features & (MapFeature::watched | MapFeature::converges | MapFeature::stops)) != 0;
  return is_plain && !needs_each_step && step.size() <= most_instructions ? features | MapFeature::cheap : features;
}

MapSource direct_source(const IteratedMap& map, bool floats, u32 features, const std::string& terms) {
  return source_of(orbits_in("DirectOrbits", floats), "direct_orbits", generate_code("Direct", map.tape) + terms,
                   features, direct_blocks(is_lean(features), floats), 0, map.others.size());
}

MapSource perturbed_source(const PerturbedMap& map, bool floats, u32 features, const std::string& terms) {
  const bool is_rebased = map.is_unicritical();
  return source_of(orbits_in(is_rebased ? "RebasedOrbits" : "TrackedOrbits", floats),
                   is_rebased ? "rebased_orbits" : "tracked_orbits", offset_codes(map) + terms, features,
                   blocks_for(map, floats, features), map.columns.size(), map.offset_count());
}

MapSource long_source(const PerturbedMap& map, u32 features, const std::string& terms) {
  return source_of("LongOrbits<Map>", "long_orbits", offset_codes(map) + terms, features,
                   LongOrbits<>::blocks_per_multiprocessor, 1, 0);
}

}  // namespace fieldscope
