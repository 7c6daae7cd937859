#include "app/common/teaching.h"

#include <algorithm>

#include "core/files/lesson_file.h"

namespace fieldscope {

const Scene& ThumbnailOrders::keep(const Scene& scene) {
  const auto known = std::ranges::find(kept, scene);
  return known != kept.end() ? *known : kept.emplace_back(scene);
}

bool LessonDraft::has_changes() const { return lesson && lesson != saved && !lesson->steps.empty(); }

const Lesson* Teaching::lesson_with_file() const {
  const Lesson* lesson = place.lesson ? place.lesson.get() : draft.is_open ? draft.lesson.get() : nullptr;
  return lesson != nullptr && !lesson->file.empty() ? lesson : nullptr;
}

// An editor may take the file away for a moment while it saves.
bool Teaching::has_lesson_file_changed() const {
  const Lesson* lesson = lesson_with_file();
  if (lesson == nullptr) return false;
  const FileStamp now = stamp_of(lesson->file);
  return now != FileStamp() && now != lesson->stamp && now != answered_change;
}

}  // namespace fieldscope
