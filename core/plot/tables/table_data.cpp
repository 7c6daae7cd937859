#include "core/plot/tables/table_data.h"

#include <cmath>

namespace fieldscope {
namespace {

// Leaves room for an integral's extra power.
constexpr int kept_terms = TablePiece::terms - 1;
constexpr int most_halvings = 6;

using Halving = std::array<std::array<double, Series::most_terms>, Series::most_terms>;

// Row n has the coefficients of ((1 + u) / 2)^n, which doubles hold exactly.
constexpr Halving upper_half = [] {
  Halving rows{{{1}}};
  for (size_t row = 1; row < rows.size(); ++row) {
    for (size_t at = 0; at <= row; ++at)
      rows.at(row).at(at) = (rows.at(row - 1).at(at) + (at > 0 ? rows.at(row - 1).at(at - 1) : 0)) / 2;
  }
  return rows;
}();

// The middle is rounded, so the halves are not quite those of u; the error covers the difference.
std::array<Series, 2> halves_of(const Series& whole, Interval<double> span) {
  std::array<std::array<double, Series::most_terms>, 2> by_parity{};
  double slope = 0;
  for (int power = 0; power < whole.terms; ++power) {
    const double coefficient = whole.coefficients[power];
    for (int at = 0; at < Series::most_terms; ++at) by_parity[power % 2][at] += coefficient * upper_half[power][at];
    slope += power * std::abs(coefficient);
  }
  const double error = whole.error + rounding_error(sum_of_sizes(whole.coefficients), whole.terms) +
                       slope * rounding_error(span.magnitude(), 2) / span.width();
  std::array<Series, 2> halves{Series{.terms = whole.terms, .error = error}, {.terms = whole.terms, .error = error}};
  for (int at = 0; at < whole.terms; ++at) {
    halves[0].coefficients[at] = (by_parity[0][at] - by_parity[1][at]) * (at % 2 == 0 ? 1 : -1);
    halves[1].coefficients[at] = by_parity[0][at] + by_parity[1][at];
  }
  return halves;
}

void append_halved(TableData& table, const Series& series, Interval<double> span, double tolerance, int halvings) {
  const double dropped = sum_of_sizes(std::span(series.coefficients).subspan(kept_terms));
  const double middle = span.middle();
  if (dropped > tolerance && halvings < most_halvings && span.width() > rounding_error(span.magnitude(), 64)) {
    const auto [lower, upper] = halves_of(series, span);
    append_halved(table, lower, {span.lo, middle}, tolerance, halvings + 1);
    return append_halved(table, upper, {middle, span.hi}, tolerance, halvings + 1);
  }
  table.knots.push_back({span.lo, 0});
  TablePiece& piece = table.pieces.emplace_back();
  std::copy_n(series.coefficients.begin(), kept_terms, piece.coefficients);
  piece.error = series.error + dropped;
}

}  // namespace

double sum_of_sizes(std::span<const double> coefficients) {
  double total = 0;
  for (const double coefficient : coefficients) total += std::abs(coefficient);
  return total;
}

void TableData::append(const Series& series, Interval<double> span, double tolerance) {
  Series whole = series;
  whole.pad();
  append_halved(*this, whole, span, tolerance, 0);
}

void TableData::finish() {
  knots.back().value = pieces.back().at(1);
  for (size_t at = 0; at < pieces.size(); ++at) {
    TablePiece& piece = pieces[at];
    knots[at].value = piece.at(-1);
    piece.error += rounding_error(sum_of_sizes(piece.coefficients), 64);
    piece.bend = 0;
    for (int power = 2; power < TablePiece::terms; ++power)
      piece.bend += 1.001 * power * (power - 1) * std::abs(piece.coefficients[power]);
  }
  for (size_t at = 0; at < pieces.size(); ++at)
    strays.push_back(pieces[at].error + pieces[at].bend / 2 + std::abs(pieces[at].at(1) - knots[at + 1].value));
  size_t below = 0;
  for (size_t level = 1; pieces.size() >> level > 0; below += pieces.size() >> (level++ - 1)) {
    for (size_t run = 0; run < pieces.size() >> level; ++run) {
      const TableKnot from = knots[run << level], middle = knots[(2 * run + 1) << (level - 1)];
      const TableKnot to = knots[(run + 1) << level];
      ChordBounds bounds(from, to);
      bounds.add(from, middle, strays[below + 2 * run]);
      bounds.add(middle, to, strays[below + 2 * run + 1]);
      strays.push_back(bounds.offsets.magnitude());
    }
  }
}

}  // namespace fieldscope
