#include "cuda/host_fourier.h"

#include <complex>
#include <numbers>

#include "core/render/buffer.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

// An impulse of 1 at column 2 and row 1 has the waves exp(-2 pi i (2u/width + v/height)).
template <class Real>
void expect_waves_of_an_impulse(Backend& backend, bool is_complex) {
  const FourierShape shape{{6, 5}, is_complex, sizeof(Real) == sizeof(double)};
  const size_t parts = is_complex ? 2 : 1, columns = shape.wave_columns();
  std::vector<Real> impulse(shape.size.pixels() * parts);
  impulse[(shape.size.width + 2) * parts] = 1;
  Buffer<Real> values(backend), waves(backend, 2 * columns * shape.size.height);
  values.assign(impulse);
  Buffer<Real>& result = is_complex ? values : waves;
  make_host_fourier(backend, shape)->transform(values.data(), result.data());
  const std::vector<Real> found = result.read();
  for (size_t at = 0; at < found.size() / 2; ++at) {
    const size_t u = at % columns, v = at / columns;
    const auto exact = std::polar(1.0, -2 * std::numbers::pi * (2 * double(u) / 6 + double(v) / 5));
    EXPECT_LT(std::abs(std::complex<double>(found[2 * at], found[2 * at + 1]) - exact), 1e-6) << at;
  }
}

FS_BACKEND_SUITE(WithoutCufft);

TEST_P(WithoutCufft, TheCpuTransformsTheDevicesMemory) {
  for (const bool is_complex : {false, true}) {
    expect_waves_of_an_impulse<float>(backend(), is_complex);
    expect_waves_of_an_impulse<double>(backend(), is_complex);
  }
}

}  // namespace
}  // namespace fieldscope
