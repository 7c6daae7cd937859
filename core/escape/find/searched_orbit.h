// An orbit in high precision with its derivative by the pixel, and what the searches that follow one have in common.
#pragma once

#include "core/escape/deep/big_machine.h"
#include "core/escape/find/landmark.h"
#include "core/escape/iterated_map.h"
#include "core/escape/pixel/jumps.h"

namespace fieldscope {

struct SearchedMap {
  // Throws BadInput if the map has other state or a stop test, or cannot be perturbed.
  SearchedMap(const FractalLayer& layer, const std::vector<Parameter>& scene_parameters);

  IteratedMap iterated;
  std::vector<Decimal> parameters;
  std::optional<DecimalComplex> julia_c;
  bool folds = false;
  u64 turn_count = 1;
  Graph graph;
  OrbitTape tape;  // Gives the next state, and then the step's slopes.
};

// A real-linear map of the plane, by the images of 1 and i.
struct BigSlope {
  BigComplex x, y;
};

class SearchedOrbit {
 public:
  // Of a derivative that only measures.
  static constexpr long rough_bits = 128;

  // The map must outlive it. z has the precision of `pixel`.
  SearchedOrbit(const SearchedMap& map, const BigComplex& pixel, long slope_bits);

  void step();

  u64 count() const { return count_; }
  const BigComplex& z() const { return machine_.z(); }
  const BigComplex& start() const { return start_; }
  const BigSlope& slope() const { return slope_; }
  LinearMap<double> wide_slope() const { return {slope_.x.to_wide(), slope_.y.to_wide()}; }
  // Of how much the steps after the first magnify lengths.
  double log2_gain() const { return log2_gain_; }

  // log2 of the first step's slope, 2^log2_offset from the start. Only before that step.
  double log2_first_slope(long log2_offset);

 private:
  enum Result { by_z_x, by_c_x, by_z_y, by_c_y };

  const BigComplex& result(Result which) const { return machine_.result(map_->tape.state_count + which); }
  void step_column(BigComplex& column, Result by_c);

  const SearchedMap* map_;
  BigMachine machine_;
  BigComplex start_;
  BigSlope slope_, step_slope_;
  BigComplex sum_, term_;
  u64 count_ = 0;
  double log2_gain_ = 0;
};

BigComplex difference(const BigComplex& a, const BigComplex& b);
// The offset that `slope` takes to `image`.
BigComplex preimage(const BigSlope& slope, const BigComplex& image);
Wide<double> preimage(const LinearMap<double>& slope, Wide<double> image);
// log2 of the square root of the area that it gives a unit square.
double log2_mean_stretch(const LinearMap<double>& slope);
Skew skew_that_undoes(const LinearMap<double>& slope);

struct Search {
  // In heights of the picture. What is this close to the place is what the user points at.
  static constexpr double close = 1.0 / 24;

  // Keeps a reference to the request.
  explicit Search(const SearchRequest& asked);

  // Throws BadInput unless the orbit is that of a critical point in the Mandelbrot plane. `sought` is a plural.
  void require_critical_orbit(const std::string& sought) const;
  // Reports, and is false once the search is stopped.
  bool goes_on(u64 period, int newton_step = 0) const;
  // Whether the orbit has escaped, settled on a cycle or reached the limit.
  bool is_over(const SearchedOrbit& orbit) const;
  // Throws BadInput, after a search that found nothing, if the layer's own limit is what ended its orbit.
  void blame_limit(u64 steps, const std::string& sought) const;
  static bool has_run_away(const SearchedOrbit& orbit);
  // The length of an offset in the plane, in heights of the picture.
  double heights(Wide<double> offset) const;
  double heights_to(const BigComplex& point) const { return heights(difference(point, origin).to_wide()); }

  const SearchRequest& request;
  SearchedMap map;
  long bits;
  BigComplex origin;  // The point at the place.
  int pixel_exponent;
  glm::dmat2 to_pixels;
};

}  // namespace fieldscope
