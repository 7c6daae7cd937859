#include "core/escape/map_forms.h"

#include <gmpxx.h>

#include <algorithm>
#include <optional>

namespace fieldscope {
namespace {

// In the powers of re z, im z, re c and im c.
using Polynomial = std::map<std::array<int, 4>, mpq_class>;

// No way of writing z^2+c that anyone would type comes near these.
constexpr size_t most_terms = 200, most_digits = 400;
constexpr int highest_power = 16;

Polynomial sum(Polynomial a, const Polynomial& b, int sign = 1) {
  for (const auto& [powers, factor] : b) a[powers] += sign * factor;
  std::erase_if(a, [](const auto& term) { return term.second == 0; });
  return a;
}

Polynomial product(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  for (const auto& [p, u] : a) {
    for (const auto& [q, v] : b) result[{p[0] + q[0], p[1] + q[1], p[2] + q[2], p[3] + q[3]}] += u * v;
  }
  return sum(result, {});
}

Polynomial constant(const mpq_class& value) { return sum({{{}, value}}, {}); }

struct Expansion {
  Polynomial re, im;

  bool operator==(const Expansion&) const = default;
  Expansion plus(const Expansion& other, int sign = 1) const {
    return {sum(re, other.re, sign), sum(im, other.im, sign)};
  }
  Expansion times(const Expansion& other) const {
    return {sum(product(re, other.re), product(im, other.im), -1), sum(product(re, other.im), product(im, other.re))};
  }
  Expansion conjugated() const { return {re, sum({}, im, -1)}; }
  bool is_small() const {
    const auto is_short = [](const auto& term) { return term.second.get_str().size() <= 4 * most_digits; };
    return re.size() + im.size() <= most_terms && std::ranges::all_of(re, is_short) &&
           std::ranges::all_of(im, is_short);
  }
};

const Expansion z_expanded{{{{1, 0, 0, 0}, 1}}, {{{0, 1, 0, 0}, 1}}};
const Expansion c_expanded{{{{0, 0, 1, 0}, 1}}, {{{0, 0, 0, 1}, 1}}};

std::optional<Expansion> exact_value(const Decimal& number) {
  std::string digits = number.text().substr(0, number.text().find('e'));
  long exponent = digits.size() < number.text().size() ? std::stol(number.text().substr(digits.size() + 1)) : 0;
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    exponent -= static_cast<long>(digits.erase(point, 1).size() - point);
  }
  if (digits.size() + std::abs(exponent) > most_digits) return std::nullopt;
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, std::abs(exponent));
  const mpq_class whole(mpz_class(digits, 10));
  return Expansion{constant(exponent < 0 ? mpq_class(whole / scale) : mpq_class(whole * scale)), {}};
}

std::optional<Expansion> expansion_of(const Graph& graph, const Node& node, const Expansion& a, const Expansion& b) {
  if (node.is(Variable::z) || node.is(Variable::c)) return node.is(Variable::z) ? z_expanded : c_expanded;
  if (node.op == Op::constant) return exact_value(graph.constants()[node.integer]);
  if (node.op == Op::imaginary_unit) return Expansion{{}, constant(1)};
  if (node.op == Op::add || node.op == Op::subtract) return a.plus(b, node.op == Op::add ? 1 : -1);
  if (node.op == Op::negate) return Expansion().plus(a, -1);
  if (node.op == Op::multiply || node.op == Op::square) return a.times(node.op == Op::square ? a : b);
  if (node.op == Op::conj) return a.conjugated();
  if (node.op == Op::re || node.op == Op::im) return Expansion{node.op == Op::re ? a.re : a.im, {}};
  if (node.op == Op::complex) return Expansion{a.re, b.re};
  if (node.op != Op::divide) return std::nullopt;
  const Polynomial norm = b.times(b.conjugated()).re;
  if (norm.size() != 1 || !norm.contains({})) return std::nullopt;
  return a.times(b.conjugated()).times({constant(1 / norm.at({})), {}});
}

// Of the part that depends on z.
struct Homogeneity {
  int degree = 0;  // Below 0 if it has none.
  bool has_constant = true;

  bool is_pure() const { return degree > 0 && !has_constant; }
};

Homogeneity homogeneity_of(const Node& node, Homogeneity a, Homogeneity b) {
  constexpr Homogeneity mixed{-1};
  if (node.op == Op::variable) return node.is(Variable::z) ? Homogeneity{1, false} : node.is(Variable::c) ? a : mixed;
  if (a.degree < 0 || b.degree < 0 || a.degree + b.degree > highest_power) return mixed;
  if (node.op == Op::negate || node.op == Op::conj || node.op == Op::re || node.op == Op::im) return a;
  if (node.op == Op::add || node.op == Op::subtract || node.op == Op::complex) {
    if (a.degree > 0 && b.degree > 0 && a.degree != b.degree) return mixed;
    return {std::max(a.degree, b.degree), a.has_constant || b.has_constant};
  }
  if (node.op == Op::multiply && (a.degree == 0 || b.degree == 0)) return a.degree == 0 ? b : a;
  if (node.op == Op::multiply && a.is_pure() && b.is_pure()) return {a.degree + b.degree, false};
  if (node.op == Op::square && a.is_pure()) return {2 * a.degree, false};
  return node.op == Op::abs && a.is_pure() ? a : mixed;
}

}  // namespace

std::vector<bool> nodes_of_state(const Graph& graph) {
  std::vector<bool> varies(graph.size());
  for (NodeId id = 0; id < std::ssize(graph); ++id) {
    varies[id] = (graph[id].op == Op::variable && !graph[id].is(Variable::c) && !graph[id].is(home_variable)) ||
                 std::ranges::any_of(operands_of(graph[id]), [&](NodeId operand) { return bool(varies[operand]); });
  }
  return varies;
}

bool is_polynomial(const Graph& graph, NodeId step) {
  const std::vector<bool> varies = nodes_of_state(graph);
  return std::ranges::all_of(graph.reachable({&step, 1}), [&](NodeId id) {
    const Node& node = graph[id];
    if (!varies[id] || operand_count(node.op) == 0) return true;
    if (node.op == Op::divide || node.op == Op::power) return !varies[node.b];
    constexpr std::array others{Op::abs, Op::conj, Op::re, Op::im, Op::complex, Op::power_ratio, Op::sqrt};
    return has_any(node.op, Property::polynomial) || std::ranges::find(others, node.op) != others.end();
  });
}

bool is_z_squared_plus_c(const Graph& graph, NodeId step) {
  std::map<NodeId, Expansion> expansions{{no_node, {}}};
  for (const NodeId id : graph.reachable({&step, 1})) {
    const Node& node = graph[id];
    const std::optional<Expansion> found = expansion_of(graph, node, expansions[node.a], expansions[node.b]);
    if (!found || !found->is_small()) return false;
    expansions[id] = *found;
  }
  return expansions[step] == z_expanded.times(z_expanded).plus(c_expanded);
}

int homogeneous_degree(const Graph& graph, NodeId step) {
  const std::vector<bool> varies = nodes_of_state(graph);
  std::map<NodeId, Homogeneity> found;
  for (const NodeId id : graph.reachable({&step, 1})) {
    if (varies[id]) found[id] = homogeneity_of(graph[id], found[graph[id].a], found[graph[id].b]);
  }
  return std::max(found[step].degree, 0);
}

}  // namespace fieldscope
