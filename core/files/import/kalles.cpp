#include <array>
#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/importers.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

// A file's `Key: value` lines. Any key may be missing.
class Settings {
 public:
  explicit Settings(std::string_view text) {
    const std::vector<std::string_view> lines = lines_of(text);
    for (size_t index = 0; index < lines.size(); ++index) {
      const size_t colon = lines[index].find(':');
      if (colon == std::string_view::npos) {
        if (lines[index].find_first_of("0123456789") == 0) {
          throw BadInput("line " + std::to_string(index + 1) + " has no key; if a long number was wrapped, join it up");
        }
        if (!lines[index].empty() && stray_line_ == 0) stray_line_ = index + 1;
        continue;
      }
      entries_[lower_case(trimmed(lines[index].substr(0, colon)))] = {trimmed(lines[index].substr(colon + 1)), index};
    }
  }

  bool has(const char* key) const { return entries_.contains(lower_case(key)); }
  // The first that has no key, or 0.
  size_t stray_line() const { return stray_line_; }

  template <class Parse>
  auto read(const char* key, std::string_view usual, const Parse& parse) const {
    if (!has(key)) return parse(usual);
    const Entry& entry = entries_.at(lower_case(key));
    return at_place("line " + std::to_string(entry.index + 1) + ", " + key, [&] { return parse(entry.value); });
  }

  double number(const char* key, std::string_view usual = "0") const {
    return read(key, usual, [](std::string_view text) { return read_number(text); });
  }

  u32 count(const char* key, std::string_view usual, u32 lowest, u32 highest) const {
    return read(key, usual, [&](std::string_view text) { return read_count(text, lowest, highest); });
  }

  DecimalComplex point(const char* real, const char* imaginary) const {
    return {read(real, "0", Decimal::parse), read(imaginary, "0", Decimal::parse)};
  }

 private:
  struct Entry {
    std::string_view value;
    size_t index;
  };

  std::map<std::string, Entry> entries_;
  size_t stray_line_ = 0;
};

// Fold, raise to the power, fold again, and add c.
struct FractalType {
  Fold before, after;
  bool is_quadratic_only = false;
};

constexpr Fold both{.abs_x = true, .abs_y = true}, celtic{.abs_x = true}, bar{.negate_y = true};
constexpr Fold perpendicular_x{.abs_x = true, .negate_y = true}, perpendicular_y{.abs_y = true, .negate_y = true};
constexpr std::array<FractalType, 10> fractal_types{{{},                                 // Mandelbrot
                                                     {both, {}},                         // Burning Ship
                                                     {{}, both},                         // Buffalo
                                                     {{}, celtic},                       // Celtic
                                                     {bar, {}},                          // Mandelbar
                                                     {bar, celtic, true},                // Mandelbar Celtic
                                                     {perpendicular_x, {}, true},        // Perpendicular Mandelbrot
                                                     {perpendicular_y, {}, true},        // Perpendicular Burning Ship
                                                     {perpendicular_x, celtic, true},    // Perpendicular Celtic
                                                     {perpendicular_y, celtic, true}}};  // Perpendicular Buffalo

std::string formula_of(const Settings& settings, u32 power, Warnings& warnings) {
  constexpr u32 mandelbar = 4, highest_folded_power = 5;
  if (settings.number("UseHybridFormula") != 0) {
    throw BadInput("its hybrid formula (UseHybridFormula: 1) cannot be imported");
  }
  const u32 id = settings.count("FractalType", "0", 0, 1'000'000);
  const std::string name = "FractalType " + std::to_string(id);
  if (id >= fractal_types.size()) throw BadInput("its formula, " + name + ", cannot be imported; types 0 to 9 can");
  const FractalType& type = fractal_types.at(id);
  if (type.is_quadratic_only && power != 2) throw BadInput(name + " can be imported only with Power 2");
  if (id != 0 && power > highest_folded_power) {
    warnings.push_back("Kalles Fraktaler has " + name + " only up to Power 5, so its picture differs from this one");
  }
  // Its cubic Mandelbar alone mirrors the real part, and so is the usual one turned by 45 degrees.
  const char* sign = id == mandelbar && power == 3 ? "-" : "";
  return sign + folded(raised(folded("z", type.before), power), type.after) + "+c";
}

