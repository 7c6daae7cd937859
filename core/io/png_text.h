// What can be learnt of a PNG file without decoding its pixels: its texts, and whether it is whole.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "core/scene/view.h"

namespace fieldscope {

// The keyword of the international text chunk that holds a picture's scene, as TOML.
inline constexpr char png_scene_keyword[] = "Fieldscope scene";

// The whole chunk, ready to follow a PNG's header.
std::string png_scene_chunk(std::string_view scene_text);

// By keyword. Decodes no pixels, so a poster opens at once. Throws BadInput if the file is damaged.
std::map<std::string, std::string> read_png_texts(const std::filesystem::path& path);

// Whether the file is a PNG of this size that reaches its end, with every checksum right.
bool is_whole_png(const std::filesystem::path& path, Size size);

}  // namespace fieldscope
