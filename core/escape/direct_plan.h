// Sets up the orbits of a job that is iterated directly in hardware numbers.
#pragma once

#include "core/escape/escape_job.h"
#include "core/escape/kernels.h"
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
  AnyOrbits orbits(u32 limit) const;
  const CompiledOrbits& compiled() const { return compiled_; }

 private:
  template <class Real>
  AnyOrbits typed_orbits(const Buffer<Real>& numbers, const Ending& ending) const;

  Backend* backend_;
  EscapeJob job_;
  MethodChoice choice_{};
  Buffer<LeafInstruction> step_, start_;
  Buffer<float> float_numbers_;
  Buffer<double> double_numbers_;
  CompiledOrbits compiled_;
};

}  // namespace fieldscope
