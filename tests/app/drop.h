// Plays a file manager's part in X11's drag and drop, which xdotool cannot.
#pragma once

#include <filesystem>
#include <vector>

namespace fieldscope {

// On the window that has the keyboard. Returns whether it asked for the files.
bool drop_files(const std::vector<std::filesystem::path>& files);

}  // namespace fieldscope
