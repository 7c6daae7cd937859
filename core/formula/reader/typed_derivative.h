// The derivatives that a formula asks for. Unlike the table's rules, they are undefined where there is no derivative.
#pragma once

#include "core/formula/reader/names.h"

namespace fieldscope {

constexpr int max_derivative_order = 32;

// Of f'(argument), where `body` is f(variable). A refusal points at `place`.
NodeId derivative_at(Builder& builder, Names& names, NodeId body, NodeId variable, NodeId argument, int order,
                     const Token& place);

// Of d/dx F, with all other names held still.
NodeId partial_derivative(Builder& builder, Names& names, NodeId body, NodeId variable, int order, const Token& place);

// `value`, which was derived from `source`, only where that is defined.
NodeId within_domain_of(Builder& builder, NodeId value, NodeId source);

}  // namespace fieldscope
