// The part of the workspace that belongs to the gallery, lessons and presenting.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

struct Lesson;

struct LessonPlace {
  std::shared_ptr<const Lesson> lesson;  // Null outside a lesson.
  size_t step = 0;

  bool operator==(const LessonPlace&) const = default;
};

// The gallery asks for pictures of scenes that never change or go away, and the frame loop draws them.
struct ThumbnailOrders {
  struct Picture {
    unsigned texture;
    Size size;
  };

  std::vector<const Scene*> wanted;  // Most urgent first.
  Size size;
  std::map<const Scene*, Picture> ready;
};

struct Teaching {
  bool presenting = false;
  LessonPlace place;
  LessonPlace interrupted;  // Where a lesson was when another scene took its place.
  std::shared_ptr<const Lesson> lesson_to_start;
  std::optional<double> budget_ms;  // A lesson's, in place of the program's own.
  ThumbnailOrders thumbnails;

  void leave_lesson() {
    if (place.lesson) interrupted = place;
    place = {};
    budget_ms.reset();
  }
};

}  // namespace fieldscope
