// Sets up the orbits of a job that is iterated directly in hardware numbers.
#pragma once

#include "core/escape/escape_job.h"
#include "core/escape/slice_launcher.h"
#include "core/render/buffer.h"

namespace fieldscope {

template <class Real>
DirectView<Real> direct_view(const EscapeJob& job) {
  const PixelAxes axes = pixel_axes(job.view, job.size);
  const auto real = [&](double entry) { return Real(ldexp(entry, axes.exponent)); };
  const auto rounded = [](const DecimalComplex& point) {
    return Complex<Real>{Real(point.re.to_double()), Real(point.im.to_double())};
  };
  return {rounded(job.view.center),
          {real(axes.right.x), real(axes.right.y)},
          {real(axes.up.x), real(axes.up.y)},
          rounded(job.julia_c.value_or(DecimalComplex())),
          job.julia_c.has_value()};
}

class DirectPlan {
 public:
  explicit DirectPlan(Backend& backend);

  void start(const EscapeJob& job, const MethodChoice& choice);
  SliceLauncher launcher(u64 limit) const;

 private:
  template <class Real>
  struct Uniforms {
    std::vector<Complex<Real>> values;
    Buffer<Complex<Real>> on_device;

    void load(std::span<const Complex<double>> exact);
  };

  template <class Real>
  SliceLauncher general_launcher(const Uniforms<Real>& uniforms, const Ending& ending) const;

  Backend* backend_;
  EscapeJob job_;
  MethodChoice choice_{};
  u32 features_ = 0;
  int repeats_ = 1;
  Buffer<Instruction> instructions_;
  Uniforms<float> floats_;
  Uniforms<double> doubles_;
  OrbitKernel generated_;
};

}  // namespace fieldscope
