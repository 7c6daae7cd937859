#include "core/plot/algebra.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "core/formula/derivative.h"

namespace fieldscope {
namespace {

constexpr size_t derived_nodes = 3000;

std::optional<mpq_class> exact_value(const Decimal& decimal) {
  constexpr int most_digits = 300;
  std::string digits = decimal.text();
  long exponent = 0;
  if (const size_t mark = digits.find('e'); mark != std::string::npos) {
    exponent = std::stol(digits.substr(mark + 1));
    digits.erase(mark);
  }
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  if (digits.size() > most_digits || std::abs(exponent) > most_digits) return std::nullopt;
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, std::abs(exponent));
  const mpq_class whole(mpz_class(digits, 10));
  return exponent < 0 ? mpq_class(whole / scale) : mpq_class(whole * scale);
}

}  // namespace

std::vector<NodeId> small_cone(const Graph& graph, NodeId root, size_t limit) {
  std::vector<NodeId> cone;
  // Operands come earlier in the graph, so taking the latest first meets each node once.
  for (std::set<NodeId, std::greater<>> waiting{root}; !waiting.empty(); waiting.erase(waiting.begin())) {
    if (cone.size() == limit) return {};
    const Node& node = graph[cone.emplace_back(*waiting.begin())];
    for (const NodeId operand : {node.a, node.b, node.c}) {
      if (operand != no_node) waiting.insert(operand);
    }
  }
  std::ranges::reverse(cone);
  return cone;
}

std::vector<NodeId> chain_operands(const Graph& graph, NodeId root) {
  std::vector<NodeId> operands;
  std::unordered_set<NodeId> seen;
  for (std::vector<NodeId> waiting{root}; !waiting.empty();) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    if (!seen.insert(id).second) continue;
    if (graph[id].op == graph[root].op) {
      waiting.insert(waiting.end(), {graph[id].b, graph[id].a});
    } else {
      operands.push_back(id);
    }
  }
  return operands;
}

NodeId Algebra::number(const mpq_class& value) {
  const NodeId top = graph_.constant(Decimal::parse(value.get_num().get_str()));
  return value.get_den() == 1 ? top : make(Op::divide, top, graph_.constant(Decimal::parse(value.get_den().get_str())));
}

NodeId Algebra::times(NodeId a, NodeId b) {
  const NodeId one = number(1);
  return a == one ? b : b == one ? a : make(Op::multiply, a, b);
}

NodeId Algebra::power(NodeId base, int exponent) {
  if (exponent == 1) return base;
  return exponent == 2 ? make(Op::square, base) : make({.op = Op::power_int, .a = base, .integer = exponent});
}

NodeId Algebra::sum(const std::vector<SignedTerm>& terms) {
  NodeId total = no_node;
  for (const auto [node, is_negative] : terms) {
    total = total != no_node ? make(is_negative ? Op::subtract : Op::add, total, node)
            : is_negative    ? make(Op::negate, node)
                             : node;
  }
  return total == no_node ? number(0) : total;
}

const Algebra::Facts& Algebra::facts(NodeId id) {
  while (std::ssize(facts_) <= id) {
    const Node& node = graph_[static_cast<NodeId>(facts_.size())];
    const bool is_safe_division = node.op == Op::divide && graph_[node.b].op == Op::constant &&
                                  graph_.constants()[graph_[node.b].integer].sign() != 0;
    Facts found{
        node.op != Op::variable,
        is_safe_division ||
            !is_among(node.op, {Op::undefined,     Op::divide,   Op::power,     Op::sqrt,     Op::root,  Op::log,
                                Op::own_logarithm, Op::tan,      Op::asin,      Op::acos,     Op::acosh, Op::atanh,
                                Op::gamma,         Op::lgamma,   Op::log1p,     Op::mod,      Op::atan2, Op::sum,
                                Op::product,       Op::integral, Op::polygamma, Op::lambertw, Op::zeta,  Op::besselj,
                                Op::bessely,       Op::binomial})};
    for (const NodeId operand : {node.a, node.b, node.c}) {
      if (operand == no_node) continue;
      found = {found.is_uniform && facts_[operand].is_uniform, found.is_total && facts_[operand].is_total};
    }
    facts_.push_back(found);
  }
  return facts_[id];
}

