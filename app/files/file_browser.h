// A dialog that picks a file to open, a name to save under, or a folder.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fieldscope {

struct FileRequest {
  std::string title;
  // The files listed. When saving, the first is added to a name that has none of them. With none, a folder is picked.
  std::vector<std::string> extensions;
  std::optional<std::string> name_to_save;  // None to open a file.
  // Is shown a name to save under before any question of replacing it. May be empty.
  std::function<void(const std::filesystem::path&)> check;
  // If either throws, the dialog stays and shows the cause.
  std::function<void(const std::filesystem::path&)> accept;
};

class FileBrowser {
 public:
  // Starts in the folder that it last showed.
  void ask(FileRequest request);
  void start_in(const std::filesystem::path& folder) { folder_ = folder.empty() ? "." : folder; }
  // Call it every frame, outside any window.
  void draw();

 private:
  struct Entry {
    bool is_file;
    std::string name;
  };

  void enter(const std::filesystem::path& folder);
  void choose();
  bool has_wanted_extension(const std::filesystem::path& path) const;
  void draw_folder_row();
  void draw_entries(float height);
  void draw_choice_row();

  std::optional<FileRequest> request_;
  std::filesystem::path folder_ = ".";
  std::vector<Entry> entries_;
  std::string name_, problem_;
  std::filesystem::path to_replace_;  // Chosen once, and waiting to be confirmed.
  bool is_new_ = false, wants_focus_ = false;
};

}  // namespace fieldscope
