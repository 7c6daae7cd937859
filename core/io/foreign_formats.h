// Names the formats that people may try, and that Fieldscope does not read.
#pragma once

#include <filesystem>
#include <string_view>

namespace fieldscope {

// Enough of a file's start to tell its format.
inline constexpr size_t telling_bytes = 4096;

// For a file that has failed to open. Throws BadInput that says what it is, if its start or else its name tells.
void refuse_if_foreign(std::string_view start, const std::filesystem::path& path);

}  // namespace fieldscope
