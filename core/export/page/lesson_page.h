// A lesson as one web page that needs no other file, with its sliders as frames drawn beforehand.
#pragma once

#include "core/export/progress.h"
#include "core/files/lesson_file.h"
#include "core/io/output_file.h"

namespace fieldscope {

struct LessonPage {
  // Most mail servers take as much.
  static constexpr size_t max_bytes = 15'000'000;
  static constexpr int max_side = 4096;
  static constexpr Size usual_size{1120, 800};

  Lesson lesson;
  Size size = usual_size;  // Of each picture.
  RenderOptions options;   // Lines and labels also grow with the picture, since the page scales it to fit.
  size_t most_bytes = max_bytes;
};

// By the name's ending.
bool is_web_page(const std::filesystem::path& path);

// One step, with a slider for each parameter.
Lesson lesson_of_one_scene(const Scene& scene, const std::string& title);

// Throws BadInput that names the step.
ExportWarnings write_lesson_page(Backend& backend, const LessonPage& page, const OutputFile& file,
                                 const Progress& progress);

}  // namespace fieldscope
