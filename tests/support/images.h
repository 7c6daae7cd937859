// Small images and the files that hold them.
#pragma once

#include <functional>
#include <random>
#include <string>

#include "core/image/make_image.h"
#include "core/scene/image.h"
#include "core/scene/presets.h"

namespace fieldscope {

inline std::vector<double> tabulate(Size size, const std::function<double(int column, int row)>& value) {
  std::vector<double> values;
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) values.push_back(value(column, row));
  }
  return values;
}

// From 0 to 1.
inline std::vector<double> noise(Size size, unsigned seed = 1) {
  std::mt19937 dice(seed);
  return tabulate(size, [&](int, int) { return std::uniform_real_distribution()(dice); });
}

// Fitted to a picture of its own size.
inline Scene scene_of(Image image, Interpolation interpolation = Interpolation::cubic) {
  Scene scene{.layers = {{ImageLayer()}},
              .image = {"", std::make_shared<const Image>(std::move(image)), interpolation}};
  scene.view = home_view(scene);
  return scene;
}

inline std::string npy_file(const std::string& type, const std::string& shape, std::string_view data,
                            bool fortran = false) {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\x01\x00", 8) + char(header.size()) + '\0' + header + std::string(data);
}

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

}  // namespace fieldscope
