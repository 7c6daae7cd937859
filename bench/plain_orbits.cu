#include "bench/measure.h"
#include "bench/plain_orbits.h"
#include "core/render/buffer.h"
#include "cuda/for_each_pixel.h"
#include "cuda/gpu_of.h"

namespace fieldscope {
namespace {

template <class Real>
struct FmaChains {
  static constexpr int chains = 8, rounds = 16, steps_a_round = 64;
  static constexpr int width = 1024, height = 4096;

  Real factor, addend;
  Real* sink;

  __device__ void operator()(int x, int y) const {
    Real values[chains];
    for (int chain = 0; chain < chains; ++chain) values[chain] = Real(x + y + chain);
    FS_NO_UNROLL
    for (int round = 0; round < rounds; ++round) {
      FS_UNROLL
      for (int step = 0; step < steps_a_round * chains; ++step)
        values[step % chains] = fma(values[step % chains], factor, addend);
    }
    Real sum = 0;
    for (const Real value : values) sum += value;
    if (sum < 0) *sink = sum;  // Never, but the compiler cannot know.
  }
};

template <class Real>
double fma_rate(Backend& backend) {
  using Chains = FmaChains<Real>;
  const Buffer<Real> sink(backend, 1);
  const double ms = median_launch_ms(backend, [&] {
    for_each_pixel(gpu_of(backend), "FMA ceiling", Chains::width, Chains::height, Chains{Real(0.5), 1, sink.data()});
  });
  return 1e3 / ms * Chains::width * Chains::height * Chains::chains * Chains::rounds * Chains::steps_a_round;
}

template <class Orbits>
void launch(Backend& backend, const Orbits& orbits) {
  for_each_pixel(gpu_of(backend), "plain loop", orbits.width, orbits.height, orbits);
}

}  // namespace

void launch_plain(Backend& backend, const PlainOrbits<float, 2>& orbits) { launch(backend, orbits); }
void launch_plain(Backend& backend, const PlainOrbits<double, 2>& orbits) { launch(backend, orbits); }
void launch_plain(Backend& backend, const PlainOrbits<float, 3>& orbits) { launch(backend, orbits); }

double measure_fma_rate(Backend& backend, bool doubles) {
  return doubles ? fma_rate<double>(backend) : fma_rate<float>(backend);
}

}  // namespace fieldscope
