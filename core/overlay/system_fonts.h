// Finds the system's fonts, for characters that the program's own lack.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace fieldscope {

struct FontFile {
  std::string path;
  int index = 0;  // Of a face within a collection.
};

class SystemFonts {
 public:
  // Can take a while.
  SystemFonts();
  ~SystemFonts();

  // Those that may have the character, the most fitting first.
  std::vector<FontFile> candidates_for(char32_t character) const;

 private:
  struct List;
  std::unique_ptr<List> list_;
};

}  // namespace fieldscope
