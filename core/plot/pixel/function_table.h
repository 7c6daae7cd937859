// A function of one variable as short polynomials with proved errors, which encloses it far sooner than its loop would.
#pragma once

#include "core/plot/pixel/enclosure.h"

namespace fieldscope {

struct TablePiece {
  static constexpr int terms = 8;

  double coefficients[terms];  // In u, which goes from -1 to 1 across the piece.
  double error;                // Of the polynomial, and of computing it.
  double bend;                 // A bound on its second derivative in u.

  FS_INLINE double at(double u) const {
    double value = 0;
    FS_UNROLL
    for (int power = terms; power-- > 0;) value = value * u + coefficients[power];
    return value;
  }
};

struct TableKnot {
  double place, value;
};

// An integral may end a little past the outermost knots, at the edge of its integrand's domain or at a pole.
struct TableEnds {
  Interval<double> domain;
  double low_leap, high_leap;  // How far it goes in each of those gaps; infinite at a pole.
};

// Piece k lies between knots k and k + 1. A run of level n is 2^n pieces that start at a multiple of that.
struct FunctionTable {
  const TableKnot* knots;
  const TablePiece* pieces;
  const double* strays;  // For each whole run, level after level: how far the function may be from its knots' chord.
  int count;
  TableEnds ends;

  // The last piece that starts at or before `place`.
  FS_INLINE int piece_at(double place) const {
    int low = 0;
    for (int high = count; high - low > 1;) {
      const int middle = (low + high) / 2;
      (knots[middle].place <= place ? low : high) = middle;
    }
    return low;
  }

  FS_INLINE double width(int piece) const { return knots[piece + 1].place - knots[piece].place; }
  FS_INLINE TableKnot point(int piece, double place) const {
    return {place, pieces[piece].at(2 * (place - knots[piece].place) / width(piece) - 1)};
  }
};

// Gathers the stretches that make up a span, each of which keeps near a chord of its own.
class ChordBounds {
 public:
  FS_INLINE ChordBounds(TableKnot first, TableKnot last)
      : first_(first), slope_(last.place > first.place ? (last.value - first.value) / (last.place - first.place) : 0) {}

  FS_INLINE void add(TableKnot from, TableKnot to, double stray) {
    const double before = above(from), after = above(to);
    stray += rounding_error(fabs(from.value) + fabs(to.value) + fabs(first_.value) + fabs(before) + fabs(after), 8);
    range = hull(range, {lesser(from.value, to.value) - stray, greater(from.value, to.value) + stray});
    offsets = hull(offsets, {lesser(before, after) - stray, greater(before, after) + stray});
  }

  FS_INLINE void add_part(const FunctionTable& table, int piece, TableKnot from, TableKnot to) {
    const double share = (to.place - from.place) / table.width(piece);
    add(from, to, table.pieces[piece].error + table.pieces[piece].bend * share * share / 2);
  }

  Interval<double> range{infinity<double>(), -infinity<double>()}, offsets{0, 0};  // The latter from the whole chord.

 private:
  FS_INLINE double above(TableKnot point) const {
    return point.value - first_.value - slope_ * (point.place - first_.place);
  }

  TableKnot first_;
  double slope_;
};

template <class Real>
FS_INLINE Interval<Real> outward(Interval<double> a) {
  return {padded(Real(a.lo), 0).lo, padded(Real(a.hi), 0).hi};
}

// In doubles even for a pass in floats. That is a few dozen operations, in place of thousands.
template <class Real>
FS_OUTLINE Enclosure<Real> looked_up(const FunctionTable& table, Enclosure<Real> a) {
  const Interval<double> domain = table.ends.domain, known{table.knots[0].place, table.knots[table.count].place};
  if (a.range.hi < domain.lo || a.range.lo > domain.hi) return exactly<Real>(0, Doubt::all);
  const bool passes_low = a.range.lo<known.lo, passes_high = a.range.hi> known.hi;
  if ((passes_low && isinf(domain.lo)) || (passes_high && isinf(domain.hi)))
    return flat(whole_line<Real>(), a.flags | Doubt::partial);
  const double lo = clamped<double>(a.range.lo, known.lo, known.hi),
               hi = clamped<double>(a.range.hi, known.lo, known.hi);
  const int first = table.piece_at(lo), last = hi <= table.knots[first + 1].place ? first : table.piece_at(hi);
  const TableKnot from = table.point(first, lo), to = table.point(last, hi);
  ChordBounds bounds(from, to);
  bounds.add_part(table, first, from, first == last ? to : table.point(first, table.knots[first + 1].place));
  if (first != last) bounds.add_part(table, last, table.knots[last], to);
  const double* strays = table.strays;
  for (int left = first + 1, right = last, level = 0; left < right; left /= 2, right /= 2, ++level) {
    const auto add_run = [&](int run) {
      bounds.add(table.knots[run << level], table.knots[(run + 1) << level], strays[run]);
    };
    if (left % 2 != 0) add_run(left++);
    if (right % 2 != 0) add_run(--right);
    strays += table.count >> level;
  }
  if (passes_low || passes_high) {
    const double low = passes_low ? table.ends.low_leap : 0, high = passes_high ? table.ends.high_leap : 0;
    const Interval<double> leaps{lesser(lesser(low, high), 0.0), greater(greater(low, high), 0.0)};
    return flat(outward<Real>(bounds.range + leaps), a.flags | Doubt::partial);
  }
  const auto end = [](TableKnot point) { return outward<Real>({point.value, point.value}); };
  return along_chord(a, end(from), end(to), outward<Real>(bounds.range),
                     outward<Real>({-8 * bounds.offsets.hi, -8 * bounds.offsets.lo}));
}

}  // namespace fieldscope
