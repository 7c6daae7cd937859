// The gradients that the user has kept, as files in the folder `gradients` of the user's data.
#pragma once

#include <functional>

#include "app/common/named_files.h"
#include "core/scene/colouring.h"

namespace fieldscope {

class GradientLibrary {
 public:
  struct Entry {
    std::string name;
    std::filesystem::path file;
    std::vector<GradientStop> stops;
    std::vector<Light> swatch;
    bool has_file_to_itself;
  };

  // Reads the folder again. Palette files of other programs count too.
  void refresh();
  const std::vector<Entry>& entries() const { return entries_; }

  void add(const std::string& name, const std::vector<GradientStop>& stops);
  void remove(const Entry& entry);
  std::optional<std::string> removed() const { return files_.removed(); }
  void restore();

  // Why the last of those failed, or a file was left out. Else empty.
  const std::string& problem() const { return problem_; }

 private:
  void change(const std::function<void()>& action);

  NamedFiles files_{"gradients", "Gradient"};
  std::vector<Entry> entries_;
  std::string problem_;
};

// Enough colours for a swatch.
std::vector<Light> swatch_of(const FractalColouring& colouring);

}  // namespace fieldscope
