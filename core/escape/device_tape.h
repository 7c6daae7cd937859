// A tape and the values of its uniforms, where kernels can read them.
#pragma once

#include <algorithm>

#include "core/formula/program.h"
#include "core/math/complex.h"
#include "core/render/buffer.h"

namespace fieldscope {

template <class Real>
class DeviceTape {
 public:
  explicit DeviceTape(Backend& backend) : instructions_(backend), uniforms_(backend) {}

  void load(const ProgramTape& tape, std::span<const Complex<double>> uniforms) {
    std::vector<Complex<Real>> values(uniforms.size());
    std::ranges::transform(uniforms, values.begin(), complex_cast<Real, double>);
    instructions_.assign(tape.instructions);
    uniforms_.assign(values);
    view_ = tape.view<Complex<Real>>(instructions_.data(), uniforms_.data(), values);
  }

  const TapeView<Complex<Real>>& view() const { return view_; }

 private:
  Buffer<Instruction> instructions_;
  Buffer<Complex<Real>> uniforms_;
  TapeView<Complex<Real>> view_{};
};

}  // namespace fieldscope
