#include "core/export/poster.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <future>

#include "core/base/error.h"
#include "core/export/margins.h"
#include "core/export/vector_files.h"
#include "core/files/open_file.h"
#include "core/io/png_stream.h"
#include "core/io/tiff_stream.h"
#include "core/layers/kinds.h"
#include "core/overlay/sprite.h"
#include "core/render/buffer.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

constexpr size_t tile_bytes = size_t{320} << 20;
constexpr size_t band_pixels = size_t{1} << 24;
// Tiles start on multiples of this, so that the hatching of plots runs on across them.
constexpr int alignment = 8;
// A spectrum needs all of its picture at once.
constexpr size_t max_spectrum_pixels = size_t{4096} * 4096;
// So does an SVG or a PDF, and readers refuse a page of over 200 inches.
constexpr size_t max_page_pixels = max_spectrum_pixels;
constexpr int max_page_inches = 200, max_page_side = max_page_inches * 96;

int aligned_down(double length) { return std::max(alignment, static_cast<int>(length / alignment) * alignment); }

// Relief, filaments, contours and lines depend on pixels this far away.
int overlap_for(const Poster& poster) {
  float widest_line = 0;
  for (const Layer& layer : poster.scene.layers) {
    widest_line = std::max(widest_line, footprint_of(layer, poster.options).widest_line);
  }
  return aligned_down(std::ceil(widest_line * poster.options.display_scale / 2) + 2 * alignment - 1);
}

Size tile_size_for(Size size, size_t tile_pixels, int overlap) {
  if (size.pixels() <= tile_pixels) return size;
  const double tallest = std::min(double(band_pixels) / size.width, std::sqrt(double(tile_pixels)) - 2 * overlap);
  const int height = std::min(aligned_down(tallest), size.height);
  const double widest = aligned_down(double(tile_pixels) / (height + 2 * overlap) - 2 * overlap);
  const double even_width = size.width / std::ceil(size.width / widest);
  return {aligned_down(even_width + alignment - 1), height};
}

Box grown(Box box, int margin, Size within) {
  const int left = std::max(box.x - margin, 0), top = std::max(box.y - margin, 0);
  return {left, top, std::min(box.x + box.width + margin, within.width) - left,
          std::min(box.y + box.height + margin, within.height) - top};
}

template <class Pixel>
class Tiler {
 public:
  Tiler(Backend& backend, const Poster& poster, size_t tile_pixels, const Progress& progress)
      : backend_(backend),
        poster_(poster),
        progress_(progress),
        overlap_(overlap_for(poster)),
        tile_(tile_size_for(poster.size, tile_pixels, overlap_)),
        renderer_(backend),
        canvas_(backend),
        fetched_(backend, 0, Memory::staging) {
    Scene& scene = poster_.scene = pinned(poster.scene, poster.settings);
    if (tile_ == poster.size) return;
    const AutomaticSettings found =
        survey(renderer_, scene, poster.size, poster.options, {[&](double) { progress(0); }, progress.note});
    // With the limit pinned, no tile would say what the automatic one left undecided.
    for (const LayerStatus& layer : found) {
      if (layer.iterations && !layer.warning.empty()) report_.warnings.insert(layer.warning);
    }
    scene = pinned(scene, found);
  }

  int band_height() const { return tile_.height; }
  PosterReport report() const {
    PosterReport whole = report_;
    whole.warnings = flat_.with(whole.warnings);
    return whole;
  }

  void draw_band(int top, std::vector<Pixel>& band) {
    const Size size = poster_.size;
    const int height = std::min(tile_.height, size.height - top);
    band.resize(Size{size.width, height}.pixels());
    for (int left = 0; left < size.width; left += tile_.width) {
      const Box kept{left, top, std::min(tile_.width, size.width - left), height};
      const Box drawn = grown(kept, overlap_, size);
      const Pixel* tile = draw_tile(drawn, double(kept.width) * kept.height / double(size.pixels()));
      for (int y = 0; y < height; ++y) {
        std::copy_n(tile + Size{drawn.width, top - drawn.y + y}.pixels() + (left - drawn.x), kept.width,
                    &band[Size{size.width, y}.pixels() + left]);
      }
    }
  }

