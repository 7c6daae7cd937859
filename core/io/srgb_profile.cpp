#include "core/io/srgb_profile.h"

#include <cmath>
#include <utility>
#include <vector>

namespace fieldscope {
namespace {

std::string icc_number(size_t number, int bytes = 4) {
  std::string text;
  while (bytes-- > 0) text += char(number >> 8 * bytes);
  return text;
}

std::string icc_type(const char* name) { return name + icc_number(0); }

std::string icc_point(double x, double y, double z) {
  std::string text;
  for (const double part : {x, y, z}) text += icc_number(std::lround(part * 65'536));
  return text;
}

std::string icc_curve() {
  constexpr int points = 1024;
  std::string text = icc_type("curv") + icc_number(points);
  for (int point = 0; point < points; ++point) {
    const double level = point / (points - 1.0);
    text += icc_number(
        std::lround(65'535 * (level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4))), 2);
  }
  return text;
}

}  // namespace

std::string srgb_profile() {
  constexpr size_t header_bytes = 128, entry_bytes = 12, unused_description_bytes = 78;
  const auto zeros = [](size_t count) { return std::string(count, '\0'); };
  // The primaries are adapted to this white, D50.
  const std::string white = icc_point(0.9642, 1, 0.82491), colour = icc_type("XYZ "), curve = icc_curve();
  const std::vector<std::pair<const char*, std::string>> tags{
      {"desc", icc_type("desc") + icc_number(5) + "sRGB" + zeros(1 + unused_description_bytes)},
      {"cprt", icc_type("text") + "No copyright" + zeros(1)},
      {"wtpt", colour + white},
      {"rXYZ", colour + icc_point(0.43604, 0.22249, 0.01392)},
      {"gXYZ", colour + icc_point(0.38511, 0.71690, 0.09707)},
      {"bXYZ", colour + icc_point(0.14305, 0.06061, 0.71392)},
      {"rTRC", curve},
      {"gTRC", curve},
      {"bTRC", curve}};
  const size_t first = header_bytes + 4 + entry_bytes * tags.size();
  std::string table = icc_number(tags.size()), contents;
  for (const auto& [name, data] : tags) {
    table.append(name).append(icc_number(first + contents.size())).append(icc_number(data.size()));
    contents.append(data).append(zeros((4 - data.size() % 4) % 4));
  }
  constexpr size_t version = 0x02100000;
  const std::string date = icc_number(2000, 2) + icc_number(1, 2) + icc_number(1, 2) + zeros(6);
  std::string header = icc_number(first + contents.size()) + zeros(4) + icc_number(version) + "mntrRGB XYZ " + date +
                       "acsp" + zeros(28) + white;
  header.resize(header_bytes);
  return header + table + contents;
}

}  // namespace fieldscope
