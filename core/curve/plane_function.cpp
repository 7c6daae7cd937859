#include "core/curve/plane_function.h"

#include "core/formula/numbers.h"
#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {
namespace {

constexpr int x_slot = 0, y_slot = 1, z_slot = 2, t_slot = 3;  // As the first nodes of a Geometry's graph.

template <class Arithmetic>
auto uniforms_in(const Graph& graph, const Tape& tape, const std::vector<Parameter>& parameters) {
  return evaluate_nodes(Arithmetic(), graph, tape.uniforms, [&](const Node& node) {
    return Arithmetic::number(number_of(graph, node, parameters).to_double());
  });
}

// One value cannot be interrupted.
void check_loops(const Graph& graph, std::array<NodeId, 2> roots, const std::vector<Parameter>& parameters) {
  constexpr double most_trips = 1e8;
  const Scene scene{.parameters = parameters};
  std::vector<Decimal> values(graph.parameters().size());
  std::ranges::transform(graph.parameters(), values.begin(),
                         [&](const std::string& name) { return parameter_value(scene, name); });
  if (most_repeats(graph, roots, values) > most_trips) refuse_long_loops();
}

template <class Arithmetic, class Value>
std::array<Value, 2> run_outputs(const ProgramTape& tape, const std::vector<Value>& uniforms, Value* slots) {
  const TapeView<Value> view{.instructions = tape.instructions.data(),
                             .uniforms = uniforms.data(),
                             .parts = {tape.parts[0], tape.parts[1], tape.parts[2]}};
  Value results[2]{};
  Interpreted<0>::run(Run<Part::step>(), Arithmetic(), view, slots, results);
  return {results[0], results[1]};
}

}  // namespace

PlaneFunction::PlaneFunction(const Graph& graph, NodeId x, NodeId y, const std::vector<Parameter>& parameters,
                             NodeId time)
    : tape_(make_tape(graph, {.inputs = {x_slot, y_slot, z_slot, time != no_node ? time : t_slot}, .outputs = {x, y}})),
      is_complex_(std::ranges::any_of(std::array{x, y}, [&](NodeId root) {
        return graph.uses(root, Variable::z) || graph.uses(root, Op::imaginary_unit);
      })) {
  if (std::ranges::any_of(tape_.instructions, is_loop, &Instruction::op)) check_loops(graph, {x, y}, parameters);
  const auto slot_count = static_cast<size_t>(std::max<int>(tape_.slot_count, t_slot + 1));
  if (is_complex_) {
    complex_ = {uniforms_in<ComplexArithmetic<double>>(graph, tape_, parameters),
                std::vector<Complex<double>>(slot_count)};
  } else {
    real_ = {uniforms_in<RealArithmetic<double>>(graph, tape_, parameters), std::vector<double>(slot_count)};
  }
}

glm::dvec2 PlaneFunction::operator()(PlanePoint at, double t) {
  if (!is_complex_) {
    double* slots = real_.slots.data();
    slots[x_slot] = at.x;
    slots[y_slot] = at.y;
    slots[t_slot] = t;
    const auto [x, y] = run_outputs<RealArithmetic<double>>(tape_, real_.uniforms, slots);
    return {x, y};
  }
  Complex<double>* slots = complex_.slots.data();
  slots[x_slot] = {at.x, 0};
  slots[y_slot] = {at.y, 0};
  slots[z_slot] = {at.x, at.y};
  slots[t_slot] = {t, 0};
  const auto real = [](Complex<double> value) { return value.im == 0 ? value.re : not_a_number<double>(); };
  const auto [x, y] = run_outputs<ComplexArithmetic<double>>(tape_, complex_.uniforms, slots);
  return {real(x), real(y)};
}

std::array<double, 2> range_of_curve(const Graph& graph, const TypedRange& range,
                                     const std::vector<Parameter>& parameters) {
  constexpr double turn = 2 * std::numbers::pi;
  // With one end given, the other is the usual one if that leaves any range.
  const double high = value_or(graph, range.high, parameters, turn);
  const double low = value_or(graph, range.low, parameters, high > 0 ? 0 : high - turn);
  return {low, range.high != no_node || low < turn ? high : low + turn};
}

}  // namespace fieldscope
