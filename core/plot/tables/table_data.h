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
  TableEnds ends{whole_line<double>(), 0, 0};

  // Adds a series as pieces, each of which loses at most about `tolerance` by being shorter. Their last
  // coefficients are 0.
  void append(const Series& series, Interval<double> span, double tolerance);
  // Once a last knot has been added: gives the knots their values, and fills in the rest.
  void finish();
};

double sum_of_sizes(std::span<const double> coefficients);

}  // namespace fieldscope
