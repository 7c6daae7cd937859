// The user's bookmarks: a sheet of thumbnails, each with its name and its depth.
#pragma once

#include <imgui.h>

#include <functional>

#include "app/common/named_files.h"
#include "app/common/workspace.h"

namespace fieldscope {

class BookmarkSheet {
 public:
  void open() { should_open_ = true; }
  // Every frame, outside any window. Returns the file of the bookmark that is chosen.
  std::optional<std::filesystem::path> draw(Workspace& workspace);
  // Returns the name that it got. Throws if it cannot be written.
  std::string add(const Scene& scene);

 private:
  struct Bookmark {
    std::filesystem::path file;
    std::optional<Scene> scene;
    std::string depth, problem;
  };

  void refresh(Size picture);
  // Shows whatever `action` throws, and lists the bookmarks again.
  void change(Size picture, const std::function<void()>& action);
  void draw_first_row(Workspace& workspace);

  NamedFiles files_{"bookmarks", "Bookmark"};
  std::vector<Bookmark> bookmarks_;  // As they were when the sheet opened.
  std::string name_, problem_;
  ImVec2 remove_corner_{-FLT_MAX, -FLT_MAX};  // Where the remove button was last drawn.
  bool should_open_ = false;
};

}  // namespace fieldscope
