// What a back end runs to transform and profile layers.
#pragma once

#include <memory>
#include <variant>

#include "core/analysis/pixel/paint_spectrum.h"
#include "core/analysis/pixel/spectrum.h"
#include "core/scene/view.h"

namespace fieldscope {

struct FourierShape {
  Size size;
  bool is_complex = false, is_double = false;

  // Real values have symmetric waves, so only half are kept.
  int wave_columns() const { return is_complex ? size.width : size.width / 2 + 1; }
  bool operator==(const FourierShape&) const = default;
};

class FourierPlan {
 public:
  virtual ~FourierPlan() = default;

  // Forward and not normalised. Complex values may be transformed in place; real ones are left as they are.
  virtual void transform(const void* values, void* waves) = 0;
};

// Each is called for every (x, y) of its width() and height().
using AnalysisPass = std::variant<GatherValues<float>, GatherValues<double>, PaintSpectrum, SampleLine>;
using TallyPass = std::variant<SurveyValues, CentreMagnitudes<float>, CentreMagnitudes<double>>;

class AnalysisKernels {
 public:
  virtual ~AnalysisKernels() = default;

  // Slow. Throws MissingCapability if the library is lacking.
  virtual std::unique_ptr<FourierPlan> make_plan(FourierShape shape) = 0;

  virtual void run(const AnalysisPass& pass) = 0;
  // Adds to *total, which is in back-end memory.
  virtual void run(const TallyPass& pass, Tally* total) = 0;
};

}  // namespace fieldscope
