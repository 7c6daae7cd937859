#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/importers.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

std::string line_name(size_t index) { return "line " + std::to_string(index + 1); }

// Takes the next word off `text`. One in quotes may hold separators.
std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const bool is_quoted = text.starts_with('"');
  const size_t end = std::min(is_quoted ? text.find('"', 1) : text.find_first_of(separators), text.size());
  const std::string_view word = text.substr(0, end).substr(is_quoted ? 1 : 0);
  text.remove_prefix(std::min(end + (is_quoted ? 1 : 0), text.size()));
  return word;
}

Rgba read_map_line(std::string_view line) {
  std::array<u8, 3> channels{};
  for (u8& channel : channels) {
    const std::string_view word = take_word(line, " \t,;#");
    if (word.empty()) throw BadInput("expected three numbers from 0 to 255: red, green and blue");
    channel = u8(read_count(word, 0, 255));
  }
  return {channels[0], channels[1], channels[2], 255};
}

// Reads `name { gradient: key=value ... opacity: ... }`, a word at a time.
class GradientReader {
 public:
  void read_line(std::string_view line) {
    while (!(line = trimmed(line)).empty() && !line.starts_with(';')) {
      if (section_.empty()) {
        const size_t brace = line.find('{');
        if (brace != 0) name_ = trimmed(line.substr(0, brace));
        if (brace == std::string_view::npos) return;
        line.remove_prefix(brace + 1);
        gradients_.push_back({name_, {}});
        section_ = "gradient:";
      } else if (line.starts_with('}')) {
        line.remove_prefix(1);
        section_.clear();
      } else {
        read_setting(line);
      }
    }
  }

  std::vector<NamedGradient> finish(Warnings& warnings) {
    if (!section_.empty()) throw BadInput("the gradient " + quoted_excerpt(name_) + " has no closing brace");
    std::erase_if(gradients_, [](const NamedGradient& gradient) { return gradient.stops.empty(); });
    if (gradients_.empty()) throw BadInput("it holds no gradient, such as 'name { gradient: index=0 color=255 }'");
    if (has_opacity_) warn_of_losses({"opacity"}, warnings);
    return std::move(gradients_);
  }

 private:
  void read_setting(std::string_view& line) {
    constexpr std::string_view separators = " \t=}";
    constexpr double indices_a_cycle = 400;
    const std::string key = lower_case(take_word(line, separators));
    if (key.ends_with(':')) section_ = key;
    if (!trimmed(line).starts_with('=')) return;
    const std::string_view value = take_word(line, separators);
    if (key == "opacity" && read_number(value) != 255) has_opacity_ = true;
    if (section_ != "gradient:") return;
    if (key == "index") turns_ = read_number(value, -1e6, 1e6) / indices_a_cycle;
    if (key != "color") return;
    std::vector<GradientStop>& stops = gradients_.back().stops;
    if (stops.size() == FractalColouring::max_gradient_stops) throw BadInput("the gradient has too many colours");
    const u32 bits = read_count(value, 0, 0xFFFFFFFF);
    stops.push_back({turns_ - std::floor(turns_), {u8(bits), u8(bits >> 8), u8(bits >> 16), 255}});
  }

  std::vector<NamedGradient> gradients_;
  std::string name_, section_;  // No section lies between gradients.
  double turns_ = 0;
  bool has_opacity_ = false;
};

}  // namespace

std::vector<GradientStop> import_fractint_map(std::string_view text, Warnings& warnings) {
  constexpr std::string_view comment_marks = ";#\x1A";  // The last ends a file from DOS.
  const std::vector<std::string_view> lines = lines_of(text);
  std::vector<Rgba> colours;
  bool has_heading = false;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    if (line.find_first_not_of(" \t,") == std::string_view::npos || line.find_first_of(comment_marks) == 0) continue;
    if (colours.empty() && line.find_first_of("-+\"0123456789") != 0) {
      has_heading = true;
    } else {
      colours.push_back(at_place(line_name(index), [&] { return read_map_line(line); }));
    }
  }
  if (colours.empty()) throw BadInput("it holds no colours, which are lines such as '255 128 0'");
  if (has_heading) warnings.emplace_back("the text above the first colour was ignored");
  return evenly_spaced(colours);
}

std::vector<GradientStop> import_gimp_palette(std::string_view text) {
  constexpr std::array headings{"gimp palette", "name:", "columns:", "channels:", "#"};
  const std::vector<std::string_view> lines = lines_of(text);
  std::vector<Rgba> colours;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string line = lower_case(lines[index]);
    if (line.empty() || std::ranges::any_of(headings, [&](const char* start) { return line.starts_with(start); }))
      continue;
    colours.push_back(at_place(line_name(index), [&] { return read_map_line(line); }));
  }
  if (colours.empty()) throw BadInput("it holds no colours, which are lines such as '255 128 0'");
  return evenly_spaced(colours);
}

std::vector<NamedGradient> import_ultra_fractal(std::string_view text, Warnings& warnings) {
  const std::vector<std::string_view> lines = lines_of(text);
  GradientReader reader;
  for (size_t index = 0; index < lines.size(); ++index) {
    at_place(line_name(index), [&] { reader.read_line(lines[index]); });
  }
  return reader.finish(warnings);
}

void refuse_if_ultra_fractal(std::string_view text) {
  constexpr std::array sections{"fractal:", "global:", "init:", "loop:", "transform:", "final:", "public:", "default:"};
  const std::vector<std::string_view> lines = lines_of(text);
  bool opens_entry = false;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trimmed(lines[index].substr(0, lines[index].find(';')));
    if (line.empty()) continue;
    const bool is_compressed = line.starts_with("::");
    if (opens_entry && (is_compressed || std::ranges::count(sections, line) > 0)) {
      throw BadInput(line_name(index) + ": it is an Ultra Fractal " +
                     (line == "fractal:" || is_compressed ? "parameter" : "formula") +
                     " file, which Fieldscope does not read; type its formula and place instead");
    }
    opens_entry = line.ends_with('{');
  }
}

}  // namespace fieldscope
