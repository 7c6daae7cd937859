#include "core/escape/iterated_map.h"

#include <algorithm>
#include <format>

#include "core/base/error.h"
#include "core/escape/deep/perturbation.h"
#include "core/escape/map_forms.h"
#include "core/escape/pixel/map_code.h"
#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {
namespace {

ProgramTape direct_tape(MapGraph& map) {
  Graph& graph = map.graph;
  const NodeId c = graph.add(Variable::c), z = graph.add(Variable::z);
  Program program{.inputs = {c}, .state = {z}, .init = {map.start}, .step = {map.step}, .carried = map.others};
  program.most_trips = most_terms_in_step;
  if (map.stops()) {
    const auto itself = [&](NodeId id) { return Term{&graph, id}; };
    program.init.push_back(stop_result(graph, map.first_stop, itself).node());
    program.outputs = {stop_result(graph, map.stop, itself).node()};
  }
  ProgramTape tape = make_tape(graph, fused(graph, program));
  if (tape.slot_count <= InterpretedMap::most_slots) return tape;
  // With c as state, nothing is hoisted, and so nothing has to wait in a slot.
  program.inputs = {};
  program.state = {c, z};
  return make_tape(graph, fused(graph, program));
}

u32 features_of(const MapGraph& map) {
  const std::vector<bool> of_pixel = map.others_of_pixel();
  // Where the map itself changes from step to step, a z that rests may move on.
  const bool changes = std::ranges::count(of_pixel, false) > 0;
  const bool has_polynomials =
      is_polynomial(map.graph, map.step) &&
      std::ranges::all_of(map.others, [&](const Carried& other) { return is_polynomial(map.graph, other.next); });
  u32 features = 0;
  if (!has_polynomials && !changes && !map.stops()) features |= MapFeature::converges;
  if (!map.others.empty()) features |= MapFeature::carries;
  if (map.stops()) features |= MapFeature::stops;
  if (map.takes_turns()) features |= MapFeature::turns;
  if (std::ranges::count(of_pixel, true) > 0) features |= MapFeature::coupled;
  return features;
}

}  // namespace

IteratedMap::IteratedMap(const FractalLayer& layer, const std::vector<Parameter>& parameters)
    : MapGraph(layer, parameters), features(features_of(*this)), starts_at_zero(start == graph.constant(0)) {
  is_quadratic = starts_at_zero && !stops() && is_z_squared_plus_c(graph, step);
  if (is_quadratic) {
    step = graph.add(Op::add, graph.add(Op::square, graph.add(Variable::z)), graph.add(Variable::c));
    turn_steps = {step};
    others = {};
    features = 0;
  }
  if (std::ssize(others) > direct_state.most) {
    throw BadInput(std::format("a map may carry at most {} values beside z from step to step", direct_state.most));
  }
  tape = direct_tape(*this);
  if (tape.instructions.size() + graph.reachable(tape.uniforms).size() > max_operations) {
    throw BadInput(std::format("an iterated map may have at most {} operations", max_operations));
  }
  if (tape.slot_count > InterpretedMap::most_slots) {
    throw BadInput(std::format("an iterated map may hold at most {} values at once", InterpretedMap::most_slots));
  }
  try {
    perturbed.emplace(*this, features);
  } catch (const Unperturbable& reason) {
    why_not_perturbed = reason.what();
  }
}

double IteratedMap::bailout(const FractalLayer& layer, std::span<const Decimal> values) const {
  if (stops()) return no_bailout;
  if (layer.bailout || (features & MapFeature::converges) == 0)
    return layer.bailout.value_or(FractalLayer::usual_bailout);
  // Newton's method draws a far point in by a steady share, so none has escaped. A map that flings it back may have
  // nothing else to show than how soon it got so far.
  constexpr int directions = 7;
  const Complex<double> c = layer.plane == Plane::julia ? rounded(layer.c) : Complex<double>{0.03, 0.02};
  for (int direction = 0; direction < directions; ++direction) {
    const Complex<double> z = unit_at_angle(0.3 + 0.9 * direction) * (4 * FractalLayer::usual_bailout);
    const double share = length(evaluate({&step, 1}, values, z, c, z * 1.25)[0]) / length(z);
    if (!(share > 0.05 && share < 0.995)) return FractalLayer::usual_bailout;
  }
  return no_bailout;
}

bool IteratedMap::ends_at_infinity(std::span<const Decimal> values) const {
  return !stops() || evaluate({&until, 1}, values, {3e60, 2e60}, {0.3, 0.2}, {2e50, 3e50})[0].re != 0;
}

void stop_after(u32 steps, FractalLayer& fractal, const IteratedMap* map) {
  fractal.iterations = steps;
  // Under a large bailout the first steps show nothing. For z^2+c the least radius that proves escape is known.
  if (map == nullptr || !map->is_quadratic) return;
  const DecimalComplex c = fractal.plane == Plane::julia ? fractal.c : DecimalComplex();
  fractal.bailout = std::min(fractal.bailout.value_or(FractalLayer::usual_bailout),
                             std::max(2.0, std::hypot(c.re.to_double(), c.im.to_double())));
}

DoubleOrbit::DoubleOrbit(const IteratedMap& map, std::span<const Decimal> parameters, Complex<double> c,
                         std::optional<Complex<double>> first_z)
    : map_(&map), uniforms_(map.evaluate(map.tape.uniforms, parameters)), slots_(map.tape.slot_count) {
  slots_[c_slot] = c;
  slots_[z_slot] = first_z.value_or(c);
  slots_[z_slot] = first_z.value_or(run(Part::init));
  run(Part::invariants);
}

Complex<double> DoubleOrbit::z() const { return slots_[z_slot]; }
std::span<const Complex<double>> DoubleOrbit::state() const { return {&slots_[z_slot], 1 + map_->others.size()}; }

void DoubleOrbit::step() { slots_[z_slot] = run(Part::step); }

Complex<double> DoubleOrbit::run(Part part) {
  const auto operand = [&](int number) { return number < 0 ? uniforms_[~number] : slots_[number]; };
  run_instructions(ComplexArithmetic<double>(), map_->tape.instructions_of(part), slots_.data(), operand);
  const TapePart& ran = map_->tape[part];
  if (ran.result_count > 1) is_stopped_ = StopTest::from(operand(ran.results[1])).holds;
  return operand(ran.results[0]);
}

}  // namespace fieldscope
