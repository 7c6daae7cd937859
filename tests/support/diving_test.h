// For tests that need a deep view with detail in it, of any map.
#pragma once

#include <algorithm>
#include <map>

#include "support/backend_test.h"

namespace fieldscope {

class DivingTest : public BackendTest {
 protected:
  // Any rounding changes the counts of long orbits in the Burning Ship's dust, so the limit is lowered to leave those
  // out.
  Scene without_chaos(Scene scene, Size picture) {
    Scene nudged = scene;
    nudged.view = panned(scene.view, picture, {1.0 / 512, 1.0 / 512});
    const std::vector<double> counts = render_values(scene, picture), aside = render_values(nudged, picture);
    std::vector<double> changed;
    for (size_t at = 0; at < counts.size(); ++at) {
      if (counts[at] != aside[at])
        changed.push_back(std::min(counts[at], aside[at]) < 0 ? std::max(counts[at], aside[at])
                                                              : std::min(counts[at], aside[at]));
    }
    std::ranges::sort(changed);
    const size_t tolerated = counts.size() / 16;
    if (changed.size() > tolerated)
      std::get<FractalLayer>(scene.layers[0].content).iterations = static_cast<unsigned>(changed[tolerated]);
    return scene;
  }

  // Follows detail down, by centring on a pixel that escapes late. Backs up where the detail runs out.
  std::optional<Scene> dive(const Scene& scene, int steps) {
    constexpr int side = 16;
    const std::vector<double> counts = render_values(scene, {side, side});
    std::map<double, int, std::greater<>> pixel_with_count;
    for (int at = 0; at < side * side; ++at) {
      if (counts[at] >= 0) pixel_with_count[counts[at]] = at;
    }
    if (pixel_with_count.size() < 4) return std::nullopt;
    if (steps == 0) return without_chaos(scene, {side, side});
    for (const size_t rank : {pixel_with_count.size() / 4, size_t{0}, pixel_with_count.size() / 2}) {
      const auto [count, at] = *std::next(pixel_with_count.begin(), static_cast<long>(rank));
      const int row = at / side;
      Scene deeper = scene;
      deeper.view = zoomed(panned(scene.view, {side, side}, {7.5 - at % side, 7.5 - row}), {side, side}, {8, 8}, 6);
      std::get<FractalLayer>(deeper.layers[0].content).iterations = static_cast<unsigned>(count) + 30;
      if (auto found = dive(deeper, steps - 1)) return found;
    }
    return std::nullopt;
  }
};

}  // namespace fieldscope
