#include "core/overlay/glyphs.h"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftstroke.h>

#include <array>
#include <cmath>
#include <set>
#include <string>

#include "core/base/embedded_file.h"
#include "core/base/error.h"
#include "core/base/owned.h"
#include "core/overlay/system_fonts.h"

namespace fieldscope {
namespace {

constexpr int subpixels = 64;         // FreeType's unit.
constexpr char32_t symbol_pi = U'π';  // Ubuntu's looks like an n, so DejaVu's is used.

void check(FT_Error error, const char* call) {
  if (error != 0) throw MissingCapability(std::string(call) + " failed with FreeType error " + std::to_string(error));
}

}  // namespace

struct Glyphs::Faces {
  Owned<FT_LibraryRec_, FT_Done_FreeType> library;
  Owned<FT_StrokerRec_, FT_Stroker_Done> stroker;
  std::vector<Owned<FT_FaceRec, FT_Done_Face>> opened;
  std::set<char32_t> lacking;
  std::optional<SystemFonts> system;                      // Listed only when needed, since that can take a while.
  std::array<Owned<FT_FaceRec, FT_Done_Face>, 4> styled;  // By FontStyle, and opened when needed.

  Owned<FT_FaceRec, FT_Done_Face> open_own(const char* name) const {
    const std::string_view file = find_embedded(embedded_fonts(), name);
    FT_Face face = nullptr;
    check(FT_New_Memory_Face(library.get(), reinterpret_cast<const FT_Byte*>(file.data()), std::ssize(file), 0, &face),
          "FT_New_Memory_Face");
    return Owned<FT_FaceRec, FT_Done_Face>(face);
  }

  FT_Face with(char32_t character) {
    for (const auto& face : opened) {
      if (character == symbol_pi && face == opened.front()) continue;
      if (FT_Get_Char_Index(face.get(), character) != 0) return face.get();
    }
    if (lacking.contains(character)) return nullptr;
    if (!system) system.emplace();
    for (const FontFile& file : system->candidates_for(character)) {
      FT_Face face = nullptr;
      if (FT_New_Face(library.get(), file.path.c_str(), file.index, &face) != 0) continue;
      Owned<FT_FaceRec, FT_Done_Face> owner(face);
      if (FT_IS_SCALABLE(face) && FT_Get_Char_Index(face, character) != 0)
        return opened.emplace_back(std::move(owner)).get();
    }
    lacking.insert(character);
    return nullptr;
  }
};

Glyphs::Glyphs() : faces_(std::make_unique<Faces>()) {
  FT_Library library = nullptr;
  check(FT_Init_FreeType(&library), "FT_Init_FreeType");
  faces_->library.reset(library);
  FT_Stroker stroker = nullptr;
  check(FT_Stroker_New(library, &stroker), "FT_Stroker_New");
  faces_->stroker.reset(stroker);
  for (const char* name : {"Ubuntu-R.ttf", "DejaVuSans.ttf"}) faces_->opened.push_back(faces_->open_own(name));
}

Glyphs::~Glyphs() = default;

FT_Face Glyphs::face_with(char32_t character, FontStyle style) {
  if (style == FontStyle::regular || character == symbol_pi) return faces_->with(character);
  constexpr std::array files{"Ubuntu-R.ttf", "Ubuntu-RI.ttf", "Ubuntu-B.ttf", "Ubuntu-BI.ttf"};
  auto& face = faces_->styled.at(static_cast<size_t>(style));
  if (!face) face = faces_->open_own(files.at(static_cast<size_t>(style)));
  return FT_Get_Char_Index(face.get(), character) != 0 ? face.get() : faces_->with(character);
}

// A system's font may be damaged, so a failure here only means that there is no glyph.
std::optional<GlyphMask> Glyphs::draw(char32_t character, float em_pixels, float rim) {
  FT_Face face = faces_->with(character);
  FT_Glyph glyph = nullptr;
  if (face == nullptr || FT_Set_Pixel_Sizes(face, 0, std::lround(em_pixels)) != 0 ||
      FT_Load_Char(face, character, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0 ||
      FT_Get_Glyph(face->glyph, &glyph) != 0) {
    return std::nullopt;
  }
  FT_Stroker stroker = faces_->stroker.get();
  FT_Stroker_Set(stroker, std::lround(rim * subpixels), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
  FT_Error error = rim > 0 ? FT_Glyph_Stroke(&glyph, stroker, 1) : 0;
  if (error == 0) error = FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, 1);
  const Owned<FT_GlyphRec, FT_Done_Glyph> owner(glyph);
  if (error != 0) return std::nullopt;

  const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(glyph);
  GlyphMask mask{
      .box = {drawn.left, -drawn.top, static_cast<int>(drawn.bitmap.width), static_cast<int>(drawn.bitmap.rows)},
      .advance = static_cast<int>(face->glyph->advance.x / subpixels)};
  for (std::ptrdiff_t row = 0; row < mask.box.height; ++row) {
    const u8* first = drawn.bitmap.buffer + row * drawn.bitmap.pitch;
    mask.coverage.insert(mask.coverage.end(), first, first + mask.box.width);
  }
  return mask;
}

}  // namespace fieldscope
