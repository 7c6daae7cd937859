// The scenes and lessons under assets/, which are compiled into the program.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/files/lesson_file.h"

namespace fieldscope {

// A scene file that opens with comments: first its title, then a description. Its folder names its group.
struct GalleryScene {
  std::string group, title, description;
  Scene scene;
};

struct BuiltInLesson {
  std::string name;
  std::shared_ptr<const Lesson> lesson;
};

// Both in the order of the numbers that their files' names begin with.
std::span<const GalleryScene> gallery_scenes();
std::span<const BuiltInLesson> built_in_lessons();

// Ignores letter case. Throws BadInput that lists the good names.
const BuiltInLesson& find_lesson(std::string_view name);

}  // namespace fieldscope
