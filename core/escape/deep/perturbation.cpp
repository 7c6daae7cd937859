#include "core/escape/deep/perturbation.h"

#include <algorithm>
#include <format>

// An operation without a rule must not compile.
#pragma GCC diagnostic error "-Wswitch"

namespace fieldscope {
namespace {

using Kind = Constraint::Kind;

Perturbed fixed(Term value) { return {value, {value.graph}, value}; }
Perturbed moved(Term reference, Term offset) { return {reference, offset, reference + offset}; }
bool varies(const Perturbed& a) { return !a.offset.is_zero(); }

Perturbed operator-(Perturbed a) { return {-a.reference, -a.offset, -a.pixel}; }
Perturbed operator+(Perturbed a, Perturbed b) { return moved(a.reference + b.reference, a.offset + b.offset); }
Perturbed operator-(Perturbed a, Perturbed b) { return moved(a.reference - b.reference, a.offset - b.offset); }

Perturbed joined(Perturbed re, Perturbed im) {
  return {complex(re.reference, im.reference), complex(re.offset, im.offset), complex(re.pixel, im.pixel)};
}

// A part of a sum has the digits of that part's own terms; a part of a product has not.
Perturbed part(Op op, Perturbed a) {
  Perturbed result = moved(a.reference.with(op), a.offset.with(op));
  if (!a.pixel.is_zero() && (*a.pixel.graph)[a.pixel.id].op == Op::add) result.pixel = a.pixel.with(op);
  return result;
}

// For whole numbers, whose differences are exact.
Perturbed counted(Term reference, Term pixel) { return {reference, pixel - reference, pixel}; }

// A pixel that takes the other branch is offset by the difference of the reference's branches too.
Perturbed chosen(Term value, Perturbed condition, Perturbed a, Perturbed b) {
  const auto offset = [&](Perturbed branch) {
    return varies(condition) ? branch.reference - value + branch.offset : branch.offset;
  };
  return {value, select(condition.pixel, offset(a), offset(b)), select(condition.pixel, a.pixel, b.pixel)};
}

Perturbed chosen(Perturbed condition, Perturbed a, Perturbed b) {
  return chosen(select(condition.reference, a.reference, b.reference), condition, a, b);
}

Term is_nought(Term a) { return equal(a, a.number(0)); }

Term full_turn(Term any) { return complex(any.number(0), any.number(2) * any.leaf(Op::pi)); }

// log(A + a) - log(A) is this ratio plus so many full turns.
struct LogChange {
  Term ratio, turns;

