// Opens any file that holds a scene or a palette, and saves scenes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/files/file_formats.h"
#include "core/io/output_file.h"

namespace fieldscope {

inline constexpr size_t max_text_file_bytes = 16 << 20;

// FILE.par:NAME and FILE.frm:NAME name one entry of a file. This leaves out the name.
std::filesystem::path file_in(const std::filesystem::path& path);

// Throws BadInput with the file's name and the cause. `picture` is the size at which the scene will be shown.
Opened open_file(const std::filesystem::path& path, Size picture);

// The same for text with no name, such as the clipboard's.
Opened open_text(std::string_view text, Size picture);

// Throws BadInput with the cause.
std::string read_text_file(const std::filesystem::path& path);

// Reads the pixels of an image that a scene file in `folder` has named. If it cannot, the image is_missing.
void load_scene_image(Scene& scene, const std::filesystem::path& folder, Warnings& warnings);

// Gives the gradient to every fractal. Throws BadInput if there is none.
void use_gradient(Scene& scene, const std::vector<GradientStop>& gradient);

// An image in or under `folder` is named from there, so that the two can move together.
Scene with_image_named_from(const std::filesystem::path& folder, Scene scene);
// That scene as TOML.
std::string scene_text_for(const std::filesystem::path& folder, Scene scene);

// Such as "a lesson". Empty if there is nothing at `path`, or only a scene.
std::string what_saving_would_lose(const std::filesystem::path& path);

void save_scene(const OutputFile& file, const Scene& scene);

}  // namespace fieldscope
