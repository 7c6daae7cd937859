// Finds minibrots, Misiurewicz points and the skew of a view.
//
// A search takes from milliseconds to minutes, so call it off the UI thread. It gives nothing if it is stopped, and
// throws BadInput, saying why, if the layer has no such points or none is near.
#pragma once

#include <atomic>
#include <optional>
#include <stop_token>
#include <string>

#include "core/scene/scene.h"
#include "core/scene/skew.h"

namespace fieldscope {

struct Landmark {
  enum class Kind {
    minibrot,     // The nucleus of a small copy of the set, or of a bulb: its critical orbit is a cycle.
    misiurewicz,  // The middle of a spiral, a branch point or a tip: its critical orbit lands on a cycle that repels.
  };

  Kind kind = Kind::minibrot;
  DecimalComplex point;
  u64 period = 0;
  u64 preperiod = 0;         // The steps from the first z to the cycle.
  double log2_size = 0;      // Of a minibrot, beside the whole set.
  double log2_span = 0;      // Of the view that frames it.
  std::optional<Skew> skew;  // What shows a folded map's minibrot in its true shape.
};

// For another thread to read.
struct SearchProgress {
  std::atomic<u64> period = 0;       // Being refined, or else the steps looked at so far.
  std::atomic<int> newton_step = 0;  // 0 until there is a period to refine.
};

struct SearchRequest {
  FractalLayer layer;
  std::vector<Parameter> parameters;
  View view;
  Size size;
  PixelPoint place;  // Where to look.
  std::stop_token stop;
  SearchProgress* progress = nullptr;
};

// The one of lowest period close to the place, or else the nearest in the picture.
std::optional<Landmark> find_minibrot(const SearchRequest& request);
// Likewise the one whose orbit repeats soonest. It has digits for 1e300 more zoom.
std::optional<Landmark> find_misiurewicz_point(const SearchRequest& request);
// What shows the shapes at the place unstretched, in either plane.
std::optional<Skew> find_skew(const SearchRequest& request);

// Centred on the landmark. For a minibrot, it is `share` of the octaves from `from` to the view that frames it.
View view_toward(const Landmark& landmark, const View& from, double share = 1);

// Such as "Minibrot of period 3, at a depth of 0.019".
std::string describe(const Landmark& landmark);

}  // namespace fieldscope