 private:
  // The result is in host memory.
  const Pixel* draw_tile(const Box& box, double share) {
    const bool is_whole = tile_ == poster_.size;
    is_whole ? renderer_.show(poster_.scene, poster_.size, poster_.options)
             : renderer_.show_part(poster_.scene, poster_.size, box, poster_.options);
    RenderStatus status =
        finish(renderer_, {[&](double part) { progress_(done_ + part * share); }, progress_.note}, report_.warnings);
    flat_.see(status);
    done_ += share;
    status.prepare_ms += report_.status.prepare_ms;
    status.compute_ms += report_.status.compute_ms;
    if (!is_whole) {
      for (LayerStatus& layer : status.layers) layer.undecided_pixels.reset();  // Tiles overlap, so counts do not add.
    }
    report_.status = std::move(status);

    if (poster_.scene.figure.background == Ground::transparent)
      return (tile_pixels_ = renderer_.cutout<Pixel>()).data();
    if constexpr (std::is_same_v<Pixel, DeepRgba>) {
      return (tile_pixels_ = renderer_.deep_picture()).data();
    } else {
      canvas_.resize(Size{box.width, box.height}.pixels());
      fetched_.resize(canvas_.size());
      renderer_.paint({canvas_.data(), box.width, box.height});
      backend_.download(fetched_.data(), canvas_.data(), canvas_.size() * sizeof(Rgba));
      backend_.finish();
      return fetched_.data();
    }
  }

  Backend& backend_;
  Poster poster_;
  const Progress& progress_;
  int overlap_;
  Size tile_;
  Renderer renderer_;
  FlatLayers flat_;
  Buffer<Rgba> canvas_, fetched_;
  std::vector<Pixel> tile_pixels_;
  double done_ = 0;
  PosterReport report_;
};

template <class Pixel>
PosterReport draw_in_bands(Backend& backend, const Poster& poster, size_t tile_pixels,
                           const std::function<void(std::span<const Pixel>)>& take_rows, const Progress& progress) {
  Tiler<Pixel> tiler(backend, poster, tile_pixels, progress);
  std::vector<Pixel> drawn, taken;
  std::future<void> taking;
  for (int top = 0; top < poster.size.height; top += tiler.band_height()) {
    tiler.draw_band(top, drawn);
    if (taking.valid()) taking.get();
    std::swap(drawn, taken);
    taking = std::async(std::launch::async, [&] { take_rows(taken); });
  }
  taking.get();
  return tiler.report();
}

// What lies under the margins must not change the automatic colours.
Poster fitted_between_margins(Backend& backend, Poster poster, const Progress& progress) {
  const Size area = export_area(poster.scene, poster.size, poster.options.display_scale).size();
  if (area == poster.size) return poster;
  Renderer renderer(backend);
  Scene scene = pinned(poster.scene, poster.settings);
  scene = pinned(scene, survey(renderer, scene, area, poster.options, [&](double) { progress(0); }));
  poster.scene = with_margins(scene, poster.size, poster.options.display_scale);
  return poster;
}

// Paths are traced from the whole picture at once.
PosterReport write_page(Backend& backend, const Poster& poster, const OutputFile& file, const Progress& progress) {
  Renderer renderer(backend);
  renderer.show(pinned(poster.scene, poster.settings), poster.size, poster.options);
  PosterReport report;
  report.status = finish(renderer, progress, report.warnings);
  FlatLayers flat;
  flat.see(report.status);
  report.warnings = flat.with(report.warnings);
  std::vector<std::string> notices;
  Page page = renderer.page(notices);
  page.dpi = poster.print.dpi.value_or(page.dpi);
  report.warnings.insert(notices.begin(), notices.end());
  progress(1);
  file.stream(
      [&](const ByteSink& append) { (poster.format == PictureFormat::svg ? write_svg : write_pdf)(append, page); });
  return report;
}

}  // namespace

