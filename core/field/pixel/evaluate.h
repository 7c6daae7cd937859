// Computes a field in resumable slices. Teams of lanes take batches of samples and run the tape on them in step; a
// team whose time is up parks its place, even in the middle of a tape.
#pragma once

#include "core/field/pixel/cell.h"
#include "core/field/pixel/range_watch.h"
#include "core/formula/pixel/complex_ops.h"
#include "core/formula/pixel/real_ops.h"
#include "core/image/pixel/sampler.h"
#include "core/render/pixel/sample_pattern.h"

namespace fieldscope {

// Takes pixels right of and above the picture's centre to the plane.
template <class Real>
struct FieldFrame {
  Real x, y, xu, xv, yu, yv;
};

// Samples are numbered through the survey and then through the pixels.
struct FieldCounts {
  u32 taken, done, surveyed;
  u32 left_float_range;  // See RangeWatch.
};

struct FieldReport {
  FieldCounts counts;
  Cell survey[survey_size];
};

struct ParkedTeam {
  u32 sample, batch_end;
  int step;
};

struct FieldJob {
  static constexpr int block_threads = 128, blocks_per_multiprocessor = 0;
  static constexpr u32 gpu_lanes = 32, cpu_lanes = 128;  // Of a team.

  FieldFrame<double> double_frame;
  FieldFrame<float> float_frame;
  int width, height;

  const Instruction* tape;  // The last instruction gives the result.
  int tape_length, slot_count;
  const void* uniforms;  // Value[].
  bool keeps_polar;      // Otherwise cells hold the real part, where there is no other.
  ImageSampler image;
  RangeWatch watch;

  FieldReport* report;
  Cell* cells;
  ParkedTeam* parked;
  void* slots;  // Value[team][slot][lane].
  u32 teams;
  u32 batch_size;  // A power of two, so that no batch spans the end of the survey.
  u32 budget_ns;

  FS_INLINE u32 sample_count() const { return survey_size + u32(width) * u32(height); }
  FS_INLINE const FieldFrame<double>& frame(double) const { return double_frame; }
  FS_INLINE const FieldFrame<float>& frame(float) const { return float_frame; }
};

// Without generated Code, the tape is interpreted.
template <class Arithmetic, class Code = void>
struct FieldLaunch : FieldJob {};

// The rare functions that the interpreter can call would otherwise take registers from every formula.
template <class Arithmetic>
struct FieldLaunch<Arithmetic, void> : FieldJob {
  static constexpr int value_bytes = sizeof(typename Arithmetic::Value);
  static constexpr int blocks_per_multiprocessor = value_bytes == 4 ? 5 : value_bytes == 8 ? 4 : 3;
};

template <class Real>
FS_INLINE Complex<Real> sample_point(const FieldJob& job, u32 sample) {
  const u32 pixel = sample - survey_size, row = pixel / u32(job.width);
  float x = float(pixel - row * u32(job.width)) + 0.5F, y = float(row) + 0.5F;
  if (sample < survey_size) {
    // Scattered within their squares, or a periodic field could show them all the same value.
    const u32 survey_row = sample / survey_side;
    const SampleOffset offset = sample_offset(int(sample + 7 * survey_row));
    x = (float(sample % survey_side) + 0.5F + offset.x) * (float(job.width) / survey_side);
    y = (float(survey_row) + 0.5F + offset.y) * (float(job.height) / survey_side);
  }
  const FieldFrame<Real>& frame = job.frame(Real());
  const Real u = x - float(job.width) / 2, v = float(job.height) / 2 - y;
  return {fma(frame.xu, u, fma(frame.xv, v, frame.x)), fma(frame.yu, u, fma(frame.yv, v, frame.y))};
}

FS_INLINE Cell real_cell(double value) { return {bit_cast<u64>(value == value ? value : not_a_number<double>())}; }

// A field's arithmetics have the scene's image, and put a point's variables into the first slots.
template <class Real>
struct RealField : RealArithmetic<Real> {
  using Value = Real;
  static constexpr int inputs = 2;

  const ImageSampler& image;
  RangeWatch watch{};

