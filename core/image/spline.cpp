#include "core/image/spline.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/image/pixel/mirror.h"

namespace fieldscope {
namespace {

// Lines are filtered side by side, which vectorises and hides the latency of the recursion.
constexpr int lanes = 16;

struct Lines {
  int count, length;
  size_t line_stride, step;
};

Lines rows_of(Size size) { return {size.height, size.width, size_t(size.width), 1}; }
Lines columns_of(Size size) { return {size.width, size.height, 1, size_t(size.width)}; }

void fill_gaps_along(std::span<float> texels, Lines lines) {
  for (int line = 0; line < lines.count; ++line) {
    const auto at = [&](int index) -> float& { return texels[line * lines.line_stride + index * lines.step]; };
    int before = -1;
    for (int after = 0; after <= lines.length; ++after) {
      if (after < lines.length && std::isnan(at(after))) continue;
      if (before < 0 && after == lines.length) break;
      const float from = at(before < 0 ? after : before), to = at(after == lines.length ? before : after);
      for (int gap = before + 1; gap < after; ++gap) {
        at(gap) = std::lerp(from, to, float(gap - before) / float(after - before));
      }
      before = after;
    }
  }
}

// Undoes the spline's blur of (1, 4, 1) / 6 by a recursion each way. `values` is [length][lanes].
void prefilter(std::span<double> values, int length) {
  constexpr double pole = std::numbers::sqrt3 - 2, gain = -6 * pole;
  constexpr int horizon = 24;  // The pole's power is 2e-14 by then.
  const auto at = [&](int index, int lane) -> double& { return values[size_t(index) * lanes + lane]; };
  for (int lane = 0; lane < lanes; ++lane) {
    double start = 0;
    for (int index = horizon; index >= 0; --index) start = start * pole + at(mirrored_index(index, length), lane);
    at(0, lane) = start;
  }
  for (int index = 1; index < length; ++index) {
    for (int lane = 0; lane < lanes; ++lane) at(index, lane) += pole * at(index - 1, lane);
  }
  for (int lane = 0; lane < lanes; ++lane) {
    at(length - 1, lane) = gain / (1 - pole * pole) * (at(length - 1, lane) + pole * at(length - 2, lane));
  }
  for (int index = length - 2; index >= 0; --index) {
    for (int lane = 0; lane < lanes; ++lane) at(index, lane) = gain * at(index, lane) + pole * at(index + 1, lane);
  }
}

void prefilter_along(std::span<float> texels, Lines lines) {
  if (lines.length == 1) return;
  std::vector<double> values(size_t(lines.length) * lanes);
  for (int first = 0; first < lines.count; first += lanes) {
    const auto each = [&, used = std::min(lanes, lines.count - first)](const auto& copy) {
      for (size_t index = 0; index < size_t(lines.length); ++index) {
        for (int lane = 0; lane < used; ++lane) {
          copy(values[index * lanes + lane], texels[(first + lane) * lines.line_stride + index * lines.step]);
        }
      }
    };
    each([](double& value, float texel) { value = texel; });
    prefilter(values, lines.length);
    // Flushing the tails that die away into black keeps slow denormal floats out of the plane.
    each([](double value, float& texel) { texel = std::abs(value) < 1e-30 ? 0 : float(value); });
  }
}

}  // namespace

void fill_gaps(std::span<float> texels, Size size) {
  fill_gaps_along(texels, rows_of(size));
  fill_gaps_along(texels, columns_of(size));
  std::ranges::replace_if(texels, [](float texel) { return std::isnan(texel); }, 0.0F);
}

std::vector<float> spline_coefficients(std::span<const float> texels, Size size) {
  std::vector<float> coefficients(texels.begin(), texels.end());
  prefilter_along(coefficients, rows_of(size));
  prefilter_along(coefficients, columns_of(size));
  return coefficients;
}

}  // namespace fieldscope
