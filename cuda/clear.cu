#include "cuda/clear.h"
#include "cuda/for_each_pixel.h"

namespace fieldscope {
namespace {

struct Clear {
  Canvas canvas;
  Rgba colour;

  __device__ void operator()(int x, int y) const { canvas.at(x, y) = colour; }
};

}  // namespace

void clear_canvas(Gpu& gpu, Canvas canvas, Rgba colour) {
  for_each_pixel(gpu, "clear", canvas.width, canvas.height, Clear{canvas, colour});
}

}  // namespace fieldscope
