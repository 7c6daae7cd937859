// How an entry turns orbits into colour indices.
#pragma once

#include "core/files/import/fractint/settings.h"
#include "core/scene/colouring.h"

namespace fieldscope::fractint {

// `bailout` is a squared radius. Adds to `lost` what it cannot follow.
Indexing indexing_of(const Settings& settings, double bailout, std::vector<std::string>& lost);

// The squared radius that the entry asks for, or else the `usual` one.
Decimal bailout_of(const Settings& settings, int usual);

}  // namespace fieldscope::fractint
