// Finds the view that frames a plot.
#pragma once

#include <stop_token>

#include "core/scene/scene.h"

namespace fieldscope {

// A curve that ends is framed whole. One that goes on keeps the view's range along that way, and gets the range across
// that shows it there, poles aside. Throws BadInput that says why there is none. The result of a stopped search means
// nothing.
View view_fitted_to(const PlotLayer& plot, const Scene& scene, Size picture, const std::stop_token& stop);

}  // namespace fieldscope
