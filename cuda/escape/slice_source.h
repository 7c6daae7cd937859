// The source that NVRTC compiles for one iterated map.
#pragma once

#include <string>

namespace fieldscope {

constexpr const char* compiled_slice_name = "compiled_slice";

// `definition` is as for EscapeKernels::compile.
inline std::string slice_source(const std::string& definition) {
  return "#include \"cuda/escape/slice.cuh\"\n" + definition +
         "extern \"C\" __global__ void __launch_bounds__(slice_block_threads, Orbits::blocks_per_multiprocessor) " +
         compiled_slice_name +
         "(const __grid_constant__ SliceArguments<Orbits> arguments) {\n"
         "  run_slice(arguments.slice, arguments.orbits);\n}\n";
}

}  // namespace fieldscope
