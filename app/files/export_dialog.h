// Saves the picture at any size, a video of it, or the lesson as a web page, in the background. It stands in the
// inspector's place, so that the picture and its crop frame stay in view.
#pragma once

#include <filesystem>

#include "app/common/export_job.h"
#include "app/common/workspace.h"
#include "app/files/crop_frame.h"
#include "app/files/file_browser.h"
#include "app/files/notices.h"
#include "app/ui/exact_boxes.h"
#include "core/export/video.h"
#include "core/io/formats.h"
#include "core/io/print_settings.h"

namespace fieldscope {

class ExportDialog {
 public:
  void open();
  void close() { is_open_ = false; }
  bool is_open() const { return is_open_; }
  void draw(const Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size);
  // Every frame, outside any window. Returns the outcome of a job that has ended while the dialog was closed.
  std::optional<Notice> update(Workspace& workspace);

 private:
  enum Kind { picture, zoom, sweep, flight, timeline, page };

  void draw_settings(const Workspace& workspace);
  void draw_size(const Workspace& workspace);
  void draw_frame_choice();
  void draw_format();
  void draw_print(Size size);
  void draw_kinds(const Workspace& workspace);
  void draw_length(const Scene& scene);
  void draw_blur();
  void draw_sweep(const Scene& scene);
  void draw_keyframes(const Scene& scene);
  void draw_destination();
  void draw_start(const Workspace& workspace, const Readout& readout);
  void draw_progress();
  void draw_result() const;

  Size size(const Workspace& workspace) const;
  // The part of that size which shows the view.
  Size shape(const Workspace& workspace) const;
  float display_scale(const Workspace& workspace) const;
  PictureFormat named_format() const;
  double dpi() const;
  void set_size(Size size, bool is_exact);
  bool is_video() const { return kind_ != picture && kind_ != page; }
  std::string& file() { return is_video() ? video_file_ : kind_ == page ? page_file_ : picture_file_; }
  void name_file(const std::string& name);
  // These throw BadInput.
  Scene framed(Scene scene, const Workspace& workspace) const;
  Scene with_framed_keys(const Scene& scene, const Workspace& workspace) const;
  ExportJob::Work page_work(const Workspace& workspace) const;
  ExportJob::Work work(const Workspace& workspace, const Readout& readout);

  bool is_open_ = false;
  Kind kind_ = picture;
  ExactBoxes boxes_;
  std::optional<Size> picture_size_;  // The window's shape if not given.
  bool crops_ = true;                 // Or else another shape takes in more than the window shows.
  CropFrame frame_;
  PrintSettings print_;
  Video video_;  // Its scenes are the keyframes.
  std::string swept_, sweep_from_, sweep_to_;
  std::optional<double> timeline_seconds_;  // Its own length if not given.
  std::filesystem::path folder_;
  std::string picture_file_ = "fieldscope.png", video_file_ = "fieldscope.mp4", page_file_ = "lesson.html";
  FileBrowser browser_;

  std::unique_ptr<ExportJob> job_;
  std::filesystem::path saving_;
  bool is_resumable_ = false;
  std::optional<Notice> result_;
};

}  // namespace fieldscope
