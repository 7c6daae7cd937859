#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/importers.h"
#include "core/files/import/kalles_formula.h"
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

  // One that Kalles Fraktaler holds in doubles.
  DecimalComplex rounded_point(const char* real, const char* imaginary, std::string_view usual_real) const {
    return {exactly(number(real, usual_real)), exactly(number(imaginary))};
  }

 private:
  struct Entry {
    std::string_view value;
    size_t index;
  };

  std::map<std::string, Entry> entries_;
  size_t stray_line_ = 0;
};

double bailout_of(const Settings& settings, u32 power) {
  const u32 preset =
      settings.count(settings.has("BailoutRadiusPreset") ? "BailoutRadiusPreset" : "SmoothMethod", "0", 0, 3);
  return std::array{10000.0, 2.0, std::exp2(1.0 / (power - 1)), settings.number("BailoutRadiusCustom", "2")}.at(preset);
}

Parameter factor_of(const Settings& settings) {
  const DecimalComplex factor = settings.rounded_point("FactorAR", "FactorAI", "1");
  Parameter parameter{.name = KallesType::factor_name, .value = factor.re, .imaginary = factor.im};
  parameter.high = std::max({parameter.high, std::abs(factor.re.to_double()), std::abs(factor.im.to_double())});
  parameter.low = -parameter.high;
  return parameter;
}

// Sets the maps, the start and the bailout, and returns the parameters that they use.
std::vector<Parameter> read_formula(const Settings& settings, FractalLayer& layer, Warnings& warnings) {
  const DecimalComplex seed = settings.rounded_point("SeedR", "SeedI", "0");
  const u32 power = settings.count("Power", "2", 2, max_imported_power);
  if (seed != DecimalComplex()) layer.start = seed.text();
  if (settings.number("UseHybridFormula") != 0) {
    if (!settings.has("HybridFormula")) throw BadInput("it has UseHybridFormula: 1, but no HybridFormula");
    settings.read("HybridFormula", "", [&](std::string_view text) { set_maps(layer, kalles_hybrid_maps(text)); });
    layer.bailout = usable_bailout(bailout_of(settings, power), warnings);
    return {};
  }
  const KallesType type = settings.read("FractalType", "0", [&](std::string_view text) {
    return kalles_type(read_count(text, 0, 1'000'000), power, warnings);
  });
  layer.formula = type.formula;
  if (type.is_nova) {
    layer.start = seed == DecimalComplex() ? "1" : "1+" + formula_text(seed);
  } else {
    layer.bailout = usable_bailout(bailout_of(settings, type.power), warnings);
  }
  return type.uses_factor ? std::vector{factor_of(settings)} : std::vector<Parameter>();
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
  if (std::ranges::none_of(std::array{"Re", "Zoom", "FractalType", "HybridFormula", "Colors"},
                           [&](const char* key) { return settings.has(key); })) {
    throw BadInput("it has none of a Kalles Fraktaler file's lines, such as 'Re: -0.75' or 'Zoom: 1E10'");
  }
  if (settings.stray_line() != 0) {
    warnings.push_back("line " + std::to_string(settings.stray_line()) + " is not 'Key: value', and was ignored");
  }
  FractalLayer layer{
      .plane = Plane::mandelbrot,
      .colouring = {.gradient = settings.read("Colors", "", read_colours), .relief = settings.number("Slopes") != 0}};
  const std::vector<Parameter> parameters = read_formula(settings, layer, warnings);
  if (settings.has("Iterations")) layer.iterations = settings.read("Iterations", "", read_iterations);
  warn_of_losses(losses(settings), warnings);
  return {.layers = {{layer}}, .parameters = parameters, .view = view_of(settings, warnings)};
}

}  // namespace fieldscope
