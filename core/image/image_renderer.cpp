#include "core/image/image_renderer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/image/device_image.h"
#include "core/image/kernels.h"
#include "core/render/colour_range.h"
#include "core/render/hue_wheel.h"
#include "core/render/theme.h"
#include "core/scene/placement.h"

namespace fieldscope {
namespace {

constexpr double most_samples_a_side = 8;

template <class Real>
ImageFrame<Real> frame_of(const PixelMap& map, Size picture, Size image) {
  const PixelPoint middle = map(middle_of(picture));
  const auto whole = [](double place, int count) { return place > 0 ? int(std::min<double>(place, count)) : 0; };
  const int column = whole(middle.x, image.width), row = whole(middle.y, image.height);
  return {column,
          row,
          Real(middle.x - column),
          Real(map.linear[0].x),
          Real(map.linear[1].x),
          Real(middle.y - row),
          Real(map.linear[0].y),
          Real(map.linear[1].y)};
}

template <class Number>
const void* upload(Buffer<std::byte>& buffer, const std::vector<Number>& numbers) {
  buffer.assign(std::as_bytes(std::span(numbers)));
  return buffer.data();
}

class ImageRenderer final : public LayerRenderer {
 public:
  explicit ImageRenderer(Backend& backend)
      : backend_(&backend), palette_(backend), real_(backend), imaginary_(backend) {}

  void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) override {
    const auto& settings = std::get<ImageLayer>(layer.content);
    const auto& image = required_image(scene, "an image layer");
    const Palette* colours = &find_palette(settings.palette);
    validate(settings.range);
    if (!textures_ || textures_->source() != scene.image) {
      textures_ = DeviceImage(*backend_, scene.image, ImageUse::display);
      grid_.reset();
      is_new_ = true;
    }
    if (image->kind == ImageKind::complex && !colours->cyclic) colours = &hue_wheel;
    if (colours != colours_) palette_.assign(sample_palette(*colours, field_palette_size));
    colours_ = colours;
    range_ = settings.range.value_or(image->range);
    size_ = size;
    to_image_ = picture_to_image(scene.view, size);
    smooths_ = options.samples > 1 && scene.image.interpolation != Interpolation::nearest;
    background_ = theme_colours(scene).background;
  }

  Step advance() override { return std::exchange(is_new_, false) ? Step::launched : Step::finished; }

  void paint(Canvas canvas) override {
    const double step = std::max(length_of(to_image_.linear[0]), length_of(to_image_.linear[1]));
    for_each_pixel(
        *backend_, canvas.width, canvas.height,
        PaintImage{.canvas = canvas,
                   .image = textures_->sampler(),
                   .frame = frame_of<float>(to_image_, size_, image().size),
                   .samples_a_side = smooths_ && step > 1.5 ? int(std::min(step + 0.5, most_samples_a_side)) : 1,
                   .black = float((range_.low - image().offset) / image().scale),
                   .per_texel = float(image().scale / 2 / (range_.high / 2 - range_.low / 2)),
                   .palette = colours_->name == "grey" ? nullptr : palette_.data(),
                   .background = background_},
        image_fetches);
  }

  bool is_opaque() const override { return true; }

  LayerStatus status() const override {
    return {.number_type = "float",
            .progress = 1,
            .sharp = true,
            .warning = image().warning,
            .range = image().kind == ImageKind::complex ? std::nullopt : std::optional(range_)};
  }

  std::vector<double> values() override {
    if (image().kind == ImageKind::complex) {
      throw BadInput("a complex image has two numbers a pixel; ask for a field such as abs(image(x, -y))");
    }
    const DeviceImage textures(*backend_, textures_->source(), ImageUse::values);
    const Buffer<double> values(*backend_, size_.pixels());
    for_each_pixel(*backend_, size_.width, size_.height,
                   ResampleImage{values.data(), size_.width, size_.height, textures.sampler(),
                                 frame_of<double>(to_image_, size_, image().size)},
                   image_fetches);
    return values.read();
  }

  // The image's own pixels, whatever the view.
  ValueGrid value_grid() override {
    if (grid_) return *grid_;
    const bool is_rounded = !image().planes.front().exact.empty();
    const auto plane = [&](Buffer<std::byte>& buffer, const ImagePlane& source) {
      return is_rounded ? upload(buffer, source.exact) : upload(buffer, source.texels);
    };
    grid_ = {.form = is_rounded ? ValueForm::doubles : ValueForm::floats,
             .width = image().size.width,
             .height = image().size.height,
             .data = plane(real_, image().planes.front()),
             .imaginary = image().kind == ImageKind::complex ? plane(imaginary_, image().planes.back()) : nullptr,
             .missing = textures_->sampler().missing,
             .offset = is_rounded ? 0 : image().offset,
             .scale = is_rounded ? 1 : image().scale};
    return *grid_;
  }

 private:
  const Image& image() const { return *textures_->source().pixels; }

  Backend* backend_;
  std::optional<DeviceImage> textures_;
  bool is_new_ = false;  // Its upload is still to be reported as a slice.
  const Palette* colours_ = nullptr;
  Buffer<Light> palette_;
  ColourRange range_{0, 1};
  Size size_;
  PixelMap to_image_;
  bool smooths_ = false;
  Rgba background_{};

  Buffer<std::byte> real_, imaginary_;
  std::optional<ValueGrid> grid_;
};

}  // namespace

std::unique_ptr<LayerRenderer> make_image_renderer(Backend& backend) {
  return std::make_unique<ImageRenderer>(backend);
}

}  // namespace fieldscope