double bailout_of(const Settings& settings, u32 power) {
  const u32 preset =
      settings.count(settings.has("BailoutRadiusPreset") ? "BailoutRadiusPreset" : "SmoothMethod", "0", 0, 3);
  return std::array{10000.0, 2.0, std::exp2(1.0 / (power - 1)), settings.number("BailoutRadiusCustom", "2")}.at(preset);
}

View view_of(const Settings& settings, Warnings& warnings) {
  const double degrees = settings.number("RotateAngle");
  const double stretch_degrees = settings.number("StretchAngle");
  const double stretch = std::exp2(settings.number("StretchAmount"));
  const bool points_up = settings.number("ImagPointsUp") != 0;
  if (points_up && std::fmod(degrees, 180) != 0) {
    warnings.emplace_back("with ImagPointsUp, programs disagree on which way RotateAngle turns; negate it if need be");
  }
  // The file's angles are measured on a screen whose rows run downward.
  return {.center = settings.point("Re", "Im"),
          .span = settings.read("Zoom", "1", span_at_zoom),
          .rotation_degrees = 0 - degrees,
          .transform = points_up ? stretch_along(-stretch_degrees, stretch)
                                 : upside_down(stretch_along(stretch_degrees, stretch))};
}

std::vector<GradientStop> read_colours(std::string_view text) {
  std::vector<u8> bytes;
  for (const std::string_view part : split(text, ',')) {
    if (!trimmed(part).empty()) bytes.push_back(u8(read_count(part, 0, 255)));
  }
  std::vector<Rgba> colours;
  for (size_t at = 0; at + 2 < bytes.size(); at += 3) colours.push_back({bytes[at + 2], bytes[at + 1], bytes[at], 255});
  return evenly_spaced(colours);
}

std::vector<std::string> losses(const Settings& settings) {
  constexpr std::array<std::pair<const char*, const char*>, 11> usual_values{{{"IterDiv", "1"},
                                                                              {"ColorOffset", "0"},
                                                                              {"ColorMethod", "0"},
                                                                              {"MultiColor", "0"},
                                                                              {"Flat", "0"},
                                                                              {"UseOpenGL", "0"},
                                                                              {"TextureEnabled", "0"},
                                                                              {"ExponentialMap", "0"},
                                                                              {"BailoutNormPreset", "1"},
                                                                              {"real", "1"},
                                                                              {"imag", "1"}}};
  std::vector<std::string> lost;
  if (settings.has("Colors")) lost.emplace_back("the spacing of the colours");
  for (const auto& [key, usual] : usual_values) {
    if (settings.number(key, usual) != read_number(usual)) lost.emplace_back(key);
  }
  return lost;
}

}  // namespace

Scene import_kalles(std::string_view text, Warnings& warnings) {
  const Settings settings(text);
  if (!settings.has("Re") && !settings.has("Zoom") && !settings.has("FractalType") && !settings.has("Colors")) {
    throw BadInput("it has none of a Kalles Fraktaler file's lines, such as 'Re: -0.75' or 'Zoom: 1E10'");
  }
  if (settings.stray_line() != 0) {
    warnings.push_back("line " + std::to_string(settings.stray_line()) + " is not 'Key: value', and was ignored");
  }
  const u32 power = settings.count("Power", "2", 2, max_imported_power);
  const DecimalComplex seed = settings.point("SeedR", "SeedI");
  FractalLayer layer{
      .plane = Plane::mandelbrot,
      .formula = formula_of(settings, power, warnings),
      .start = seed == DecimalComplex() ? "0" : seed.text(),
      .bailout = usable_bailout(bailout_of(settings, power), warnings),
      .colouring = {.gradient = settings.read("Colors", "", read_colours), .relief = settings.number("Slopes") != 0}};
  if (settings.has("Iterations")) layer.iterations = settings.read("Iterations", "", read_iterations);
  warn_of_losses(losses(settings), warnings);
  return {.layers = {{layer}}, .view = view_of(settings, warnings)};
}

}  // namespace fieldscope