size_t tile_pixels_for(const Poster& poster) {
  if (poster.scene.spectrum.transforms > 0) {
    if (poster.size.pixels() <= max_spectrum_pixels) return max_spectrum_pixels;
    throw BadInput(std::format("a picture with a spectrum may have at most {} pixels", max_spectrum_pixels));
  }
  size_t pixel_bytes = (poster.scene.figure.background == Ground::transparent ? 5 : 3) * sizeof(Rgba);
  // With 16 bits, each picture has two planes, and is three times the size.
  const bool is_deep = poster.print.depth == 16;
  const auto is_stacked = [&](const Layer& layer) {
    const auto* fractal = layer.as<FractalLayer>();
    return is_blended(layer, poster.scene) || (fractal != nullptr && fractal->colouring.is_translucent());
  };
  if (is_deep || std::ranges::any_of(poster.scene.layers, is_stacked)) pixel_bytes += Compositor::bytes_a_pixel;
  if (is_deep) pixel_bytes *= 3;
  for (const Layer& layer : poster.scene.layers) {
    if (layer.visible) pixel_bytes += footprint_of(layer, poster.options).bytes_a_pixel;
  }
  return std::min(tile_bytes / pixel_bytes, band_pixels);
}

PosterReport draw_poster(Backend& backend, const Poster& poster, size_t tile_pixels,
                         const std::function<void(std::span<const Rgba>)>& take_rows, const Progress& progress) {
  return draw_in_bands(backend, poster, tile_pixels, take_rows, progress);
}

PosterReport draw_deep_poster(Backend& backend, const Poster& poster, size_t tile_pixels,
                              const std::function<void(std::span<const DeepRgba>)>& take_rows,
                              const Progress& progress) {
  return draw_in_bands(backend, poster, tile_pixels, take_rows, progress);
}

PosterReport write_poster(Backend& backend, const Poster& poster, const OutputFile& file, const Progress& progress) {
  if (is_drawing(poster.format)) {
    if (poster.print.depth != 8) throw BadInput("only a PNG or a TIFF can have 16 bits a level");
    if (poster.size.pixels() > max_page_pixels || std::max(poster.size.width, poster.size.height) > max_page_side)
      throw BadInput(
          std::format("an SVG or a PDF may have at most {} pixels, and {} a side", max_page_pixels, max_page_side));
    if (std::max(poster.size.width, poster.size.height) > max_page_inches * poster.print.dpi.value_or(Page::usual_dpi))
      throw BadInput(std::format("an SVG or a PDF may be at most {} inches a side; give it more DPI", max_page_inches));
    return write_page(backend, fitted_between_margins(backend, poster, progress), file, progress);
  }
  const size_t tile_pixels = tile_pixels_for(poster);
  const Poster fitted = fitted_between_margins(backend, poster, progress);
  PosterReport report;
  const auto fill = [&](auto&& stream) {
    const auto add = [&](auto rows) { stream.add_rows(rows); };
    report = poster.print.depth == 16 ? draw_deep_poster(backend, fitted, tile_pixels, add, progress)
                                      : draw_poster(backend, fitted, tile_pixels, add, progress);
  };
  const std::string text = scene_text_for(file.folder(), poster.scene);
  const bool has_alpha = poster.scene.figure.background == Ground::transparent;
  if (poster.format == PictureFormat::tiff) {
    file.produce([&](const std::filesystem::path& draft) {
      fill(TiffStream(draft, poster.size, text, has_alpha, poster.print));
    });
  } else {
    file.stream([&](const ByteSink& append) { fill(PngStream(append, poster.size, text, has_alpha, poster.print)); });
  }
  return report;
}

}  // namespace fieldscope
