// Finds where a cloud lies, from a few orbits on the host.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// A view of all of it, for a picture of this size. Throws BadInput if the map is wrong.
View view_of_cloud(const CloudLayer& cloud, const std::vector<Parameter>& parameters, Size picture);

// That, if the scene's backdrop is a sound cloud; else its home view.
View whole_view(const Scene& scene, Size picture);

}  // namespace fieldscope
