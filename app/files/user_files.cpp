#include "app/files/user_files.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <utility>

#include "app/common/named_files.h"
#include "core/files/lesson_file.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_recent_files = 8;
constexpr const char* unsaved_lesson_stem = "unsaved lesson";

OutputFile in_new_folder(const fs::path& path) {
  std::error_code ignored;  // OutputFile gives the reason.
  fs::create_directories(path.parent_path(), ignored);
  return OutputFile(path);
}

std::vector<fs::path> scenes_in(const fs::path& folder) {
  std::vector<fs::path> scenes;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".toml") scenes.push_back(entry.path());
  }
  return scenes;
}

// The autosave itself is replaced at each writing, and a lock on it would be lost.
fs::path lock_of(fs::path autosave) { return autosave.replace_extension(".lock"); }

}  // namespace

UserFiles::UserFiles()
    : state_(user_state_folder() / "fieldscope"),
      autosave_(state_ / "autosave" / (std::to_string(std::random_device()()) + ".toml")) {}

UserFiles::~UserFiles() {
  if (lock_ && std::uncaught_exceptions() == 0) retire(autosave_);
}

std::vector<fs::path> UserFiles::recent_files() const {
  std::vector<fs::path> paths;
  std::ifstream list(state_ / "recent-files.txt");
  std::error_code gone;
  for (std::string line; paths.size() < most_recent_files && std::getline(list, line);) {
    if (fs::is_regular_file(line, gone)) paths.emplace_back(line);
  }
  return paths;
}

void UserFiles::add_recent_file(const Path& path) const {
  const fs::path whole = fs::absolute(path).lexically_normal();
  std::string list = whole.string() + "\n";
  for (const fs::path& other : recent_files()) {
    if (other != whole) list += other.string() + "\n";
  }
  in_new_folder(state_ / "recent-files.txt").write({list});
}

void UserFiles::keep_unsaved(const Lesson& lesson) {
  const std::string text = lesson_to_toml(lesson, {});
  const Path path = is_unsaved_lesson(lesson.file) ? lesson.file : unsaved_lesson_;
  if (path.empty()) {
    unsaved_lesson_ = write_new_file(state_, unsaved_lesson_stem, ".toml", text);
  } else {
    in_new_folder(path).write({text});
  }
  add_recent_file(path.empty() ? unsaved_lesson_ : path);
}

bool UserFiles::is_unsaved_lesson(const Path& path) const {
  return path.parent_path() == state_ && path.stem().string().starts_with(unsaved_lesson_stem);
}

void UserFiles::drop_unsaved() {
  std::error_code ignored;  // At worst it stays among the recent files.
  fs::remove(std::exchange(unsaved_lesson_, {}), ignored);
}

void UserFiles::autosave(const Scene& scene) {
  const OutputFile file = in_new_folder(autosave_);
  if (!lock_) lock_.emplace(lock_of(autosave_));
  save_scene(file, scene);
}

std::optional<fs::path> UserFiles::crashed_scene() const {
  std::vector<fs::path> scenes = scenes_in(autosave_.parent_path());
  std::erase_if(scenes, [](const fs::path& path) { return !FileLock(lock_of(path)).is_held(); });
  if (scenes.empty()) return std::nullopt;
  std::error_code gone;
  return std::ranges::max(scenes, {}, [&](const fs::path& path) { return fs::last_write_time(path, gone); });
}

void UserFiles::retire(const Path& autosave) const {
  std::error_code ignored;  // At worst it is offered again.
  fs::rename(autosave, last_scene(), ignored);
  fs::remove(lock_of(autosave), ignored);
}

}  // namespace fieldscope
