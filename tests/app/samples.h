// A small file of each kind that the program reads. The texts are those of tests/samples.
#pragma once

#include <fstream>

#include "core/base/embedded_file.h"

namespace fieldscope {

std::span<const EmbeddedFile> embedded_samples();

inline void write_file(const std::string& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace fieldscope
