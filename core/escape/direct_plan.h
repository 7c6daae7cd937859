// Sets up the orbits of a job that is iterated directly in hardware numbers.
#pragma once

#include "core/escape/device_tape.h"
#include "core/escape/escape_job.h"
#include "core/escape/slice_launcher.h"

namespace fieldscope {

template <class Real>
DirectView<Real> direct_view(const View& view, Size size, const std::optional<DecimalComplex>& julia_c) {
  const PixelAxes axes = pixel_axes(view, size);
  const auto real = [&](double entry) { return Real(ldexp(entry, axes.exponent)); };
  const auto rounded = [](const DecimalComplex& point) {
    return Complex<Real>{Real(point.re.to_double()), Real(point.im.to_double())};
  };
  return {rounded(view.center),
          {real(axes.right.x), real(axes.right.y)},
          {real(axes.up.x), real(axes.up.y)},
          rounded(julia_c.value_or(DecimalComplex())),
          julia_c.has_value()};
}

template <class Real>
DirectView<Real> direct_view(const EscapeJob& job) {
  return direct_view<Real>(job.view, job.size, job.julia_c);
}

class DirectPlan {
 public:
  explicit DirectPlan(Backend& backend);

  void start(const EscapeJob& job, const MethodChoice& choice);
  SliceLauncher launcher(const Ending& ending) const;
  SliceLauncher launcher(u64 limit) const { return launcher(job_.ending(limit)); }

 private:
  template <class Real>
  SliceLauncher general_launcher(const DeviceTape<Real>& loaded, const Ending& ending) const;

  Backend* backend_;
  EscapeJob job_;
  MethodChoice choice_{};
  u32 features_ = 0;
  int repeats_ = 1;
  DeviceTape<float> floats_;
  DeviceTape<double> doubles_;
  OrbitKernel generated_;
};

}  // namespace fieldscope
