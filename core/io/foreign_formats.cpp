#include "core/io/foreign_formats.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view as_picture = "convert it to PNG, JPEG or TIFF",
                           as_array = "save a 2-D array with numpy.save",
                           as_location = "type its formula and place instead";

struct ForeignFormat {
  std::string_view name;
  std::string_view extensions;  // With spaces between.
  std::string_view advice;
  std::string_view mark;  // Bytes that tell it, if any do.
  size_t mark_at = 0;     // Or npos for anywhere in the start.
};

constexpr size_t anywhere = std::string_view::npos;

// Where two marks would fit, the earlier one has it.
constexpr auto formats = std::to_array<ForeignFormat>({
    {"a GIF image", ".gif", as_picture, "GIF8"},
    {"a WebP image", ".webp", as_picture, "WEBP", 8},
    {"an AVIF image", ".avif", as_picture, "ftypavif", 4},
    {"a HEIC image", ".heic .heif", as_picture, "ftyphei", 4},
    {"a JPEG XL image", ".jxl", as_picture, "\xFF\x0A"},
    {"a JPEG 2000 image", ".jp2", as_picture, "jP  ", 4},
    {"an OpenEXR image", ".exr", as_picture, "v/1\x01"},
    {"a Photoshop image", ".psd", as_picture, "8BPS"},
    {"a BMP image", ".bmp", as_picture, "BM"},
    {"a Netpbm image", ".pbm .pgm .ppm .pnm", as_picture},
    {"a PDF document", ".pdf", as_picture, "%PDF"},
    {"a video", ".mp4 .mov .mkv .webm .avi", "open the scene that it was made from", "ftyp", 4},
    {"a FITS file", ".fits .fit", as_array, "SIMPLE  ="},
    {"an HDF5 file", ".h5 .hdf5", as_array, "\x89HDF"},
    {"a NetCDF file", ".nc", as_array},
    {"a MATLAB file", ".mat", as_array, "MATLAB"},
    {"a NumPy archive", ".npz", as_array},
    {"a table", ".csv .tsv .xlsx .ods", as_array},
    {"a GeoGebra file", ".ggb", as_location},
    {"a ZIP archive", ".zip", "unpack it first", "PK\x03\x04"},
    {"a gzip archive", ".gz", "unpack it first", "\x1F\x8B"},
    {"UTF-16 text", "", "save it as UTF-8", "\xFF\xFE"},
    {"UTF-16 text", "", "save it as UTF-8", "\xFE\xFF"},
    {"rich text", ".rtf .docx .odt", "save it as plain text", "{\\rtf"},
    {"a Kalles Fraktaler map", ".kfb", "open its .kfr file", "KFB"},
    {"an Ultra Fractal file", ".upr .ufr .ufm .ucl .uxf .ulb", as_location, "\nfractal:", anywhere},
    {"a fractal flame", ".flame .flam3", "", "<flame"},
    {"an SVG drawing", ".svg", as_picture, "<svg"},
    {"a web page or other XML", ".html .htm .xml", "", "<"},
    {"JSON", ".json", "", "{"},
});

bool is_marked(std::string_view start, const ForeignFormat& format) {
  if (format.mark.empty()) return false;
  if (format.mark_at == anywhere) return start.find(format.mark) != std::string_view::npos;
  return start.substr(std::min(format.mark_at, start.size())).starts_with(format.mark);
}

}  // namespace

void refuse_if_foreign(std::string_view start, const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  const auto* marked = std::ranges::find_if(formats, [&](const ForeignFormat& one) { return is_marked(start, one); });
  const auto* named = std::ranges::find_if(
      formats, [&](const ForeignFormat& one) { return std::ranges::count(split(one.extensions, ' '), extension) > 0; });
  // Names can lie, but many formats are ZIP or XML inside, and then the name says more.
  const bool is_container = marked != formats.end() && (marked->mark.starts_with("PK") || marked->mark == "<");
  const auto* found = marked == formats.end() || (is_container && named != formats.end()) ? named : marked;
  if (found == formats.end()) return;
  throw BadInput("it is " + std::string(found->name) + ", which Fieldscope does not read" +
                 (found->advice.empty() ? "" : "; ") + std::string(found->advice));
}

}  // namespace fieldscope
