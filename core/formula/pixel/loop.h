// Runs sums, products and integrals in any arithmetic.
//
// On a tape a loop is its own instruction, which sets up some slots from its bounds; then its body; then a `repeat`,
// which takes the body's value and says whether to go back. A loop that has ended ignores further trips, so lanes that
// must keep in step can all go on until the last has ended.
#pragma once

#include "core/formula/pixel/instruction.h"
#include "core/formula/pixel/quadrature.h"
#include "core/math/complex.h"

namespace fieldscope {

// Counted from the `out` of both instructions.
struct LoopSlot {
  enum : int { total, index, trips_left, from, to, panel, stage, quadrature };

  FS_INLINE static constexpr int count(Op op) {
    return op == Op::integral ? quadrature + Quadrature<float>::members : trips_left + 1;
  }
};

// What loops must know of a kind of value. These are for real and complex numbers; plots have their own.
template <class Value>
struct LoopNumbers;

template <class Value, class Number>
struct PointLoopNumbers {
  using Real = Number;
  using Point = Value;

  FS_INLINE static Point point(Value a) { return a; }
  FS_INLINE static Value at(Point t) { return t; }
  FS_INLINE static bool is_spread(Value /*a*/) { return false; }
  FS_INLINE static Value over(Value a) { return a; }
  FS_INLINE static Value edge(Value bound, Value /*integrand*/) { return bound; }
  FS_INLINE static Value with_doubts(Value a, Value /*doubted*/) { return a; }
  FS_INLINE static Value with_error(Value a, Real /*error*/) { return a; }
  FS_INLINE static Real noise(Value /*a*/) { return 0; }
  // For a result that does not exist, and for one that could not be found.
  FS_INLINE static Value undefined(Value /*so_far*/) { return unknown(); }
  FS_INLINE static Value unknown() { return LoopNumbers<Value>::of(not_a_number<Real>()) * not_a_number<Real>(); }
  FS_INLINE static bool is_undefined(Value a) { return isnan(LoopNumbers<Value>::probe(a)); }
};

template <class Real>
struct LoopNumbers : PointLoopNumbers<Real, Real> {
  FS_INLINE static Real of(Real a) { return a; }
  FS_INLINE static Real real(Real a) { return a; }
  FS_INLINE static Real probe(Real a) { return a; }
  FS_INLINE static Real size(Real a) { return fabs(a); }
};

template <class Real>
struct LoopNumbers<Complex<Real>> : PointLoopNumbers<Complex<Real>, Real> {
  FS_INLINE static Complex<Real> of(Real a) { return {a, 0}; }
  FS_INLINE static Real real(Complex<Real> a) { return a.re; }
  FS_INLINE static Real probe(Complex<Real> a) { return fma(a.im, Real(0.7548776662), a.re); }
  FS_INLINE static Real size(Complex<Real> a) { return fabs(a.re) + fabs(a.im); }
};

// `Slots` has get(number) and set(number, value), counting from the loop's first.
template <class Arithmetic, class Slots>
class LoopRunner {
 public:
  using Value = typename Arithmetic::Value;

  FS_INLINE LoopRunner(const Arithmetic& arithmetic, Slots slots) : arithmetic_(arithmetic), slots_(slots) {}

  // Returns whether to go back to the start of the body.
  FS_INLINE bool operator()(Instruction step, Value a, Value b) const {
    if (step.op == Op::repeat) {
      if (!(number(LoopSlot::trips_left) > 0)) return false;
      set_number(LoopSlot::trips_left, number(LoopSlot::trips_left) - 1);
      step.repeated() == Op::integral ? take_integrand(a) : take_term(step, a);
      return number(LoopSlot::trips_left) > 0;
    }
    step.op == Op::integral ? begin_integral(step, a, b) : begin_terms(step, a, b);
    return false;
  }

 private:
  using Numbers = LoopNumbers<Value>;
  using Real = typename Numbers::Real;
  using Point = typename Numbers::Point;
  using Points = LoopNumbers<Point>;

  // A bound that differs across a box adds a strip to the integral between the middles of the bounds.
  enum Stage : int { from_strip, to_strip, panels };

  struct Abscissa {
    Point t, slope;  // The slope is by the quadrature's own variable.
    Real coarseness;
    QuadratureNode<Real> node;
  };

