// Makes the tables of a relation's loops for one view, on all cores.
#pragma once

#include <atomic>
#include <stop_token>

#include "core/plot/tables/table_data.h"
#include "core/plot/tables/tabled_loop.h"

namespace fieldscope {

struct TableRequest {
  std::vector<Decimal> parameters;  // One for each of the graph's.
  Enclosure<double> x, y;           // Over the picture.
  double pixel;                     // Its shorter side.
};

// One for each loop. None if a sum has a pole, a corner or a jump in view; and none if stopped.
// `progress` goes from 0 to 1.
std::vector<TableData> tabulate(const TabledRelation& relation, const TableRequest& request,
                                std::atomic<double>& progress, const std::stop_token& stop);

}  // namespace fieldscope
