// Encloses one expression in x and y over a box, on the host.
#pragma once

#include <array>

#include "core/formula/program.h"
#include "core/formula/term.h"
#include "core/plot/pixel/truth.h"

namespace fieldscope {

using Span = Interval<double>;
using PlaneBox = std::array<Span, 2>;  // x, then y.

inline Span span_around(double middle, double radius) { return {add_down(middle, -radius), add_up(middle, radius)}; }
inline Span widened(Span span, double margin) { return {add_down(span.lo, -margin), add_up(span.hi, margin)}; }
inline bool overlap(Span a, Span b) { return a.lo <= b.hi && b.lo <= a.hi; }

// 1 or -1 if the value is defined throughout the box and surely has that sign; else 0.
inline int sure_sign(const Enclosure<double>& value) {
  return value.has(Doubt::partial) ? 0 : int(value.range.lo > 0) - int(value.range.hi < 0);
}
inline bool is_continuous(const Enclosure<double>& value) { return !value.has(Doubt::all); }
inline bool is_exact_zero(const Enclosure<double>& value) { return is_continuous(value) && value.range.is_exactly(0); }

class BoxFunction {
 public:
  // It must have no parameters. It is rewritten as a plot is, and a condition gives a Truth.
  explicit BoxFunction(Term term);

  // Its plane's u and v run across the box. A pole or a jump gives the hull of both sides, and a Doubt.
  Enclosure<double> operator()(const PlaneBox& box) const;
  Enclosure<double> operator()(Span x) const { return (*this)(PlaneBox{x, {0, 0}}); }

 private:
  ProgramTape tape_;
  std::vector<Enclosure<double>> uniforms_;
};

}  // namespace fieldscope
