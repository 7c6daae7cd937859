// Files compiled into the program by cmake/embed.cmake.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fieldscope {

struct EmbeddedFile {
  const char* name;
  std::string_view bytes;  // Followed by a zero byte, so text can be used as a C string.
};

inline std::string_view find_embedded(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
  if (found == files.end()) throw std::logic_error("no embedded file is named " + std::string(name));
  return found->bytes;
}

// Ubuntu-R.ttf, Ubuntu-M.ttf, UbuntuMono-R.ttf, and DejaVuSans.ttf for the symbols that they lack.
std::span<const EmbeddedFile> embedded_fonts();

}  // namespace fieldscope
