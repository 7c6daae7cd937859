#include "core/plot/algebra.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "core/plot/pixel/instruction.h"

namespace fieldscope {
namespace {

constexpr size_t most_terms = 64, most_bits = 1024, derived_nodes = 3000;
constexpr int most_degree = 64;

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

void accumulate(Polynomial& total, const Monomial& monomial, const mpq_class& coefficient) {
  total[monomial] += coefficient;
  if (total[monomial] == 0) total.erase(monomial);
}

Polynomial plus_multiple(Polynomial a, const Polynomial& b, const mpq_class& factor) {
  for (const auto& [monomial, coefficient] : b) accumulate(a, monomial, coefficient * factor);
  return a;
}

Polynomial product(const Polynomial& a, const Polynomial& b) {
  Polynomial total;
  for (const auto& [left, left_coefficient] : a) {
    for (const auto& [right, right_coefficient] : b) {
      Monomial monomial = left;
      for (const auto& [atom, degree] : right) monomial[atom] += degree;
      accumulate(total, monomial, left_coefficient * right_coefficient);
    }
  }
  return total;
}

bool is_modest(const Polynomial& polynomial) {
  return polynomial.size() <= most_terms && std::ranges::all_of(polynomial, [](const auto& term) {
           return mpz_sizeinbase(term.second.get_num_mpz_t(), 2) + mpz_sizeinbase(term.second.get_den_mpz_t(), 2) <=
                      most_bits &&
                  std::ranges::all_of(term.first, [](const auto& factor) { return factor.second <= most_degree; });
         });
}

// The greatest in lexicographic order, so that the leading term of a product is the product of the leading terms.
const Polynomial::value_type& leading_term(const Polynomial& polynomial) {
  return *std::ranges::max_element(polynomial, [](const auto& a, const auto& b) {
    return std::lexicographical_compare(a.first.rbegin(), a.first.rend(), b.first.rbegin(), b.first.rend());
  });
}

// Finds a root of a polynomial whose leading coefficient is 1, term by term as in long division.
std::optional<Polynomial> exact_root(const Polynomial& polynomial, int degree) {
  constexpr size_t most_root_terms = 10;
  Monomial first = leading_term(polynomial).first;
  for (auto& [atom, power] : first) {
    if (power % degree != 0) return std::nullopt;
    power /= degree;
  }
  Polynomial root{{first, 1}};
  for (size_t terms = 1; terms <= most_root_terms; ++terms) {
    Polynomial power = root;
    for (int done = 1; done < degree && is_modest(power); ++done) power = product(power, root);
    if (!is_modest(power)) break;
    const Polynomial rest = plus_multiple(polynomial, power, -1);
    if (rest.empty()) return root;
    Monomial next = leading_term(rest).first;
    for (const auto& [atom, lead_power] : first) {
      next[atom] -= lead_power * (degree - 1);
      if (next[atom] < 0) return std::nullopt;
      if (next[atom] == 0) next.erase(atom);
    }
    accumulate(root, next, leading_term(rest).second / degree);
  }
  return std::nullopt;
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
        is_safe_division || !is_among(node.op, {Op::undefined, Op::divide, Op::power, Op::sqrt, Op::root, Op::log,
                                                Op::own_logarithm, Op::tan, Op::asin, Op::acos, Op::acosh, Op::atanh,
                                                Op::gamma, Op::lgamma, Op::log1p, Op::mod, Op::atan2})};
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
      if (count < 0 || count > most_degree) return std::nullopt;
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
    } else if ((node.op == Op::add || node.op == Op::subtract) && found.size() + waiting.size() < most_terms) {
      waiting.push_back({node.b, term.is_negative != (node.op == Op::subtract)});
      waiting.push_back({node.a, term.is_negative});
    } else {
      found.push_back(term);
    }
  }
  return found;
}

NodeId Algebra::node_of(const Polynomial& polynomial) {
  std::vector<SignedTerm> parts;
  for (const auto& [monomial, coefficient] : polynomial) {
    NodeId part = number(coefficient);
    for (const auto& [atom, degree] : monomial) part = make(Op::multiply, part, power(atom, degree));
    parts.push_back({part, false});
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
  if (*at == 0 && is_among(node.op, {Op::asin, Op::atan, Op::sinh, Op::tanh, Op::asinh, Op::atanh, Op::erf})) {
    return number(0);
  }
  if (*at == 0 && is_among(node.op, {Op::cosh, Op::exp})) return number(1);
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
