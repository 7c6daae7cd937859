// Polynomials with exact rational coefficients, in nodes of a graph.
#pragma once

#include <gmpxx.h>

#include <map>
#include <optional>

#include "core/formula/graph.h"

namespace fieldscope {

// Powers of atoms: nodes that are not themselves sums or products.
using Monomial = std::map<NodeId, int>;
using Polynomial = std::map<Monomial, mpq_class>;

constexpr size_t most_polynomial_terms = 64;
constexpr int most_polynomial_degree = 64;

Polynomial plus_multiple(Polynomial a, const Polynomial& b, const mpq_class& factor);
Polynomial product(const Polynomial& a, const Polynomial& b);

// Whether it is small enough to go on computing with.
bool is_modest(const Polynomial& polynomial);

// The greatest in lexicographic order, so that the leading term of a product is the product of the leading terms.
const Polynomial::value_type& leading_term(const Polynomial& polynomial);

// Of a polynomial whose leading coefficient is 1.
std::optional<Polynomial> exact_root(const Polynomial& polynomial, int degree);

// For a divisor that is not zero.
std::optional<Polynomial> exact_quotient(const Polynomial& polynomial, const Polynomial& divisor);

// The greatest common divisor of two polynomials in the same one atom, if it is not a constant.
std::optional<Polynomial> common_factor(Polynomial a, Polynomial b);

// The greatest term that divides each of a polynomial's, and leaves them whole coefficients.
Polynomial common_term(const Polynomial& polynomial);

}  // namespace fieldscope
