// Reads PNG, JPEG and NumPy files as images.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/scene/image.h"

namespace fieldscope {

// Whether a file that starts with these bytes is of a kind that read_image takes.
bool starts_like_an_image(std::string_view bytes);

// The contents tell the format. Throws BadInput with the file's name and the cause.
std::shared_ptr<const Image> read_image(const std::filesystem::path& path);

// Each takes a whole file, and throws BadInput with the cause.
Image decode_png(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
Image decode_npy(std::string_view bytes);

}  // namespace fieldscope