  explicit LogChange(Perturbed a)
      : ratio(varies(a) ? log_offset(a.reference, a.offset) : a.offset),
        turns(varies(a) ? cut_turns(im(a.reference), im(a.offset), im(ratio)) : a.offset) {}
};

[[noreturn]] void refuse(std::string_view what) { throw Unperturbable(std::format("{} cannot be perturbed", what)); }

}  // namespace

void Perturbation::set_offset(Variable variable, Term offset) {
  const Term reference{graph_, graph_->add(variable)};
  for (auto* known : {&known_, &known_guarded_}) known->insert_or_assign(reference.id, moved(reference, offset));
}

Perturbed Perturbation::number(double value) const { return fixed(Term{graph_}.number(value)); }

void Perturbation::require(Kind kind, Term value) {
  if (is_guarded_) return;  // The same operation has been met outside.
  const Constraint constraint{kind, value.node()};
  if (std::ranges::find(constraints_, constraint) == constraints_.end()) constraints_.push_back(constraint);
}

Perturbed Perturbation::operator()(NodeId id) {
  if (id == no_node) return number(0);
  auto& known = is_guarded_ ? known_guarded_ : known_;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  const Node node = (*graph_)[id];
  const Perturbed a = (*this)(node.a), b = (*this)(node.b), c = (*this)(node.c);
  const bool is_uniform = !varies(a) && !varies(b) && !varies(c);
  if (is_uniform && has_any(node.op, Property::series) && !a.reference.is_real()) refuse(name_of(node.op));
  return known.emplace(id, is_uniform ? fixed({graph_, id}) : apply(node, a, b)).first->second;
}

Perturbed Perturbation::branch(const Node& node) {
  const Perturbed condition = (*this)(node.a), plain = chosen(condition, (*this)(node.b), (*this)(node.c));
  if (is_guarded_ || !varies(condition)) return plain;
  is_guarded_ = true;
  const Perturbed a = (*this)(node.b), b = (*this)(node.c);
  is_guarded_ = false;
  return chosen(plain.reference, condition, a, b);
}

Perturbed Perturbation::product(Perturbed a, Perturbed b) {
  if (varies(a) && varies(b)) {
    require(Kind::smooth, a.reference);
    require(Kind::smooth, b.reference);
  }
  const Term reference = a.reference * b.reference, pixel = a.pixel * b.pixel;
  // The earlier node has the cheaper value at the pixel.
  if (varies(a) && (!varies(b) || b.reference.id < a.reference.id)) std::swap(a, b);
  return {reference, a.pixel * b.offset + a.offset * b.reference, pixel};
}

Perturbed Perturbation::quotient(Perturbed a, Perturbed b) {
  if (!varies(b)) return product(a, fixed(b.reference.number(1) / b.reference));
  require(Kind::smooth, b.reference);
  if (varies(a)) require(Kind::smooth, a.reference);
  const Term on_pole = is_guarded_ ? is_nought(b.reference) : Term{graph_}, left_out = on_pole * a.reference;
  const Term value = (a.reference - left_out) / (b.reference + on_pole);
  return {value, (a.offset + left_out - value * b.offset) / b.pixel, a.pixel / b.pixel};
}

Perturbed Perturbation::squared(Perturbed a) {
  if (varies(a)) require(Kind::smooth, a.reference);
  return {square(a.reference), (a.reference + a.pixel) * a.offset, square(a.pixel)};
}

Perturbed Perturbation::absolute(Perturbed a) {
  if (!varies(a)) return fixed(abs(a.reference));
  require(a.reference.is_real() ? Kind::edge : Kind::smooth, a.reference);
  return {abs(a.reference), abs_offset(a.reference, a.offset), abs(a.pixel)};
}

Perturbed Perturbation::direction(Perturbed a) {
  const Term value = sign(a.reference);
  const Perturbed size = absolute(a);
  if (a.reference.is_real()) return moved(value, sign(a.reference + a.offset) - value);
  return moved(value, (a.offset - value * size.offset) / (size.pixel + is_nought(size.pixel)));
}

Perturbed Perturbation::exponential(Perturbed a) {
  const Term value = exp(a.reference);
  require(Kind::smooth, value);
  return moved(value, value * expm1(a.offset));
}

Perturbed Perturbation::logarithm(Perturbed a) {
  if (!varies(a)) return fixed(log(a.reference));
  require(Kind::smooth, a.reference);
  require(Kind::cut, a.reference);
  const LogChange change(a);
  const Term value = log(is_guarded_ ? a.reference + is_nought(a.reference) : a.reference);
  return moved(value, change.ratio + change.turns * full_turn(a.reference));
}

Perturbed Perturbation::raised_to(Perturbed a, Perturbed b) {
  Term value = power(a.reference, b.reference);
  if (!varies(a) && !varies(b)) return fixed(value);
  if (is_guarded_) value = select(is_nought(a.reference), value.number(0), value);
  require(Kind::smooth, value);
  if (varies(a)) {
    require(Kind::smooth, a.reference);
    require(Kind::cut, a.reference);
  }
  const LogChange change(a);
  // log_offset takes the logarithm of a base of 0 to be 0.
  const Term log_base = log(a.reference + is_nought(a.reference));
  // Whole turns change nothing, and would only swamp a small offset.
  const Term spare = b.reference - round(re(b.reference)) + b.offset;
  const Term exponent = b.pixel * change.ratio + b.offset * log_base + change.turns * (spare * full_turn(value));
  return moved(value, power_offset(a.reference, exponent, value));
}

// f(A + a) - f(A) = 2 sin(a/2) (f'(A) cos(a/2) - f(A) sin(a/2)).
Perturbed Perturbation::wave(Op op, Perturbed a) {
  require(Kind::smooth, sin(a.reference));
  require(Kind::smooth, cos(a.reference));
  const Term value = a.reference.with(op), slope = op == Op::sin ? cos(a.reference) : -sin(a.reference);
  const Term half = a.offset * value.number(0.5), sine = sin(half);
  return moved(value, (sine + sine) * (slope * cos(half) - value * sine));
}

Perturbed Perturbation::turned(Perturbed a) { return product(fixed(a.reference.leaf(Op::imaginary_unit)), a); }

Perturbed Perturbation::area_sine(Perturbed a) { return logarithm(a + root(squared(a) + number(1))); }

Perturbed Perturbation::area_tangent(Perturbed a) {
  return product(number(0.5), logarithm(number(1) + a) - logarithm(number(1) - a));
}

// The gap between the sides is taken in high precision, so a pixel falls on its own side however near that is.
Perturbed Perturbation::compared(Op op, Perturbed a, Perturbed b) {
  const bool is_order = op == Op::less || op == Op::less_equal;
  const Perturbed gap = is_order ? part(Op::re, b) - part(Op::re, a) : b - a;
  if (varies(gap)) require(is_order ? Kind::edge : Kind::smooth, gap.reference);
  const Term zero{graph_};
  return counted(zero.with(op, gap.reference), zero.with(op, gap.pixel));
}

Perturbed Perturbation::floored(Perturbed a) {
  if (!varies(a)) return fixed(floor(a.reference));
  const Term past_whole = a.reference - round(a.reference);
  require(Kind::edge, past_whole);
  return moved(floor(a.reference), floor(past_whole + a.offset) - floor(past_whole));
}

Perturbed Perturbation::whole(Op op, Perturbed a) {
  if (!varies(a)) return fixed(a.reference.with(op));
  if (op != Op::round) return op == Op::floor ? floored(a) : -floored(-a);
  const Perturbed is_negative = compared(Op::less, a, number(0)), below = -floored(number(0.5) - a);
  return chosen(is_negative, below, floored(a + number(0.5)));
}

// A is a whole number of times B, and a rest of at most half of it.
Perturbed Perturbation::remainder(Perturbed a, Perturbed b) {
  const Term value = mod(a.reference, b.reference);
  if (!varies(a) && !varies(b)) return fixed(value);
  const Term rest = value - b.reference * round(value / b.reference);
  require(Kind::edge, rest);
  const Term moved_by = a.offset - round((a.reference - rest) / b.reference) * b.offset, own_rest = rest + moved_by;
  const Term wraps = round(re((own_rest - mod(own_rest, b.pixel)) / b.pixel));
  return moved(value, moved_by - wraps * b.offset - (wraps - floor(rest / b.reference)) * b.reference);
}

Perturbed Perturbation::apply(const Node& node, Perturbed a, Perturbed b) {
  const auto tangent = [&](Perturbed angle) {
    const Perturbed sine = wave(Op::sin, angle);
    return quotient(sine, wave(Op::cos, angle));
  };
  // What is real stays known to be, though an identity passes through complex numbers.
  const auto as_real_as = [&](Perturbed operand, Perturbed value) {
    return operand.reference.is_real() ? part(Op::re, value) : value;
  };
  const Term any = a.reference;
  switch (node.op) {
    case Op::copy: return a;
    case Op::negate: return -a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::conj: return {conj(a.reference), conj(a.offset), conj(a.pixel)};
    case Op::re:
    case Op::im: return part(node.op, a);
    case Op::complex: return joined(a, b);
    case Op::multiply: return product(a, b);
    case Op::multiply_add: return product(a, b) + (*this)(node.c);
    case Op::divide: return quotient(a, b);
    case Op::square: return squared(a);
    case Op::abs: return absolute(a);
    case Op::sign: return direction(a);
    case Op::exp: return exponential(a);
    case Op::expm1: return moved(expm1(a.reference), exponential(a).offset);
    case Op::log: return logarithm(a);
    case Op::log1p: return logarithm(number(1) + a);
    case Op::power: return raised_to(a, b);
    case Op::power_int:
    case Op::power_ratio: return raised_to(a, fixed(any.number(node.integer) / any.number(node.denominator)));
    case Op::sqrt: return root(a);
    case Op::cbrt: return raised_to(a, fixed(any.number(1) / any.number(3)));
    case Op::sin:
    case Op::cos: return wave(node.op, a);
    case Op::tan: return tangent(a);
    case Op::sinh: return as_real_as(a, -turned(wave(Op::sin, turned(a))));
    case Op::cosh: return as_real_as(a, wave(Op::cos, turned(a)));
    case Op::tanh: return as_real_as(a, -turned(tangent(turned(a))));
    case Op::asin: return -turned(area_sine(turned(a)));
    case Op::acos: return fixed(any.leaf(Op::pi) / any.number(2)) + turned(area_sine(turned(a)));
    case Op::atan: return as_real_as(a, -turned(area_tangent(turned(a))));
    case Op::asinh: return as_real_as(a, area_sine(a));
    case Op::acosh: {
      const Perturbed first = root(a + number(1));
      return logarithm(a + product(first, root(a - number(1))));
    }
    case Op::atanh: return area_tangent(a);
    case Op::arg: return part(Op::im, logarithm(a));
    case Op::atan2: return part(Op::im, logarithm(joined(b, a)));
    case Op::hypot: {
      const Perturbed first = absolute(a);
      return absolute(joined(first, absolute(b)));
    }
    case Op::min:
    case Op::max: {
      if (!a.reference.is_real() || !b.reference.is_real())
        return chosen(node.op == Op::min ? compared(Op::less, b, a) : compared(Op::less, a, b), b, a);
      const Perturbed gap = absolute(a - b);
      return product(number(0.5), node.op == Op::min ? a + b - gap : a + b + gap);
    }
    case Op::floor:
    case Op::ceil:
    case Op::round: {
      const Perturbed first = whole(node.op, part(Op::re, a));
      return a.reference.is_real() ? first : joined(first, whole(node.op, part(Op::im, a)));
    }
    case Op::mod: {
      const Perturbed x = part(Op::re, b), y = part(Op::im, b), first = remainder(part(Op::re, a), x);
      if (a.reference.is_real()) return first;
      return joined(first, remainder(part(Op::im, a),
                                     b.reference.is_real() ? x : chosen(compared(Op::equal, y, number(0)), x, y)));
    }
    case Op::less:
    case Op::less_equal:
    case Op::equal:
    case Op::not_equal: return compared(node.op, a, b);
    case Op::both:
    case Op::either: return counted(a.reference.with(node.op, b.reference), a.pixel.with(node.op, b.pixel));
    case Op::select: return branch(node);
    case Op::erf:
    case Op::erfc:
    case Op::gamma:
    case Op::lgamma:
    case Op::polygamma:
    case Op::sinc:
    case Op::lambertw:
    case Op::zeta:
    case Op::besselj:
    case Op::bessely:
    case Op::binomial:
    case Op::image: refuse(name_of(node.op));
    case Op::infinity: FS_LOOP_OPERATIONS(FS_CASE) refuse("a sum, a product or an integral");
    case Op::pi:
    case Op::euler:
    case Op::imaginary_unit:
    case Op::undefined:
      FS_LEAVES(FS_CASE)
      FS_TALLY_OPERATIONS(FS_CASE) FS_ENCLOSURE_OPERATIONS(FS_CASE) FS_OFFSET_OPERATIONS(FS_CASE) break;
  }
  throw std::logic_error("an operation has no offset");
}

}  // namespace fieldscope
