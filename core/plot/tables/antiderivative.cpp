#include "core/plot/tables/antiderivative.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace fieldscope {
namespace {

using Integrand = std::function<double(double)>;

// A bound on the integral across a pole, if the integrand grows more slowly than the distance to the power -0.9.
std::optional<double> area_at_pole(Interval<double> gap, const Integrand& integrand) {
  double area = 0;
  for (const double way : {-1.0, 1.0}) {
    const auto weight = [&](double distance) { return std::abs(integrand(gap.middle() + way * distance)) * distance; };
    const double near = weight(16 * gap.width());
    if (!(near <= weight(16 * 1024 * gap.width()) / 2)) return std::nullopt;
    area += 10 * near;
  }
  return area;
}

// Goes outward from knot `base`, bridging the poles that it can. Gives the knot at which the integral ends.
std::ptrdiff_t reach_of(TableData& table, std::ptrdiff_t base, int way, const Integrand& integrand) {
  const std::ptrdiff_t last = way > 0 ? std::ssize(table.pieces) : 0;
  const auto after = [&](std::ptrdiff_t knot) -> TablePiece& { return table.pieces[way > 0 ? knot : knot - 1]; };
  for (std::ptrdiff_t knot = base; knot != last; knot += way) {
    if (std::isfinite(after(knot).error)) continue;
    std::ptrdiff_t beyond = knot;
    while (beyond != last && std::isinf(after(beyond).error)) beyond += way;
    const double here = table.knots[knot].place, there = table.knots[beyond].place;
    const Interval<double> gap{std::min(here, there), std::max(here, there)};
    if (const auto area = beyond == knot ? std::nullopt : area_at_pole(gap, integrand)) {
      for (std::ptrdiff_t at = knot; at != beyond; at += way) after(at) = {.error = *area / gap.width()};
      continue;
    }
    const double leap = beyond == knot ? 0 : std::copysign(infinity<double>(), way * integrand(here));
    (way > 0 ? table.ends.domain.hi : table.ends.domain.lo) = there;
    (way > 0 ? table.ends.high_leap : table.ends.low_leap) = leap;
    return knot;
  }
  return last;
}

// Outward from the base, so that a huge value far away does not swamp those near it.
void accumulate_pieces(TableData& table, std::ptrdiff_t from, std::ptrdiff_t to, double error) {
  const int way = to > from ? 1 : -1;
  double value = 0;
  for (std::ptrdiff_t knot = from; knot != to; knot += way) {
    TablePiece& piece = table.pieces[way > 0 ? knot : knot - 1];
    const double half = std::abs(table.knots[knot + way].place - table.knots[knot].place) / 2;
    for (int power = TablePiece::terms - 1; power > 0; --power)
      piece.coefficients[power] = piece.coefficients[power - 1] * half / power;
    piece.coefficients[0] = 0;
    piece.coefficients[0] = value - piece.at(-way);
    value = piece.at(way);
    piece.error = error += 2.001 * half * piece.error + rounding_error(sum_of_sizes(piece.coefficients), 16);
  }
}

}  // namespace

void integrate_table(TableData& table, double base, double doubt, const Integrand& integrand) {
  const auto zero = std::ranges::find(table.knots, base, &TableKnot::place) - table.knots.begin();
  const std::ptrdiff_t first = reach_of(table, zero, -1, integrand), last = reach_of(table, zero, 1, integrand);
  double largest = 0;
  for (std::ptrdiff_t at = std::max(zero - 1, first); at < std::min(zero + 1, last); ++at)
    largest = std::max(largest, sum_of_sizes(table.pieces[at].coefficients) + table.pieces[at].error);
  for (const std::ptrdiff_t end : {first, last}) accumulate_pieces(table, zero, end, doubt * largest);
  table.pieces = {table.pieces.begin() + first, table.pieces.begin() + last};
  table.knots = {table.knots.begin() + first, table.knots.begin() + last + 1};
}

}  // namespace fieldscope
