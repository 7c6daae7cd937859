// Reads PNG, JPEG, TIFF and NumPy files as images.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/image.h"

namespace fieldscope {

// Whether a file that starts with these bytes is of a kind that read_image takes.
bool starts_like_an_image(std::string_view bytes);

// The contents tell the format. Throws BadInput with the file's name and the cause.
std::shared_ptr<const Image> read_image(const std::filesystem::path& path);

// For the image that a scene names, so that the scene opens without it. The stand-in's warning is the cause.
std::shared_ptr<const Image> read_image_or_stand_in(const std::filesystem::path& path);
bool is_missing(const SceneImage& image);
// Throws BadInput with the cause and `advice` if it is missing.
void require_found(const SceneImage& image, std::string_view advice);

// Each takes a whole file, and throws BadInput with the cause.
Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_tiff(std::string_view bytes);
Image decode_npy(std::string_view bytes);

// Those before the pixels, of which `bytes` need hold none. Damage ends the list, and is left for decoding to name.
std::vector<std::string> read_jpeg_comments(std::string_view bytes);

}  // namespace fieldscope
