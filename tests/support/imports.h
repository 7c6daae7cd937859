// Opens the text of another program's file.
#pragma once

#include <complex>
#include <format>
#include <numbers>

#include "core/files/open_file.h"

namespace fieldscope::import_test {

using Point = std::complex<double>;

inline constexpr Size size{40, 20};

inline Scene scene_of(const std::string& text, Size picture = size) { return open_text(text, picture).scene.value(); }
inline FractalLayer fractal_of(const std::string& text) {
  return std::get<FractalLayer>(scene_of(text).layers.at(0).content);
}

inline Point turn(double degrees) { return std::polar(1.0, degrees * std::numbers::pi / 180); }

inline std::string kalles_hybrid(const std::string& formula) {
  return "UseHybridFormula: 1\nHybridFormula: " + formula;
}
inline std::string alone(const char* term) { return std::format("|{};0,0,0,0,0,0,0;0", term); }

}  // namespace fieldscope::import_test
