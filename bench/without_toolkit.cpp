// Takes the place of the .cu files in a build without the CUDA Toolkit, where no back end can reach them.
#include <stdexcept>

#include "bench/plain_orbits.h"

namespace fieldscope {
namespace {

[[noreturn]] void refuse() { throw std::logic_error("a GPU benchmark was run without the CUDA back end"); }

}  // namespace

void launch_plain(Backend& /*backend*/, const PlainOrbits<float, 2>& /*orbits*/) { refuse(); }
void launch_plain(Backend& /*backend*/, const PlainOrbits<double, 2>& /*orbits*/) { refuse(); }
void launch_plain(Backend& /*backend*/, const PlainOrbits<float, 3>& /*orbits*/) { refuse(); }
double measure_fma_rate(Backend& /*backend*/, bool /*doubles*/) { refuse(); }

}  // namespace fieldscope
