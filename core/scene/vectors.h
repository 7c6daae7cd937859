// The host's vectors and matrices. Include glm only through this header, and never in one that kernels include.
#pragma once

// A new vector is zero, and a new matrix the identity.
#define GLM_FORCE_CTOR_INIT
#include <glm/mat2x2.hpp>
#include <glm/vec2.hpp>

#include <cmath>

namespace fieldscope {

// Unlike glm::length, it does not overflow or underflow on the way.
inline double length_of(glm::dvec2 vector) { return std::hypot(vector.x, vector.y); }

// Multiplies each coordinate by its own factor.
inline glm::dmat2 scaling(glm::dvec2 factors) { return {factors.x, 0, 0, factors.y}; }

// Between the plane's y, which runs up, and a picture's, which runs down.
inline constexpr glm::dvec2 flip_y{1, -1};

}  // namespace fieldscope
