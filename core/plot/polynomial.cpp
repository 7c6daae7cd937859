#include "core/plot/polynomial.h"

#include <algorithm>
#include <set>

namespace fieldscope {
namespace {

constexpr size_t most_bits = 1024;

void accumulate(Polynomial& total, const Monomial& monomial, const mpq_class& coefficient) {
  total[monomial] += coefficient;
  if (total[monomial] == 0) total.erase(monomial);
}

struct Division {
  Polynomial quotient, remainder;
};

// Goes on while the divisor's leading term divides the remainder's, and the numbers stay modest.
Division long_division(const Polynomial& polynomial, const Polynomial& divisor) {
  const auto& [lead, lead_coefficient] = leading_term(divisor);
  Division division{{}, polynomial};
  while (!division.remainder.empty() && is_modest(division.remainder) && is_modest(division.quotient)) {
    Monomial next = leading_term(division.remainder).first;
    for (const auto& [atom, degree] : lead) {
      next[atom] -= degree;
      if (next[atom] < 0) return division;
      if (next[atom] == 0) next.erase(atom);
    }
    const mpq_class coefficient = leading_term(division.remainder).second / lead_coefficient;
    accumulate(division.quotient, next, coefficient);
    division.remainder = plus_multiple(division.remainder, product({{next, coefficient}}, divisor), -1);
  }
  return division;
}

}  // namespace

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
  return polynomial.size() <= most_polynomial_terms && std::ranges::all_of(polynomial, [](const auto& term) {
           return mpz_sizeinbase(term.second.get_num_mpz_t(), 2) + mpz_sizeinbase(term.second.get_den_mpz_t(), 2) <=
                      most_bits &&
                  std::ranges::all_of(term.first,
                                      [](const auto& factor) { return factor.second <= most_polynomial_degree; });
         });
}

const Polynomial::value_type& leading_term(const Polynomial& polynomial) {
  return *std::ranges::max_element(polynomial, [](const auto& a, const auto& b) {
    return std::lexicographical_compare(a.first.rbegin(), a.first.rend(), b.first.rbegin(), b.first.rend());
  });
}

// Term by term, as in long division.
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

std::optional<Polynomial> exact_quotient(const Polynomial& polynomial, const Polynomial& divisor) {
  Division division = long_division(polynomial, divisor);
  return division.remainder.empty() ? std::optional(std::move(division.quotient)) : std::nullopt;
}

std::optional<Polynomial> common_factor(Polynomial a, Polynomial b) {
  std::set<NodeId> atoms;
  for (const Polynomial* polynomial : {&a, &b}) {
    for (const auto& [monomial, coefficient] : *polynomial) {
      for (const auto& [atom, degree] : monomial) atoms.insert(atom);
    }
  }
  if (atoms.size() != 1 || a.empty() || b.empty()) return std::nullopt;
  while (!b.empty()) {
    Division division = long_division(a, b);
    if (!is_modest(division.remainder) || !is_modest(division.quotient)) return std::nullopt;
    a = plus_multiple({}, b, 1 / leading_term(b).second);
    b = std::move(division.remainder);
  }
  return leading_term(a).first.empty() ? std::nullopt : std::optional(a);
}

Polynomial common_term(const Polynomial& polynomial) {
  Monomial shared = polynomial.begin()->first;
  mpz_class top = 0, bottom = 1;
  for (const auto& [monomial, coefficient] : polynomial) {
    for (auto& [atom, degree] : shared) degree = monomial.contains(atom) ? std::min(degree, monomial.at(atom)) : 0;
    top = gcd(top, coefficient.get_num());
    bottom = lcm(bottom, coefficient.get_den());
  }
  std::erase_if(shared, [](const auto& factor) { return factor.second == 0; });
  return {{shared, mpq_class(top) / bottom}};
}

}  // namespace fieldscope
