#include "core/escape/julia_close_up.h"

#include <algorithm>
#include <cmath>

#include "core/escape/deep/big_machine.h"
#include "core/escape/iterated_map.h"

namespace fieldscope {

std::optional<View> julia_close_up(const IteratedMap& map, const Scene& scene, Size size, const DecimalComplex& c) {
  if (!map.perturbed) return std::nullopt;
  const PerturbedMap& form = *map.perturbed;
  const std::vector<Decimal> parameters = map.parameter_values(scene.parameters);
  const BigComplex start =
      big_values(form.graph, {&form.start, 1}, {parameters, BigComplex(c, precision_bits(scene.view, size))})[0];
  if (!(length(narrow(start.to_wide())) < FractalLayer::max_bailout)) return std::nullopt;

  // Near the start, a step takes an offset h to a h^degree. Two offsets give both numbers.
  constexpr long bits = 512, near = -16, nearer = -24;
  const BigComplex precise_c(c, bits);
  BigMachine machine(form.graph, form.orbit, {parameters, precise_c});
  std::ranges::copy(form.first_state({parameters, precise_c}, start), machine.state().begin());
  const auto image_at = [&](double offset) {
    BigComplex& z = machine.z() = start;
    mpfr_add_d(z.re(), z.re(), offset, MPFR_RNDN);
    machine.run();
    return machine.result(0);
  };
  const BigComplex middle = image_at(0);
  const auto log2_move = [&](int log2_offset) {
    BigComplex move = image_at(std::ldexp(1.0, log2_offset));
    mpc_sub(move.get(), move.get(), middle.get(), MPC_RNDNN);
    return double(log2_length(move.to_wide()));
  };
  const double moved = log2_move(near);
  const double degree = std::round((moved - log2_move(nearer)) / (near - nearer));
  if (!(degree >= 1 && degree * -nearer < bits)) return std::nullopt;

  constexpr double log2_margin = 1;
  const double log2_view = log2_of(scene.view.span);
  const double log2_span = (log2_view - (moved - degree * near)) / degree + log2_margin;
  const BigFloat span = two_to_the(std::clamp(log2_span, log2_view - 16, std::max(log2_view, 4.0)));
  return View{.center = start.to_decimal(), .span = span.to_decimal(3)};
}

}  // namespace fieldscope
