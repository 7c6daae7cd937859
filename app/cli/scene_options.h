// The options that say what to draw, shared by the window, `render` and `video`.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/cli/blend_options.h"
#include "app/cli/cloud_options.h"
#include "app/cli/colouring_options.h"
#include "app/cli/command.h"
#include "app/cli/figure_options.h"
#include "app/cli/find_options.h"
#include "app/cli/flow_options.h"
#include "app/cli/image_options.h"
#include "app/common/teaching.h"
#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

class SceneOptions {
 public:
  // They read into this object, which must outlive them.
  std::vector<OptionGroup> groups();
  // The same with --lock-colours, for a command that then asks locks_colours.
  std::vector<OptionGroup> groups_with_lock();
  bool locks_colours() const { return colouring_.locks(); }

  // The file or the preset, if there is one, with the other options laid over it. Throws BadInput if they conflict.
  // `picture` is the size that it will be shown at, or a guess.
  Scene scene(Size picture);
  // After scene(): the lesson with the options laid over each step, or only over the one that --step names.
  Lesson whole_lesson(Size picture);
  // If scene() fitted an image, fits it to another size of picture, or with none gives it the home view's span.
  void refit(Scene& scene, std::optional<Size> picture) const;

  bool names_a_time() const { return time_.has_value(); }
  // After scene(): the paths of the tracks whose values the options have changed.
  std::vector<std::string> overridden_tracks(Scene scene) const;

  FindOptions& finder() { return finder_; }
  void let_new_spectrum_fill() { images_.let_new_spectrum_fill(); }

  // The same options, laid over another file.
  SceneOptions for_file(const std::string& file) const;

  // Empty if there is none.
  const std::string& file() const { return file_; }
  // The files that `scene` has come from. Some may be empty.
  std::vector<std::string> inputs(const Scene& scene) const;
  // For the window, which offers the file's entries if it has many.
  void list_entries() { lists_entries_ = true; }
  const std::shared_ptr<fractint::Collection>& entries() const { return entries_; }
  // The step that scene() started from, if it was a lesson's.
  const LessonPlace& lesson() const { return lesson_; }
  // About the files that were read, and values that may not be read as they were meant.
  const Warnings& warnings() const { return warnings_; }

 private:
  OptionGroup layer_group();
  OptionGroup view_group();
  OptionGroup look_group();

  void warn(const std::string& option, const std::optional<std::string>& doubt);
  void report_doubts(Scene& scene);
  // For a value that is given as an expression.
  int digits(const Scene& scene) const;

  void choose_start(Size picture);
  void go_to_time();
  Scene laid_over_start(Size picture);
  bool names_a_fractal() const { return julia_ || mandelbrot_ || !maps_.empty() || start_ || until_; }
  // Returns whether the options of a map are a cloud's, and so no fractal's.
  bool apply_cloud(Scene& scene) const;
  void apply_fractal(Scene& scene) const;
  void apply_program(FractalLayer& fractal) const;
  void apply_field(Scene& scene) const;
  void apply_plots(Scene& scene) const;
  void apply_range(Scene& scene) const;
  void keep_set_names_as_sliders(Scene& scene) const;
  void apply_palette(Scene& scene) const;
  void apply_parameters(Scene& scene) const;
  void apply_view(Scene& scene) const;

  BlendOptions blending_;
  CloudOptions clouds_;
  ColouringOptions colouring_;
  FigureOptions figure_;
  FlowOptions flows_;
  FindOptions finder_;
  ImageOptions images_;
  bool fits_image_ = false;
  std::string file_;
  bool lists_entries_ = false;
  std::shared_ptr<fractint::Collection> entries_;
  LessonPlace lesson_;
  std::optional<std::uint32_t> step_;
  std::optional<double> time_;
  Warnings warnings_;
  std::optional<Scene> preset_;  // Or the file's scene.
  std::vector<GradientStop> gradient_;
  std::string palette_file_;
  std::optional<std::string> julia_, center_;  // As typed, like values_: the digits they need depend on the view.
  bool mandelbrot_ = false;
  std::optional<std::string> start_, until_, field_, palette_;
  std::vector<u64> iterations_;
  std::optional<double> bailout_, rotation_, line_width_;
  std::vector<std::string> maps_, plots_;
  std::optional<std::vector<std::string>> rays_;
  std::vector<std::pair<std::string, std::string>> values_;
  std::optional<Decimal> span_;
  std::optional<View> bounds_;
  std::vector<Decimal> edges_;  // Of the bounds, as typed.
  std::optional<FieldLayer::Range> range_;
  std::optional<Theme> theme_;
  std::optional<bool> axes_, grid_, contours_;
};

}  // namespace fieldscope
