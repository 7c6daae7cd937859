// A scene's image, and the spectrum and profile that analyse its top layer.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace fieldscope {

struct Image;

enum class Interpolation { nearest, linear, cubic };

// What an ImageLayer shows, and what image(col, row) and image traps sample.
struct SceneImage {
  std::string file;                     // Empty if the scene has no image.
  std::shared_ptr<const Image> pixels;  // What read_image(file) gave. Scene files hold only the name.
  Interpolation interpolation = Interpolation::cubic;

  bool operator==(const SceneImage&) const = default;
};

// Fades the edges before the transform, so that they do not draw a cross through the spectrum.
enum class Taper { none, hann, blackman };

struct Spectrum {
  static constexpr int max_transforms = 2;
  // A transform is one library call, which cannot stop at the launch budget.
  static constexpr size_t max_values = size_t{1} << 25;
  static constexpr double max_zoom = 256, min_decades = 0.5, max_decades = 12;

  int transforms = 0;  // 0 shows no spectrum; 2 transforms the first one's magnitude again.
  Taper taper = Taper::none;
  bool alone = false;             // Fills the picture, instead of standing beside the layers.
  double zoom = 1;                // Magnifies the low frequencies; from 1.
  std::optional<double> decades;  // How far below the peak the log scale reaches. Automatic if not given.
  std::string palette = "ember";
  bool intensity = false;  // Shows and profiles the magnitude's square, which is what a screen receives.
  bool fills = false;      // Covers its pane, cutting off the highest frequencies one way, instead of fitting inside.

  bool operator==(const Spectrum&) const = default;
};

// Its ends are shares of the width and height of what is profiled, from the top left corner.
struct ProfileLine {
  double x0 = 0, y0 = 0.5, x1 = 1, y1 = 0.5;

  bool operator==(const ProfileLine&) const = default;
};

// The values under a line: the spectrum's if there is one, else the top layer's.
struct Profile {
  static constexpr double max_smoothing = 100;

  bool shown = false;
  std::optional<ProfileLine> line;  // The central row if not given.
  double smoothing = 0;             // A Gaussian's standard deviation, in samples.

  bool operator==(const Profile&) const = default;
};

}  // namespace fieldscope
