// What a back end provides for iterated maps.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "core/escape/pixel/paint.h"
#include "core/escape/pixel/perturbed_quadratic.h"
#include "core/escape/pixel/perturbed_typed.h"
#include "core/escape/pixel/quadratic_orbits.h"
#include "core/escape/pixel/slice.h"
#include "core/escape/pixel/typed_orbits.h"

namespace fieldscope {

using AnyOrbits =
    std::variant<QuadraticOrbits<float>, QuadraticOrbits<FloatPair>, QuadraticOrbits<double>, TypedOrbits<float>,
                 TypedOrbits<double>, TypedOrbits<float, QuadraticMap>, TypedOrbits<double, QuadraticMap>,
                 PerturbedQuadratic<float>, PerturbedQuadratic<double>, PerturbedQuadratic<float, true>,
                 PerturbedQuadratic<double, true>, PerturbedTyped<float>, PerturbedTyped<double>>;

// A back end's handle on a formula that it is compiling. Dropping it cancels that.
using CompiledOrbits = std::shared_ptr<const void>;

class EscapeKernels {
 public:
  virtual ~EscapeKernels() = default;

  // The most orbits that a slice can leave unfinished.
  virtual size_t most_parked() const = 0;

  // `definition` declares a type `Orbits` with the layout of an interpreted one. Null if the back end only interprets.
  virtual CompiledOrbits compile(const std::string& /*definition*/) { return nullptr; }

  // Runs `compiled` in place of the interpreter once it is ready; both give the same bits.
  virtual void run(const Slice& slice, const AnyOrbits& orbits, const CompiledOrbits& compiled) = 0;

  virtual void paint(const PaintEscape& paint) = 0;
  virtual void fill(const FillFromPreview& fill) = 0;
};

}  // namespace fieldscope
