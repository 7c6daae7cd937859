// Runs a layer's colouring formulas over the images of a field, and keeps the places of those that are finished.
#pragma once

#include <array>

#include "core/escape/colour_program.h"
#include "core/escape/device_tape.h"
#include "core/escape/escape_job.h"
#include "core/escape/pixel/formula_places.h"
#include "core/escape/pixel/slice.h"

namespace fieldscope {

// One of a field's images, and where in the plane it lies.
struct FieldImage {
  enum Role { samples, rough, earlier };

  Role role;
  int sample, sample_count;  // Which of a pixel's it holds, and how many there are to be.
  SampleImage image;
  const View* view;
  Size size;
  SampleGrid grid;
  float spacing;
  u64 version;  // Differs whenever the samples do; 0 while they are still being written.
};

// For Backend::compile.
std::string places_source(const ColourProgram& program, bool floats);

class FormulaColours {
 public:
  explicit FormulaColours(Backend& backend);

  void use(std::shared_ptr<const ColourProgram> program);
  void forget() { versions_ = {}; }
  bool is_in_use() const { return program_ && (program_->outside || program_->inside); }

  // Before a picture is painted. `height` is the whole picture's.
  void prepare(const EscapeJob& job, u64 limit, float height, const Shading& shading);
  // Those of a pixel's further samples follow each other.
  const float* places_of(const FieldImage& image);

 private:
  template <class Real>
  struct Tapes {
    DeviceTape<Real> outside, inside;
  };

  template <class Real>
  void load(Tapes<Real>& tapes);
  template <class Real>
  void evaluate(const Tapes<Real>& tapes, const FieldImage& image, float* places);

  Backend* backend_;
  std::shared_ptr<const ColourProgram> program_;
  std::optional<bool> is_loaded_in_floats_;
  Tapes<float> floats_;
  Tapes<double> doubles_;
  std::string source_;
  Kernel generated_;

  const EscapeJob* job_ = nullptr;
  u64 limit_ = 0;
  float height_ = 1;
  Shading shading_{};
  std::array<Buffer<float>, 3> places_;         // By role.
  std::array<std::vector<u64>, 3> versions_{};  // Of the images that those hold.
};

}  // namespace fieldscope