bool Algebra::can_afford(NodeId id) {
  if (effort_left_ <= 0) return false;
  const size_t size = small_cone(graph_, id, affordable_nodes).size();
  effort_left_ -= static_cast<long>(size == 0 ? affordable_nodes : size);
  return size > 0;
}

std::optional<Polynomial> Algebra::expansion_of(const Node& node) {
  switch (node.op) {
    case Op::constant: {
      const auto exact = exact_value(graph_.constants()[node.integer]);
      return exact ? std::optional(plus_multiple({}, {{Monomial(), 1}}, *exact)) : std::nullopt;
    }
    case Op::negate: return plus_multiple({}, expanded(node.a), -1);
    case Op::add:
    case Op::subtract: return plus_multiple(expanded(node.a), expanded(node.b), node.op == Op::add ? 1 : -1);
    case Op::divide: {
      if (is_zero(node.a)) return Polynomial();
      const auto divisor = value(node.b);
      return divisor && *divisor != 0 ? std::optional(plus_multiple({}, expanded(node.a), 1 / *divisor)) : std::nullopt;
    }
    case Op::multiply:
    case Op::square:
    case Op::power_int: {
      const int count = node.op == Op::power_int ? node.integer : 2;
      if (count < 0 || count > most_polynomial_degree) return std::nullopt;
      Polynomial total{{Monomial(), 1}};
      for (int done = 0; done < count; ++done) {
        const Polynomial& factor = expanded(done == 1 && node.op == Op::multiply ? node.b : node.a);
        effort_left_ -= static_cast<long>(total.size() * factor.size());
        total = product(total, factor);
        if (!is_modest(total) || effort_left_ <= 0) return std::nullopt;
      }
      return total;
    }
    default: return std::nullopt;
  }
}

const Polynomial& Algebra::expanded(NodeId id) {
  if (const auto known = expansions_.find(id); known != expansions_.end()) return known->second;
  std::optional<Polynomial> found = expansion_of(graph_[id]);
  return expansions_[id] = found && is_modest(*found) ? std::move(*found) : Polynomial{{Monomial{{id, 1}}, 1}};
}

std::optional<mpq_class> Algebra::value(NodeId id) {
  const Polynomial& polynomial = expanded(id);
  if (polynomial.empty()) return mpq_class(0);
  if (polynomial.size() == 1 && polynomial.begin()->first.empty()) return polynomial.begin()->second;
  return std::nullopt;
}

std::vector<SignedTerm> Algebra::terms(NodeId id) const {
  std::vector<SignedTerm> found;
  for (std::vector<SignedTerm> waiting{{id, false}}; !waiting.empty();) {
    const SignedTerm term = waiting.back();
    waiting.pop_back();
    const Node& node = graph_[term.node];
    if (node.op == Op::negate) {
      waiting.push_back({node.a, !term.is_negative});
    } else if ((node.op == Op::add || node.op == Op::subtract) &&
               found.size() + waiting.size() < most_polynomial_terms) {
      waiting.push_back({node.b, term.is_negative != (node.op == Op::subtract)});
      waiting.push_back({node.a, term.is_negative});
    } else {
      found.push_back(term);
    }
  }
  return found;
}

std::vector<NodeId> Algebra::factors(NodeId id) const {
  constexpr size_t most_factors = 16;
  std::vector<NodeId> found;
  for (std::vector<NodeId> waiting{id}; !waiting.empty();) {
    const NodeId next = waiting.back();
    waiting.pop_back();
    if (graph_[next].op == Op::multiply && found.size() + waiting.size() < most_factors) {
      waiting.insert(waiting.end(), {graph_[next].b, graph_[next].a});
    } else {
      found.push_back(next);
    }
  }
  return found;
}

NodeId Algebra::node_of(const Polynomial& polynomial) {
  std::vector<SignedTerm> parts;
  for (const auto& [monomial, coefficient] : polynomial) {
    NodeId part = number(abs(coefficient));
    for (const auto& [atom, degree] : monomial) part = times(part, power(atom, degree));
    parts.push_back({part, coefficient < 0});
  }
  return sum(parts);
}

NodeId Algebra::base_of_power(NodeId id) {
  const Polynomial& polynomial = expanded(id);
  if (polynomial.size() < 3) return no_node;
  const Polynomial monic = plus_multiple({}, polynomial, 1 / leading_term(polynomial).second);
  for (const int degree : {2, 3, 5, 7}) {
    effort_left_ -= static_cast<long>(monic.size());
    if (const auto root = exact_root(monic, degree)) return node_of(*root);
  }
  return no_node;
}

