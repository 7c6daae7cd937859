// A plot's formula in the form that its kernels run: as it is, or with tables in place of its sums and integrals.
#pragma once

#include "core/base/background.h"
#include "core/formula/formula.h"
#include "core/plot/loaded_tape.h"
#include "core/plot/plot_frame.h"
#include "core/plot/tables/tabulate.h"

namespace fieldscope {

class PlotRelation {
 public:
  explicit PlotRelation(Backend& backend) : tape_(backend) {}

  // `formula` is null if it is the same as before, and `parameters` has a value for each of its own. Throws BadInput,
  // having changed nothing, if a sum is too long.
  void start(const Formula* formula, std::span<const Decimal> parameters, const PlotFrame& frame, Size size);
  // False until the tables are made. Never blocks.
  bool is_ready();
  double progress() const { return *progress_; }
  // Returns whether there was anything to stop; it must then be started again.
  bool cancel();

  // Only once it is ready.
  LoadedTape& tape() { return tape_; }
  const PlotTape& plan() const { return tape_.tape(); }

 private:
  struct Forms {
    Graph graph;
    NodeId root;
    PlotTape plain, with_tables;
    std::optional<TabledRelation> tabled;
  };

  static std::shared_ptr<const Forms> forms_of(const Formula& formula);
  void use(const PlotTape& tape, std::vector<Enclosure<double>> uniforms);

  LoadedTape tape_;
  std::shared_ptr<const Forms> forms_;
  const PlotTape* loaded_ = nullptr;
  std::vector<Decimal> parameters_;
  std::vector<Enclosure<double>> plain_uniforms_, tabled_uniforms_;
  std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>();
  Background<std::vector<TableData>> tables_;
};

}  // namespace fieldscope
