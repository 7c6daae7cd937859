// Saves the picture at any size, or a video of it, in the background.
#pragma once

#include <filesystem>

#include "app/common/export_job.h"
#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"
#include "core/export/video.h"

namespace fieldscope {

class ExportPanel {
 public:
  void draw(const Workspace& workspace, const Readout& readout);
  // Unfolds the panel, and scrolls to it.
  void open();
  // Every frame, whether or not the panel is shown.
  void update(Workspace& workspace);

 private:
  enum Kind { picture, zoom, sweep, flight };

  void draw_size(const Workspace& workspace);
  void draw_length();
  void draw_sweep(const Scene& scene);
  void draw_keyframes(const Scene& scene);
  void draw_start(const Workspace& workspace, const Readout& readout);
  void draw_progress();

  Size size(const Workspace& workspace) const;
  std::string& file() { return kind_ == picture ? picture_file_ : video_file_; }
  // Throws BadInput.
  ExportJob::Work work(const Workspace& workspace, const Readout& readout);
  void say(std::string message, bool is_error);

  bool is_open_ = false;
  Kind kind_ = picture;
  ExactBoxes boxes_;
  std::optional<Size> picture_size_;  // The window's shape if not given.
  Video video_;                       // Its scenes are the keyframes.
  std::string swept_, sweep_from_, sweep_to_;
  std::string picture_file_ = "fieldscope.png", video_file_ = "fieldscope.mp4";

  std::unique_ptr<ExportJob> job_;
  std::filesystem::path saving_;
  bool is_resumable_ = false;
  std::string message_;
  bool message_is_error_ = false;
  int frames_to_scroll_ = 0;  // The panel is the last, so what it adds may be out of sight.
};

}  // namespace fieldscope
