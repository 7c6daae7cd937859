// Reads the files that the command line names. Warnings are printed, and also kept for the window.
#pragma once

#include <string>

#include "core/files/open_file.h"

namespace fieldscope {

// FILE. A palette colours the scene that the program opens with. Of many entries the scene is the first's, with a
// warning unless the caller `lists_entries`. Throws BadInput.
Opened read_scene_argument(const std::string& path, Size picture, bool lists_entries, Warnings& warnings);

// The FILE of a palette argument.
std::string palette_file_in(const std::string& text);

// "FILE", or "FILE:NAME" for one gradient of many. Throws BadInput.
std::vector<GradientStop> read_palette_argument(const std::string& text, Warnings& warnings);

}  // namespace fieldscope
