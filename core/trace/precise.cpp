#include "core/trace/precise.h"

#include <optional>

#include "core/trace/precise_values.h"

namespace fieldscope {
namespace {

constexpr long precise_bits = 384, difference_bits = 160;
constexpr double further_bits = 133;
// Where curves touch closely, Newton's method gains less than a bit a step.
constexpr int most_newton_steps = 120;

// Nothing if one of them is not a real number.
std::optional<std::vector<BigFloat>> precise_reals(const Graph& graph, std::span<const NodeId> nodes,
                                                   const PrecisePoint& point) {
  constexpr int most_trips = 500;  // Each step of Newton's method takes them three times.
  std::vector<BigFloat> reals;
  for (const BigComplex& number : precise_values(graph, nodes, point, precise_bits, most_trips)) {
    if (!is_real(number) || mpfr_number_p(number.re()) == 0) return std::nullopt;
    mpfr_set(reals.emplace_back(0.0, precise_bits).get(), number.re(), MPFR_RNDN);
  }
  return reals;
}

}  // namespace

bool gap_closes(Term gap, Term first, Term second, const PlaneBox& box, double doubt) {
  const Graph& graph = *gap.graph;
  const std::array nodes{first.node(), second.node(), gap.node()};
  const double closed = std::log2(std::max(doubt, RealLimits<double>::tiny)) - further_bits;
  const double size = std::max({box[0].magnitude(), box[1].magnitude(), 1.0});
  const BigFloat nudge = BigFloat(size, precise_bits).times_power_of_two(-difference_bits);
  PrecisePoint point{BigFloat(box[0].middle(), precise_bits), BigFloat(box[1].middle(), precise_bits)};
  for (int step = 0; step < most_newton_steps; ++step) {
    const auto here = precise_reals(graph, nodes, point);
    const auto right = precise_reals(graph, nodes, {point[0] + nudge, point[1]});
    const auto above = precise_reals(graph, nodes, {point[0], point[1] + nudge});
    if (!here || !right || !above) return step == 0;
    const std::vector<BigFloat>& value = *here;
    if (value[2].log2_magnitude() < closed) return true;
    const BigFloat a = (*right)[0] - value[0], b = (*above)[0] - value[0];
    const BigFloat c = (*right)[1] - value[1], d = (*above)[1] - value[1];
    const BigFloat scale = nudge / (a * d - b * c);
    const PrecisePoint move{scale * (d * value[0] - b * value[1]), scale * (a * value[1] - c * value[0])};
    const double moved = std::max(move[0].log2_magnitude(), move[1].log2_magnitude());
    if (!(moved < std::log2(size)) || moved < nudge.log2_magnitude() - difference_bits) break;
    point = {point[0] - move[0], point[1] - move[1]};
  }
  return false;
}

}  // namespace fieldscope
