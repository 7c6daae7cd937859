#include "core/cloud/cloud_plan.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <numbers>
#include <numeric>

#include "core/base/error.h"
#include "core/formula/numbers.h"

namespace fieldscope {
namespace {

constexpr double most_visits = 1e18;  // They fit in a count.
// Of a coordinate, that go to telling pixels apart.
constexpr double most_float_bits = 17, most_bits_in_doubles = 46;
// A wider view sees most orbits anyway, and fewer orbits cannot pay for the trials.
constexpr double widest_view_for_importance = 0.5, least_orbits_for_importance = 50'000;

// About a second's work for a large picture.
u64 automatic_orbits(const CloudLayer& cloud, Size whole, const BackendInfo& device) {
  const double pixels = std::clamp(double(whole.pixels()), 0x1p15, 0x1p25), pace = device.is_cpu() ? 1 : 24;
  const auto steps = double(cloud.iterations_in_use());
  if (cloud.cloud == CloudKind::escaping) return u64(12 * pace * pixels);
  if (cloud.cloud == CloudKind::attractor) return u64(std::max(32 * pace * pixels / std::max(steps, 200.0), 128.0));
  // Each column has as many as the next.
  return u64(std::clamp(24 * pace * pixels / whole.width / steps, 4.0, 1024.0)) * whole.width;
}

glm::dmat2 pixels_to_plane(const Tile& tile) {
  const PixelAxes axes = pixel_axes(tile.view, tile.whole);
  return axes.to_plane() * std::ldexp(1.0, axes.exponent);
}

double bits_to_tell_pixels(const Tile& tile) {
  return std::log2(std::max(larger_part(rounded(tile.view.center)), 1.0)) - log2_pixel_size(tile.view, tile.whole);
}

}  // namespace

CloudPlan::CloudPlan(const CloudLayer& cloud, const CloudMap& map, const Scene& scene, Size picture,
                     const RenderOptions& options, const BackendInfo& device)
    : tile(options.tile.value_or(Tile{scene.view, picture, {0, 0, picture.width, picture.height}})),
      orbits(cloud.points.value_or(automatic_orbits(cloud, tile.whole, device))),
      has_three_limits(cloud.has_three_limits()),
      bailout(cloud.bailout_in_use()),
      spread(cloud.spread) {
  constexpr double cost_of_a_round = 512;
  constexpr u32 longest_round = CloudJob<float>::longest_round;
  const u64 first = cloud.iterations_in_use();
  const std::array wanted{first, has_three_limits ? cloud.green.value_or(first) : first,
                          has_three_limits ? cloud.blue.value_or(first) : first};
  const u64 highest = std::ranges::max(wanted);
  if (std::ranges::min(wanted) < 1 || std::max(highest, cloud.settle_in_use()) > CloudLayer::max_iterations)
    throw BadInput(std::format("a cloud's iterations must be from 1 to {}", CloudLayer::max_iterations));
  if (orbits < 1 || double(orbits) * double(highest) > most_visits)
    throw BadInput("a cloud needs at least one point, and its points times its iterations may be at most 1e18");
  limits = {u32(wanted[0]), u32(wanted[1]), u32(wanted[2])};
  // The CPU's lanes cannot pause within a round.
  settle = divide_up(u32(cloud.settle_in_use()), longest_round) * longest_round;
  round_steps = std::bit_floor(u32(std::clamp<double>(cost_of_a_round / map.cost(scene.parameters), 1, longest_round)));
  for (const auto [re, im] : map.uniforms(scene.parameters))
    uniforms.insert(uniforms.end(), {bit_cast<u64>(re), bit_cast<u64>(im)});
  in_floats = (options.avoid_fp64 || !device.fast_doubles) && bits_to_tell_pixels(tile) <= most_float_bits;
  const bool would_pay = view_radius() < widest_view_for_importance && double(orbits) >= least_orbits_for_importance;
  by_importance =
      cloud.cloud == CloudKind::escaping &&
      (cloud.sampling == CloudSampling::automatic ? would_pay : cloud.sampling == CloudSampling::importance);
}

int CloudPlan::planes_of(int channel) const {
  if (!has_three_limits) return channel == 0 ? 1 : 0;
  return 1 + static_cast<int>(std::ranges::count_if(limits, [&](u32 limit) { return limit < limits.at(channel); }));
}

std::array<u32, 3> CloudPlan::sorted_limits() const {
  std::array<u32, 3> sorted = limits;
  std::ranges::sort(sorted);
  return sorted;
}

double CloudPlan::pixel_area() const { return std::abs(glm::determinant(pixels_to_plane(tile))); }

double CloudPlan::view_radius() const { return glm::length(pixels_to_plane(tile) * middle_of(tile.whole)); }

std::array<double, 2> CloudPlan::extent_of(const Box& part) const {
  const glm::dmat2 to_plane = pixels_to_plane(tile);
  const glm::dvec2 half(part.width / 2.0, part.height / 2.0);
  const double middle =
      tile.view.center.re.to_double() + (to_plane * (glm::dvec2(part.x, part.y) + half - middle_of(tile.whole))).x;
  const double reach = std::abs(to_plane[0].x) * half.x + std::abs(to_plane[1].x) * half.y;
  return {middle - reach, middle + reach};
}

bool CloudPlan::is_past_precision() const { return bits_to_tell_pixels(tile) > most_bits_in_doubles; }

template <class Real>
CloudFrame<Real> CloudPlan::frame() const {
  const PixelAxes axes = pixel_axes(tile.view, tile.whole);
  const glm::dmat2 to_pixels = glm::inverse(axes.to_plane()) * std::ldexp(1.0, -axes.exponent);
  const auto [x, y, width, height] = tile.part;
  return {.center = complex_cast<Real>(rounded(tile.view.center)),
          .across = {Real(to_pixels[0].x), Real(to_pixels[1].x)},
          .down = {Real(to_pixels[0].y), Real(to_pixels[1].y)},
          .middle = {Real(tile.whole.width) / 2, Real(tile.whole.height) / 2},
          .left = Real(x),
          .right = Real(x + width),
          .top = Real(y),
          .bottom = Real(y + height),
          .width = u32(width),
          .first_pixel = u32(y) * u32(width) + u32(x)};
}

template <class Real>
Strata<Real> CloudPlan::strata() const {
  const auto [left, right] = extent_of({0, 0, tile.whole.width, tile.whole.height});
  const auto [from, to] = extent_of({tile.part.x - 1, tile.part.y - 1, tile.part.width + 2, tile.part.height + 2});
  const auto count = u32(std::min(orbits, u64{1} << 31));
  // Steps of the golden share fall furthest from those before, and reach every stratum if they share no factor with it.
  auto stride = u32(count * (std::numbers::phi - 1));
  while (std::gcd(stride, count) != 1) ++stride;
  return {Real(left), Real((right - left) / count), count, stride, Real(from), Real(to)};
}

template CloudFrame<float> CloudPlan::frame() const;
template CloudFrame<double> CloudPlan::frame() const;
template Strata<float> CloudPlan::strata() const;
template Strata<double> CloudPlan::strata() const;

}  // namespace fieldscope