  FS_INLINE Real number(int slot) const { return Numbers::real(slots_.get(slot)); }
  FS_INLINE void set_number(int slot, Real value) const { slots_.set(slot, Numbers::of(value)); }
  FS_INLINE void finish(Value result) const {
    slots_.set(LoopSlot::total, result);
    set_number(LoopSlot::trips_left, 0);
  }

  FS_INLINE void begin_terms(Instruction step, Value from, Value to) const {
    constexpr Real largest_whole = sizeof(Real) == 4 ? 0x1p24 : 0x1p53;
    from = arithmetic_.rule(Is<Op::round>(), from, from, from, step);
    to = arithmetic_.rule(Is<Op::round>(), to, to, to, step);
    const Real first = Numbers::real(from), last = Numbers::real(to), count = last - first + 1;
    const Value empty = Numbers::with_doubts(Numbers::with_doubts(Numbers::of(step.op == Op::sum ? 0 : 1), from), to);
    slots_.set(LoopSlot::total, empty);
    set_number(LoopSlot::index, first);
    set_number(LoopSlot::trips_left, count);
    const bool are_single = Numbers::noise(from) + Numbers::noise(to) == 0;
    if (!are_single || !(count <= Real(step.most_trips())) || !(greater(fabs(first), fabs(last)) < largest_whole))
      finish(Numbers::unknown());
  }

  FS_INLINE void take_term(Instruction step, Value term) const {
    const Value total = slots_.get(LoopSlot::total);
    slots_.set(LoopSlot::total, step.repeated() == Op::sum ? total + term : total * term);
    set_number(LoopSlot::index, number(LoopSlot::index) + 1);
  }

  FS_INLINE Quadrature<Real> load() const {
    Real members[Quadrature<Real>::members];
    FS_UNROLL
    for (int at = 0; at < Quadrature<Real>::members; ++at) members[at] = number(LoopSlot::quadrature + at);
    Quadrature<Real> quadrature;
    static_assert(sizeof quadrature == sizeof members);
    memcpy(&quadrature, members, sizeof members);
    return quadrature;
  }

  FS_INLINE void begin_panel(Quadrature<Real>& quadrature) const {
    const auto is_finite = [&](int slot) { return !isinf(Points::real(Numbers::point(slots_.get(slot)))); };
    quadrature.keep_short(is_finite(LoopSlot::from), is_finite(LoopSlot::to));
    set_number(LoopSlot::panel, 0);
  }

  FS_INLINE void store(const Quadrature<Real>& quadrature) const {
    Real members[Quadrature<Real>::members];
    memcpy(members, &quadrature, sizeof members);
    FS_UNROLL
    for (int at = 0; at < Quadrature<Real>::members; ++at) set_number(LoopSlot::quadrature + at, members[at]);
  }

  // The points crowd toward both ends, which makes an inverse square root there smooth.
  FS_OUTLINE static Abscissa abscissa(Quadrature<Real> quadrature, Point from, Point to) {
    Real left = 0, right = 0;
    const QuadratureNode<Real> node = quadrature.wanted(left, right);
    const Real behind = left * left * (1 + 2 * right), ahead = right * right * (1 + 2 * left), pace = 6 * left * right;
    const bool has_start = !isinf(Points::real(from)), has_end = !isinf(Points::real(to));
    Point t = left < right ? from + (to - from) * behind : to - (to - from) * ahead, slope = (to - from) * pace;
    if (!has_start || !has_end) {
      const Real way = Points::real(to) > Points::real(from) ? 1 : -1;
      const Real reach = (has_end ? 0 : behind / ahead) - (has_start ? 0 : ahead / behind);
      t = (has_start ? from : has_end ? to : Points::of(0)) + Points::of(way * reach);
      slope = Points::of(way * ((has_end ? 0 : pace / ahead / ahead) + (has_start ? 0 : pace / behind / behind)));
    }
    return {t, slope, greater(left, Points::size(t) / Points::size(slope)), node};
  }

  FS_INLINE Abscissa abscissa(const Quadrature<Real>& quadrature) const {
    return abscissa(quadrature, Numbers::point(slots_.get(LoopSlot::from)), Numbers::point(slots_.get(LoopSlot::to)));
  }

