// Steers an adaptive quadrature over (0, 1), one value at a time, so that a tape can pause anywhere in it.
//
// Panels go from left to right, each with Kronrod's 15 points. The polynomial through those is compared with the
// integrand at the panel's ends, which also finds a jump that lies outside the outermost point.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

template <class Real>
struct QuadratureNode {
  static constexpr int count = 17;

  Real place, weight;
  Real at_left, at_right;  // Its shares in the polynomial's miss at each end.
};

template <class Real>
FS_OUTLINE QuadratureNode<Real> quadrature_node(int number) {
  static constexpr Real places[] = {0,
                                    0.00427231443959368,
                                    0.025446043828620736,
                                    0.06756778832011547,
                                    0.12923440720030277,
                                    0.20695638226615443,
                                    0.2970774243113014,
                                    0.39610752249605075,
                                    0.5,
                                    0.6038924775039493,
                                    0.7029225756886985,
                                    0.7930436177338456,
                                    0.8707655927996972,
                                    0.9324322116798845,
                                    0.9745539561713793,
                                    0.9957276855604064,
                                    1};
  static constexpr Real weights[] = {0,
                                     0.011467661005264612,
                                     0.03154604631498928,
                                     0.052395005161125094,
                                     0.07032662985776296,
                                     0.08450236331963396,
                                     0.09517528903239271,
                                     0.10221647003764944,
                                     0.10474107054236391,
                                     0.10221647003764944,
                                     0.09517528903239271,
                                     0.08450236331963396,
                                     0.07032662985776296,
                                     0.052395005161125094,
                                     0.03154604631498928,
                                     0.011467661005264612,
                                     0};
  static constexpr Real shares[] = {-1,
                                    1.4539837311033124,
                                    -0.7066739934045738,
                                    0.4200471997208829,
                                    -0.2914186959199906,
                                    0.22117597022489272,
                                    -0.17457035156224132,
                                    0.13978343178290836,
                                    -0.11292917291898148,
                                    0.09168729684857096,
                                    -0.07377897964426246,
                                    0.057719118618911436,
                                    -0.04325081597817398,
                                    0.030438309530367934,
                                    -0.01845157704696343,
                                    0.006238528645340283,
                                    0};
  return {places[number], weights[number], shares[number], shares[QuadratureNode<Real>::count - 1 - number]};
}

// What the estimate needs of the integrand at one point.
template <class Real>
struct IntegrandSample {
  Real value;
  Real size, noise;  // Its magnitude, and how far from `value` it may be.
  Real coarseness;   // The rounding of the point, in units of epsilon along (0, 1).
};

enum class PanelOutcome { unfinished, accepted, rejected, last, diverges };

// All zero but for its width at the start. Every member is a Real, as each lives in a slot.
template <class Real>
struct Quadrature {
  static constexpr int members = 10;
  // Off the middle, so that neither symmetry nor a round number can fool the first panel.
  static constexpr Real first_width = Real(0.6180339887);

  Real start, width, node;
  Real left_miss, right_miss, size, noise, coarseness;  // Of this panel.
  Real scale, error;                                    // Of the whole.

  FS_INLINE bool is_last_panel() const { return width >= 1 - start; }

  // The ends of the whole range are never asked for, since the integrand may have no value there.
  FS_INLINE QuadratureNode<Real> wanted(Real& from_left, Real& from_right) const {
    const QuadratureNode<Real> at = quadrature_node<Real>(int(node));
    from_left = fma(width, at.place, start);
    from_right = fma(-width, at.place, 1 - start);
    return at;
  }

  FS_INLINE PanelOutcome take(QuadratureNode<Real> at, IntegrandSample<Real> sample) {
    left_miss += at.at_left * sample.value;
    right_miss += at.at_right * sample.value;
    size += at.weight * sample.size;
    noise += at.weight * sample.noise;
    coarseness = greater(coarseness, sample.coarseness);
    node += 1;
    return node < QuadratureNode<Real>::count - (is_last_panel() ? 1 : 0) ? PanelOutcome::unfinished : judge();
  }

  // Toward an infinite bound, panels keep to a share of their distance, so that a far peak still meets a point.
  FS_INLINE void keep_short(bool has_start, bool has_end) {
    constexpr Real far = Real(3e-3);
    if (!has_start) width = lesser(width, greater(start / 3, far));
    if (!has_end && 1 - start > far) width = lesser(width, (1 - start) / Real(4.1));
    width = (start + width) - start;  // So that panels meet exactly.
  }

 private:
  FS_INLINE PanelOutcome judge() {
    constexpr bool is_float = sizeof(Real) == 4;
    constexpr Real epsilon = is_float ? 0x1p-23 : 0x1p-52, narrowest = is_float ? 1e-15 : 1e-60;
    constexpr Real tolerance = is_float ? 4e-6 : 2e-13, negligible = is_float ? 4e-3 : 1e-5;
    constexpr Real cost_of_a_miss = Real(0.05);  // A jump costs the panel no more than this share of the miss.
    const Real area = size * width;
    const Real miss = (start > 0 ? fabs(left_miss) : 0) + (is_last_panel() ? 0 : fabs(right_miss));
    const Real estimate = cost_of_a_miss * miss * width;
    scale = greater(scale, area);
    const Real allowed = tolerance * scale + noise * width / 2 + 8 * epsilon * coarseness * size;
    const bool can_shrink = width > greater(1024 * epsilon * coarseness, narrowest);
    if (!can_shrink && area > negligible * scale && estimate > area / 1024) return PanelOutcome::diverges;
    const bool is_accepted = estimate <= allowed || !can_shrink, is_last = is_last_panel();
    if (is_accepted) {
      // So narrow a panel lies at a jump or a singularity, where the estimate is no longer generous.
      const Real caution = width * width < 4096 * epsilon ? 64 : 1;
      error += caution * (estimate <= allowed ? estimate : area) + 8 * epsilon * area;
      start += width;
    }
    const Real factor = estimate > 0 ? Real(0.85) * pow(allowed / estimate, Real(1) / 16) : 8;
    width *= is_accepted ? clamped(estimate < allowed / 4096 ? factor * factor : factor, Real(0.85), Real(8))
                         : clamped(factor, Real(0.25), Real(0.6));
    // A sliver at the end would put its points too near a singularity there.
    const Real rest = 1 - start;
    width = width >= rest && start > 0 ? rest : start > 0 ? lesser(width, rest * Real(0.75)) : width;
    node = start > 0 ? 0 : 1;
    left_miss = right_miss = size = noise = coarseness = 0;
    return !is_accepted ? PanelOutcome::rejected : is_last ? PanelOutcome::last : PanelOutcome::accepted;
  }
};

}  // namespace fieldscope
