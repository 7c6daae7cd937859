// Pictures of any size in bounded memory: drawn in tiles, and handed on in bands of whole rows.
#pragma once

#include <span>

#include "core/export/automatic_settings.h"
#include "core/io/formats.h"
#include "core/io/print_settings.h"

namespace fieldscope {

struct Poster {
  // Past this, labels alone would break the bound on memory, and lines would be slow to draw.
  static constexpr float max_display_scale = 16;

  Scene scene;
  Size size;
  RenderOptions options;
  AutomaticSettings settings;  // A window's, to draw with. The scene that the picture carries stays automatic.
  PictureFormat format = PictureFormat::png;
  PrintSettings print;
};

struct PosterReport {
  RenderStatus status;  // The times are those of all the tiles.
  ExportWarnings warnings;
};

// The most that a tile may have.
size_t tile_pixels_for(const Poster& poster);

// `take_rows` gets the bands in order, on another thread, while the next is drawn.
PosterReport draw_poster(Backend& backend, const Poster& poster, size_t tile_pixels,
                         const std::function<void(std::span<const Rgba>)>& take_rows, const Progress& progress);
PosterReport draw_deep_poster(Backend& backend, const Poster& poster, size_t tile_pixels,
                              const std::function<void(std::span<const DeepRgba>)>& take_rows,
                              const Progress& progress);

// With its view between the margins, if it has any. A PNG or a TIFF carries the scene.
PosterReport write_poster(Backend& backend, const Poster& poster, const OutputFile& file, const Progress& progress);

}  // namespace fieldscope