  FS_INLINE void enter(int stage) const {
    const Value from = slots_.get(LoopSlot::from), to = slots_.get(LoopSlot::to);
    if (stage == from_strip && !Numbers::is_spread(from)) stage = to_strip;
    if (stage == to_strip && !Numbers::is_spread(to)) stage = panels;
    set_number(LoopSlot::stage, Real(stage));
    if (stage != panels) return slots_.set(LoopSlot::index, Numbers::over(stage == from_strip ? from : to));
    slots_.set(LoopSlot::index, Numbers::at(abscissa(load()).t));
    const Point start = Numbers::point(from);
    if (!(start == Numbers::point(to))) return;
    finish(isinf(Points::real(start)) ? Numbers::unknown() : Numbers::with_error(slots_.get(LoopSlot::total), 0));
  }

  FS_INLINE void begin_integral(Instruction step, Value from, Value to) const {
    slots_.set(LoopSlot::total, Numbers::with_doubts(Numbers::with_doubts(Numbers::of(0), from), to));
    set_number(LoopSlot::trips_left, Real(step.most_trips()));
    slots_.set(LoopSlot::from, from);
    slots_.set(LoopSlot::to, to);
    Quadrature<Real> quadrature{0, Quadrature<Real>::first_width, 1};
    begin_panel(quadrature);
    store(quadrature);
    enter(from_strip);
    if (Numbers::is_undefined(from) || Numbers::is_undefined(to)) finish(Numbers::undefined(Numbers::of(0)));
  }

  FS_INLINE void take_strip(int stage, Value value) const {
    const Value strip = Numbers::edge(slots_.get(stage == from_strip ? LoopSlot::from : LoopSlot::to), value);
    const Value total = slots_.get(LoopSlot::total) + (stage == from_strip ? -strip : strip);
    slots_.set(LoopSlot::total, total);
    if (Numbers::is_undefined(value)) return finish(Numbers::undefined(Numbers::of(0)));
    Numbers::size(total) < infinity<Real>() ? enter(stage + 1) : finish(Numbers::unknown());
  }

  FS_INLINE void take_integrand(Value value) const {
    if (const int stage = int(number(LoopSlot::stage)); stage != panels) return take_strip(stage, value);
    Quadrature<Real> quadrature = load();
    const Abscissa here = abscissa(quadrature);
    const Value so_far = slots_.get(LoopSlot::total);
    const bool is_at_bound = here.t == Numbers::point(slots_.get(LoopSlot::from)) ||
                             here.t == Numbers::point(slots_.get(LoopSlot::to));  // By rounding.
    const bool is_finite = !Numbers::is_undefined(value) && Numbers::size(value) < infinity<Real>();
    if (!is_finite && !is_at_bound)
      return finish(Numbers::is_undefined(value) ? Numbers::undefined(so_far) : Numbers::unknown());
    value = is_finite ? value * Numbers::at(here.slope) : Numbers::of(0);
    const Value panel = slots_.get(LoopSlot::panel) + value * Numbers::of(here.node.weight * quadrature.width);
    const PanelOutcome outcome = quadrature.take(
        here.node, {Numbers::probe(value), Numbers::size(value), Numbers::noise(value), here.coarseness});
    if (outcome == PanelOutcome::diverges) return finish(Numbers::undefined(so_far));
    if (outcome == PanelOutcome::last) return finish(Numbers::with_error(so_far + panel, quadrature.error));
    if (number(LoopSlot::trips_left) == 0) return finish(Numbers::unknown());
    if (outcome == PanelOutcome::accepted) slots_.set(LoopSlot::total, so_far + panel);
    outcome == PanelOutcome::unfinished ? slots_.set(LoopSlot::panel, panel) : begin_panel(quadrature);
    store(quadrature);
    slots_.set(LoopSlot::index, Numbers::at(abscissa(quadrature).t));
  }

  const Arithmetic& arithmetic_;
  Slots slots_;
};

template <class Value, int stride = 1>
struct StridedSlots {
  Value* first;

  FS_INLINE Value get(int number) const { return first[i64{number} * stride]; }
  FS_INLINE void set(int number, Value value) const { first[i64{number} * stride] = value; }
};

// For either instruction of a loop. Returns whether to go back to the start of the body.
template <class Arithmetic, class Slots, class Value>
FS_INLINE bool run_loop(const Arithmetic& arithmetic, Instruction step, Value a, Value b, Slots slots) {
  return LoopRunner<Arithmetic, Slots>(arithmetic, slots)(step, a, b);
}

// The same for an interpreter, whose own loop must stay small.
template <class Arithmetic, class Slots, class Value>
FS_OUTLINE bool interpret_loop(Arithmetic arithmetic, Instruction step, Value a, Value b, Slots slots) {
  return run_loop(arithmetic, step, a, b, slots);
}

}  // namespace fieldscope
