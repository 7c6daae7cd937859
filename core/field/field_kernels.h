// What a back end runs to compute and colour a field.
#pragma once

#include <cstddef>
#include <memory>

#include "core/field/pixel/evaluate.h"
#include "core/field/pixel/paint.h"

namespace fieldscope {

struct Tape;

struct FieldNumbers {
  bool is_complex = false, is_double = true;

  bool operator==(const FieldNumbers&) const = default;
};

// Calls body(Arithmetic()) with the arithmetic for these numbers.
template <class Body>
auto with_arithmetic(FieldNumbers numbers, const Body& body) {
  if (numbers.is_complex)
    return numbers.is_double ? body(ComplexArithmetic<double>()) : body(ComplexArithmetic<float>());
  return numbers.is_double ? body(RealArithmetic<double>()) : body(RealArithmetic<float>());
}

// Runs one tape.
class FieldEvaluator {
 public:
  struct Teams {
    u32 count, lanes;
    size_t slot_bytes;  // For one team.
  };

  virtual ~FieldEvaluator() = default;

  // Chooses the fastest code that is ready, for all launches until the next call. Gives how many teams run at once.
  virtual Teams begin_job() = 0;
  virtual bool has_faster_code() const { return false; }
  virtual void launch(const FieldJob& job) = 0;
};

class FieldKernels {
 public:
  virtual ~FieldKernels() = default;

  virtual std::unique_ptr<FieldEvaluator> make_evaluator(const Tape& tape, FieldNumbers numbers) = 0;
  virtual void paint(const PaintField& paint) = 0;
};

}  // namespace fieldscope
