// The arrays of a FunctionTable, and how series become them.
#pragma once

#include <vector>

#include "core/plot/pixel/function_table.h"
#include "core/plot/tables/series.h"

namespace fieldscope {

struct TableData {
  std::vector<TableKnot> knots;
  std::vector<TablePiece> pieces;
  std::vector<double> strays;

  // Adds a series as pieces, each of which loses at most about `tolerance` by being shorter.
  void append(const Series& series, Interval<double> span, double tolerance);
  // The function that is 0 at knot `base`, and whose derivative the pieces were. Their last coefficients must be 0.
  void integrate(size_t base, double end);
  // Gives the knots their values, the last of which is at `end`, and fills in the rest.
  void finish(double end);
};

}  // namespace fieldscope
