// A measured field in host memory, ready to be sampled.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

enum class ImageKind { grey, colour, complex };

// One channel, row by row. Where a pixel is missing, its neighbours fill in for it.
struct ImagePlane {
  std::vector<float> texels;
  std::vector<float> spline;  // The coefficients of the cubic B-spline through the texels.
  std::vector<double> exact;  // The values themselves, if the texels had to round them.
};

struct Image {
  static constexpr int max_side = 32'768;

  Size size;
  ImageKind kind = ImageKind::grey;
  // Grey: the values. Colour: luminance, red, green and blue. Complex: the real and imaginary parts.
  std::vector<ImagePlane> planes;
  // A value is offset + scale * texel, so that floats serve data of any size and any distance from zero.
  double offset = 0, scale = 1;
  FieldLayer::Range range{0, 1};  // What black and white stand for.
  std::vector<u8> missing;        // 1 for each pixel that was NaN or infinite. Empty if none was.
  std::string warning;            // A sentence on what the file held that is not shown.
};

// Throws BadInput if an image of this size is past the limits, or would not fit in memory.
void validate_image_size(u64 width, u64 height, ImageKind kind);

// From numbers, row by row. `imaginary` is empty for a real image.
Image image_from_values(Size size, std::vector<double> real, std::vector<double> imaginary = {});

// From a picture's levels, which run from 0 to `white`, and become values from 0 to 1.
Image image_from_levels(Size size, ImageKind kind, int white,
                        const std::function<int(size_t pixel, int channel)>& level);

// The scene's image. Throws BadInput that says what `needs` it, if there is none.
const std::shared_ptr<const Image>& required_image(const Scene& scene, std::string_view needs);

}  // namespace fieldscope
