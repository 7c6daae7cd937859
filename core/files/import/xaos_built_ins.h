// The formulas that XaoS has built in.
#pragma once

#include <optional>
#include <string_view>

namespace fieldscope {

struct XaosView {
  std::string_view center = "0", width = "2.5", height = "2.5";
};

struct XaosBuiltIn {
  // Outside Julia mode, and before the perturbation is added.
  enum class FirstZ {
    pixel,
    image_of_zero,  // The pixel, which is one step on from 0.
    zero,
  };

  std::string_view name, step;
  std::string_view state;  // Statements that follow the first z.
  std::string_view until;  // In it, "radius" stands for the file's. If empty, the orbit ends at that radius.
  FirstZ first_z = FirstZ::pixel;
  bool settles = false;     // Its stop test looks for a fixed point, which a layer can find without one.
  bool swaps = false;       // The first z and c change places.
  bool is_figure = false;   // c gives a figure its shape, and is the seed wherever it would equal the first z.
  double radius_scale = 1;  // Of the file's radius.
  std::optional<double> own_radius;
  XaosView view;
  std::string_view julia_seed = "0";
  bool opens_as_julia = false;
};

// Throws BadInput that lists the names.
const XaosBuiltIn& find_xaos_built_in(std::string_view name);

}  // namespace fieldscope