  template <Op op>
  FS_INLINE Value rule(Is<op> which, Value a, Value b, Value c, Instruction step) const {
    const Value value = RealArithmetic<Real>::rule(which, a, b, c, step);
    watch.check<op>(value);
    return value;
  }
  FS_RULE(image) { return Real(sample_image(image, a, b).re); }
  FS_INLINE static Value input(int slot, Complex<Real> point) { return slot == 0 ? point.re : point.im; }

  FS_INLINE static Cell to_cell(Value value, bool /*keeps_polar*/) { return real_cell(value); }
};

template <class Real>
struct ComplexField : ComplexArithmetic<Real> {
  using Value = Complex<Real>;
  static constexpr int inputs = 3;

  const ImageSampler& image;
  RangeWatch watch{};

  template <Op op>
  FS_INLINE Value rule(Is<op> which, Value a, Value b, Value c, Instruction step) const {
    const Value value = ComplexArithmetic<Real>::rule(which, a, b, c, step);
    watch.check<op>(value);
    return value;
  }
  FS_RULE(image) {
    return complex_cast<Real>(sample_image(image, a.im == 0 && b.im == 0 ? a.re : not_a_number<Real>(), b.re));
  }
  FS_INLINE static Value input(int slot, Complex<Real> point) {
    return slot == 2 ? point : Value{slot == 0 ? point.re : point.im, 0};
  }

  FS_INLINE static Cell to_cell(Value value, bool keeps_polar) {
    if (!keeps_polar) return real_cell(value.im == 0 ? value.re : not_a_number<Real>());
    constexpr float beyond = 2000;  // More octaves than any number has.
    const Real larger = larger_part(value);
    PolarValue polar{larger == 0 ? -beyond : beyond, 0};
    if (larger > 0 && larger < infinity<Real>()) {
      const Complex<float> unit{float(value.re / larger), float(value.im / larger)};
      int exponent = 0;
      const auto mantissa = float(frexp(larger, &exponent));
      polar = {float(exponent) + log2f(mantissa * mantissa * squared_length(unit)) / 2,
               argument(unit) * float(0.5 / half_turn)};
    }
    const bool is_undefined = (isnan(value.re) || isnan(value.im)) && fabs(value.re) != infinity<Real>() &&
                              fabs(value.im) != infinity<Real>();
    return {bit_cast<u64>(is_undefined ? PolarValue{not_a_number<float>(), 0} : polar)};
  }
};

FS_INLINE void store_cell(const FieldJob& job, u32 sample, Cell cell) {
  if (sample < job.sample_count())
    (sample < survey_size ? job.report->survey[sample] : job.cells[sample - survey_size]) = cell;
}

// A Team has: `lanes`; add(counter, amount), atomic and once for the team, giving the old value; begin(sample);
// run(step), which does a few steps and gives the next; store(sample); and is_out_of_time(), the same in every lane.
template <class Team>
FS_INLINE ParkedTeam work_on_field(const FieldJob& job, ParkedTeam place, Team& team) {
  FieldCounts& counts = job.report->counts;
  const u32 total = job.sample_count();
  u32 done = 0, surveyed = 0;
  // A team that has found no more work stays past the end, so that it cannot wind the counter round.
  for (bool in_time = true; in_time && place.sample < total;) {
    if (place.sample >= place.batch_end) {
      place.sample = team.add(counts.taken, job.batch_size);
      place.batch_end = place.sample + job.batch_size;
      if (place.sample >= total) break;
    }
    team.begin(place.sample);
    do {
      place.step = team.run(place.step);
      in_time = !team.is_out_of_time();
    } while (in_time && place.step < job.tape_length);
    if (place.step < job.tape_length) break;
    team.store(place.sample);
    done += lesser(Team::lanes, total - place.sample);
    surveyed += place.sample < survey_size ? Team::lanes : 0;
    place = {place.sample + Team::lanes, place.batch_end, 0};
  }
  if (done > 0) team.add(counts.done, done);
  if (surveyed > 0) team.add(counts.surveyed, surveyed);
  return place;
}

}  // namespace fieldscope
