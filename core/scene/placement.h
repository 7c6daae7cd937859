// Where an image lies in a picture, and how a spectrum shares the picture with the layers.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// The scene's image if its top visible layer is one; else null.
const Image* image_on_top(const Scene& scene);

// Shows all of the image, as large as a picture of this size allows.
View fitted_view(const Image& image, Size picture);

// Takes places in a picture to an image layer's columns and rows.
PixelMap picture_to_image(const View& view, Size picture);

bool is_over_image(const Scene& scene, Size picture, PixelPoint place);

// The size at which the layers are drawn. Beside a spectrum they have the picture's left half.
Size layer_size(const Scene& scene, Size picture);

}  // namespace fieldscope
