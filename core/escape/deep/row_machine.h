// Works out what follows from a reference's rounded row, such as the map's derivatives there, on the host.
#pragma once

#include "core/escape/deep/big_machine.h"
#include "core/escape/pixel/offset_ops.h"

namespace fieldscope {

inline std::vector<Wide<double>> wide_values(const Graph& graph, std::span<const NodeId> nodes,
                                             const BigInputs& inputs) {
  std::vector<Wide<double>> values;
  for (const BigComplex& value : big_values(graph, nodes, inputs)) values.push_back(value.to_wide());
  return values;
}

class RowMachine {
 public:
  // The tape's state is a row. It must outlive the machine.
  RowMachine(const Graph& graph, const ProgramTape& tape, int row_length, const BigInputs& inputs)
      : tape_(&tape),
        row_length_(row_length),
        values_(wide_values(graph, tape.uniforms, inputs)),
        first_slot_(std::ssize(values_)) {
    std::ranges::reverse(values_);  // Then any operand is an offset from the first slot.
    values_.resize(values_.size() + tape.slot_count);
  }

  FS_INLINE void run(const Wide<double>* row) {
    Wide<double>* slots = values_.data() + first_slot_;
    for (int column = 0; column < row_length_; ++column) slots[column] = row[column];
    for (const Instruction& step : tape_->instructions) {
      slots[step.out] = execute(WideOffsets<double>(), step, [&](int number) { return slots[number]; });
    }
  }

  const Wide<double>& operator[](size_t result) const { return values_[first_slot_ + tape_->results[result]]; }

 private:
  const ProgramTape* tape_;
  int row_length_;
  std::vector<Wide<double>> values_;
  std::ptrdiff_t first_slot_;
};

}  // namespace fieldscope
