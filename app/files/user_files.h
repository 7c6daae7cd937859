// What is kept for the user between runs: recent files, and the scene and the lesson as they are worked on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/platform.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct Lesson;

// Several windows may share these folders, so nothing is cached. Functions that write throw if they cannot.
class UserFiles {
 public:
  using Path = std::filesystem::path;

  UserFiles();
  UserFiles(const UserFiles&) = delete;
  // The autosave becomes the last scene, unless an exception is ending the program.
  ~UserFiles();

  // Newest first, and only those that still exist.
  std::vector<Path> recent_files() const;
  void add_recent_file(const Path& path) const;

  // Writes a lesson that is being made, and lists it among the recent files. It goes to the file of unsaved work that
  // it came from, or else to one of this window's own.
  void keep_unsaved(const Lesson& lesson);
  bool is_unsaved_lesson(const Path& path) const;
  // Once the lesson has a file of its own.
  void drop_unsaved();

  void autosave(const Scene& scene);
  // The newest autosave of a window that is gone without closing.
  std::optional<Path> crashed_scene() const;
  // Makes it the last scene, so that it is not offered again.
  void retire(const Path& autosave) const;
  Path last_scene() const { return state_ / "last-scene.toml"; }

 private:
  Path state_, autosave_, unsaved_lesson_;
  std::optional<FileLock> lock_;  // Held from the first autosave on, to show that this window lives.
};

}  // namespace fieldscope
