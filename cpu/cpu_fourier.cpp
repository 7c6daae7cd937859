#include "cpu/cpu_fourier.h"

#include <bit>
#include <complex>
#include <unsupported/Eigen/FFT>

#include "core/analysis/pixel/spectrum.h"

namespace fieldscope {
namespace {

using Number = std::complex<double>;
using Line = std::vector<Number>;

// Eigen spends p steps a value on each prime factor p above 5. Past this many, a convolution is quicker.
constexpr int most_slow_steps = 32;
constexpr int columns_at_once = 4;  // So that a cache line of waves is fetched once.

bool has_slow_factors(int length) {
  int steps = 0;
  for (int factor = 2; length > 1; ++factor) {
    for (; length % factor == 0; length /= factor) steps += factor > 5 ? factor : 0;
  }
  return steps > most_slow_steps;
}

// One thread's transform of one length.
class LineTransform {
 public:
  explicit LineTransform(int length) : result_(length) {
    if (!has_slow_factors(length)) return;
    // Bluestein: with w(n) = exp(-i pi n^2 / length), the transform is w times the convolution of (w x) with conj(w).
    padded_.resize(std::bit_ceil(2 * size_t(length) - 1));
    result_.resize(padded_.size());
    for (i64 n = 0; n < length; ++n) {
      chirp_.push_back(std::polar(1.0, -half_turn * double(n * n % (2 * i64{length})) / length));
      padded_[n] = padded_[(padded_.size() - n) % padded_.size()] = std::conj(chirp_.back());
    }
    fft_.fwd(filter_, padded_);
  }

  void operator()(Line& line) {
    if (line.size() == 1) return;
    if (chirp_.empty()) {
      fft_.fwd(result_, line);
      return line.swap(result_);
    }
    std::fill(std::ranges::transform(line, chirp_, padded_.begin(), std::multiplies()).out, padded_.end(), 0);
    fft_.fwd(result_, padded_);
    std::ranges::transform(result_, filter_, result_.begin(), std::multiplies());
    fft_.inv(padded_, result_);
    std::ranges::transform(chirp_, padded_, line.begin(), std::multiplies());
  }

 private:
  Eigen::FFT<double> fft_;
  Line result_, chirp_, filter_, padded_;
};

template <class Real>
class CpuFourier final : public FourierPlan {
 public:
  CpuFourier(Workers& workers, FourierShape shape)
      : workers_(&workers),
        shape_(shape),
        across_(workers.count(), LineTransform(shape.size.width)),
        down_(workers.count(), LineTransform(shape.size.height)) {}

  void transform(const void* values, void* out) override {
    auto* waves = static_cast<Wave<Real>*>(out);
    if (shape_.is_complex) {
      share(shape_.size.height, 1, [&](int worker, int row) {
        complex_row(across_[worker], static_cast<const Wave<Real>*>(values), waves, row);
      });
    } else {
      share(shape_.size.height, 2,
            [&](int worker, int row) { real_rows(across_[worker], static_cast<const Real*>(values), waves, row); });
    }
    share(shape_.wave_columns(), columns_at_once,
          [&](int worker, int column) { columns(down_[worker], waves, column); });
  }

 private:
  static Number number(Wave<Real> wave) { return {wave.re, wave.im}; }
  static Wave<Real> wave(Number number) { return {Real(number.real()), Real(number.imag())}; }

  void share(int count, int step, const std::function<void(int worker, int first)>& body) {
    std::atomic<int> next = 0;
    workers_->launch([&](int worker) {
      for (int first = 0; (first = next.fetch_add(step)) < count;) body(worker, first);
    });
  }

  void complex_row(LineTransform& transform, const Wave<Real>* values, Wave<Real>* waves, size_t row) const {
    Line line(shape_.size.width);
    std::ranges::transform(std::span(values + row * line.size(), line.size()), line.begin(), number);
    transform(line);
    std::ranges::transform(line, waves + row * line.size(), wave);
  }

  // Two at once, as the parts of one complex row; their symmetry tells them apart afterwards.
  void real_rows(LineTransform& transform, const Real* values, Wave<Real>* waves, size_t row) const {
    const size_t width = shape_.size.width, kept = shape_.wave_columns();
    const bool is_pair = row + 1 < size_t(shape_.size.height);
    Line line(width);
    for (size_t x = 0; x < width; ++x) line[x] = {values[row * width + x], is_pair ? values[(row + 1) * width + x] : 0};
    transform(line);
    for (size_t x = 0; x < kept; ++x) {
      const Number twin = std::conj(line[x == 0 ? 0 : width - x]);
      waves[row * kept + x] = wave((line[x] + twin) * 0.5);
      if (is_pair) waves[(row + 1) * kept + x] = wave((line[x] - twin) * Number(0, -0.5));
    }
  }

  void columns(LineTransform& transform, Wave<Real>* waves, size_t first) const {
    const size_t height = shape_.size.height, kept = shape_.wave_columns();
    std::vector<Line> lines(std::min<size_t>(columns_at_once, kept - first), Line(height));
    for (size_t y = 0; y < height; ++y) {
      for (size_t x = 0; x < lines.size(); ++x) lines[x][y] = number(waves[y * kept + first + x]);
    }
    for (Line& line : lines) transform(line);
    for (size_t y = 0; y < height; ++y) {
      for (size_t x = 0; x < lines.size(); ++x) waves[y * kept + first + x] = wave(lines[x][y]);
    }
  }

  Workers* workers_;
  FourierShape shape_;
  std::vector<LineTransform> across_, down_;  // One for each worker.
};

}  // namespace

std::unique_ptr<FourierPlan> make_cpu_fourier(Workers& workers, FourierShape shape) {
  if (shape.is_double) return std::make_unique<CpuFourier<double>>(workers, shape);
  return std::make_unique<CpuFourier<float>>(workers, shape);
}

}  // namespace fieldscope
