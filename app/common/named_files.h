// A folder of things that the user has named and kept, one TOML file each, such as bookmarks and gradients.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fieldscope {

// Adds a number to the stem if a file has that name already.
std::filesystem::path write_new_file(const std::filesystem::path& folder, const std::string& stem,
                                     const std::string& extension, const std::string& text);

// Several windows may share the folder, so nothing is cached. Functions that write throw if they cannot.
class NamedFiles {
 public:
  using Path = std::filesystem::path;

  // `folder` is within the user's data. `usual_name` is for a thing that is given none.
  NamedFiles(const char* folder, const char* usual_name);

  // In the order of their names. Whatever else the user has put there is listed too.
  std::vector<Path> list() const;
  // Never replaces another: a name that is taken gets a number.
  Path add(const std::string& name, const std::string& text) const;

  void remove(const Path& path);
  // The name of the last that was removed, until it is restored.
  std::optional<std::string> removed() const;
  void restore();

 private:
  struct Removed {
    Path path;
    std::string text;
  };

  Path folder_;
  std::string usual_name_;
  std::optional<Removed> removed_;
};

}  // namespace fieldscope