// An angle as a multiple of pi, leaving out whole turns.
std::optional<mpq_class> Algebra::half_turns(NodeId angle) {
  const NodeId pi = make(Op::pi);
  mpq_class turns = 0;
  for (const auto& [monomial, coefficient] : expanded(angle)) {
    const bool is_whole_turns =
        mpq_class(coefficient / 2).get_den() == 1 && std::ranges::all_of(monomial, [&](const auto& factor) {
          return factor.first == pi || graph_[factor.first].op == Op::round;
        });
    if (!monomial.contains(pi) || monomial.at(pi) != 1 || !(monomial.size() == 1 || is_whole_turns))
      return std::nullopt;
    if (monomial.size() == 1) turns = coefficient;
  }
  return turns;
}

NodeId Algebra::simplified(const Node& node) {
  if (const auto angle = is_among(node.op, {Op::sin, Op::cos, Op::tan}) ? half_turns(node.a) : std::nullopt) {
    const mpq_class turns = node.op == Op::cos ? *angle + mpq_class(1, 2) : *angle;
    if (turns.get_den() == 1) return number(0);
    if (node.op != Op::tan && turns.get_den() == 2) return number(mpz_fdiv_ui(turns.get_num_mpz_t(), 4) == 1 ? 1 : -1);
  }
  if (node.op == Op::power && is_zero(node.b)) return number(1);
  const std::optional<mpq_class> at = value(node.a);
  if (!at) return make(node);
  if (node.op == Op::besselj && at->get_den() == 1 && is_zero(node.b)) return number(*at == 0 ? 1 : 0);
  if (*at == 0 && node.op == Op::lambertw && node.integer == 0) return number(0);
  if (*at == 0 && node.op == Op::sinc)
    return number(mpq_class(node.integer % 2 != 0 ? 0 : 1 - node.integer % 4) / (node.integer + 1));
  if (*at == 0 && is_among(node.op, {Op::asin, Op::atan, Op::sinh, Op::tanh, Op::asinh, Op::atanh, Op::erf, Op::expm1,
                                     Op::log1p})) {
    return number(0);
  }
  if (*at == 0 && is_among(node.op, {Op::cosh, Op::exp, Op::erfc})) return number(1);
  if (*at == 1 && node.op == Op::power) return number(1);
  if (node.op == Op::abs) return number(abs(*at));
  if (*at == 1 && is_among(node.op, {Op::log, Op::own_logarithm})) return number(0);
  if (*at >= 0 && is_among(node.op, {Op::sqrt, Op::root})) {
    const int degree = node.op == Op::sqrt ? 2 : node.integer;
    mpq_class root;
    if (mpz_root(root.get_num_mpz_t(), at->get_num_mpz_t(), degree) != 0 &&
        mpz_root(root.get_den_mpz_t(), at->get_den_mpz_t(), degree) != 0) {
      return number(root);
    }
  }
  return make(node);
}

NodeId Algebra::derivative(NodeId root, NodeId variable) {
  const std::vector<NodeId> cone = small_cone(graph_, root, affordable_nodes);
  if (cone.empty()) return no_node;
  std::unordered_set<NodeId> varying{variable};
  for (const NodeId id : cone) {
    if (std::ranges::none_of(operands_of(graph_[id]), [&](NodeId operand) { return varying.contains(operand); }))
      continue;
    if (!has_any(graph_[id].op, Property::smooth)) return no_node;
    varying.insert(id);
  }
  const std::optional<Term> slope = fieldscope::derivative({&graph_, root}, {&graph_, variable});
  return slope ? slope->node() : no_node;
}

NodeId Algebra::substituted(NodeId root, NodeId from, NodeId to) {
  const std::vector<NodeId> cone = small_cone(graph_, root, derived_nodes);
  effort_left_ -= static_cast<long>(cone.size());
  if (cone.empty()) return make(Op::undefined);
  std::unordered_map<NodeId, NodeId> changed{{from, to}};
  for (const NodeId id : cone) {
    Node node = graph_[id];
    for (NodeId* operand : {&node.a, &node.b, &node.c}) {
      if (const auto found = changed.find(*operand); found != changed.end()) *operand = found->second;
    }
    if (node != graph_[id] && id != from) changed[id] = simplified(node);
  }
  return changed.contains(root) ? changed[root] : root;
}

}  // namespace fieldscope
