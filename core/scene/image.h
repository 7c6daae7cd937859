// A measured field in host memory, ready to be sampled.
#pragma once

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
  std::vector<u8> missing;        // 1 for each pixel that was NaN, infinite or a no-data value. Empty if none was.
  std::string warning;            // A sentence on what the file held that is not shown.
  bool is_stand_in = false;       // One undefined pixel, in place of a file that could not be read.
};

// The scene's image. Throws BadInput that says what `needs` it, if there is none.
const std::shared_ptr<const Image>& required_image(const Scene& scene, std::string_view needs);

}  // namespace fieldscope
