// The part of the workspace that belongs to the gallery, lessons and presenting.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/io/file_stamp.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct Lesson;
namespace fractint {
class Collection;
}

struct LessonPlace {
  std::shared_ptr<const Lesson> lesson;  // Null outside a lesson.
  size_t step = 0;

  bool operator==(const LessonPlace&) const = default;
};

// A sheet asks in each frame for pictures of scenes, and the frame loop draws them. A scene must not change or go away
// while it is in `ready`.
struct ThumbnailOrders {
  struct Picture {
    unsigned texture;  // 0 if the scene cannot be drawn.
    Size size;
  };

  std::vector<const Scene*> wanted;  // Most urgent first.
  Size size;
  std::map<const Scene*, Picture> ready;
  std::deque<Scene> kept;

  // A copy that lasts, of a scene that may not. Equal scenes share one.
  const Scene& keep(const Scene& scene);
};

// A lesson that is being made in the window.
struct LessonDraft {
  std::shared_ptr<const Lesson> lesson;  // Replaced at each change, so that undo can keep it. It may have no steps.
  std::shared_ptr<const Lesson> saved;   // As its file, or the gallery, has it.
  size_t step = 0;                       // The one that is being written.
  bool is_open = false, asks_to_save = false;

  bool has_changes() const;
};

struct Teaching {
  bool presenting = false;
  LessonPlace place;
  LessonPlace interrupted;  // Where a lesson was when another scene took its place.
  std::shared_ptr<const Lesson> lesson_to_start;
  size_t step_to_start = 0;
  LessonDraft draft;
  FileStamp answered_change;        // The last change to a lesson's file that was acted on.
  std::optional<double> budget_ms;  // A lesson's, in place of the program's own.
  ThumbnailOrders thumbnails;

  // The lesson in sight, if it has a file. Else null.
  const Lesson* lesson_with_file() const;
  bool has_lesson_file_changed() const;

  void leave_lesson() {
    if (place.lesson) interrupted = place;
    place = {};
    budget_ms.reset();
  }
};

}  // namespace fieldscope
