#include "core/overlay/font.h"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftstroke.h>

#include <bit>
#include <cmath>
#include <string>

#include "core/base/embedded_file.h"
#include "core/base/error.h"

namespace fieldscope {
namespace {

constexpr float text_pixels = 13;
constexpr float rim_pixels = 2;
// In ems. Tight, because most labels are digits.
constexpr float ascent = 0.76F, descent = 0.14F;
constexpr int subpixels = 64;  // FreeType's unit.

void check(FT_Error error, const char* call) {
  if (error != 0) throw MissingCapability(std::string(call) + " failed with FreeType error " + std::to_string(error));
}

}  // namespace

Font::Font(float display_scale)
    : library_(nullptr, FT_Done_FreeType), face_(nullptr, FT_Done_Face), stroker_(nullptr, FT_Stroker_Done) {
  const float em = std::round(text_pixels * display_scale);
  margin_ = static_cast<int>(std::ceil(rim_pixels * display_scale));
  ascent_ = static_cast<int>(std::ceil(ascent * em));
  descent_ = static_cast<int>(std::ceil(descent * em));

  FT_Library library = nullptr;
  check(FT_Init_FreeType(&library), "FT_Init_FreeType");
  library_.reset(library);
  const std::string_view file = find_embedded(embedded_fonts(), "Ubuntu-R.ttf");
  FT_Face face = nullptr;
  check(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()), std::ssize(file), 0, &face),
        "FT_New_Memory_Face");
  face_.reset(face);
  check(FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(em)), "FT_Set_Pixel_Sizes");
  FT_Stroker stroker = nullptr;
  check(FT_Stroker_New(library, &stroker), "FT_Stroker_New");
  stroker_.reset(stroker);
  FT_Stroker_Set(stroker, std::lround(rim_pixels * display_scale * subpixels), FT_STROKER_LINECAP_ROUND,
                 FT_STROKER_LINEJOIN_ROUND, 0);
}

Font::Mask Font::render(char32_t character, bool stroked) {
  check(FT_Load_Char(face_.get(), character, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP), "FT_Load_Char");
  FT_Glyph glyph = nullptr;
  check(FT_Get_Glyph(face_->glyph, &glyph), "FT_Get_Glyph");
  FT_Error error = stroked ? FT_Glyph_Stroke(&glyph, stroker_.get(), 1) : 0;
  if (error == 0) error = FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, 1);
  const std::unique_ptr<FT_GlyphRec, decltype(&FT_Done_Glyph)> owner(glyph, FT_Done_Glyph);
  check(error, "Rendering a glyph");

  const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(glyph);
  Mask mask{{drawn.left, -drawn.top, static_cast<int>(drawn.bitmap.width), static_cast<int>(drawn.bitmap.rows)}, {}};
  for (std::ptrdiff_t row = 0; row < mask.box.height; ++row) {
    const u8* first = drawn.bitmap.buffer + row * drawn.bitmap.pitch;
    mask.coverage.insert(mask.coverage.end(), first, first + mask.box.width);
  }
  return mask;
}

std::vector<const Font::Glyph*> Font::glyphs_of(std::string_view text) {
  std::vector<const Glyph*> glyphs;
  for (size_t at = 0; at < text.size();) {
    const auto lead = static_cast<u8>(text[at++]);
    const int length = std::countl_one(lead);  // Of a UTF-8 sequence; 0 for ASCII.
    char32_t character = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i) character = character << 6 | (text[at++] & 0x3F);
    if (!glyphs_.contains(character)) {
      glyphs_[character] = {render(character, false), render(character, true),
                            static_cast<int>(face_->glyph->advance.x / subpixels)};
    }
    glyphs.push_back(&glyphs_[character]);
  }
  return glyphs;
}

Size Font::measure(std::string_view text) {
  Size size{2 * margin_, ascent_ + descent_ + 2 * margin_};
  for (const Glyph* glyph : glyphs_of(text)) size.width += glyph->advance;
  return size;
}

void Font::draw(Sprite& sprite, int x, int y, std::string_view text, Rgba ink, Rgba rim) {
  const std::vector<const Glyph*> glyphs = glyphs_of(text);
  for (const auto& [part, colour] : {std::pair(&Glyph::rim, rim), std::pair(&Glyph::body, ink)}) {
    int pen = x + margin_;
    for (const Glyph* glyph : glyphs) {
      const auto& [box, coverage] = glyph->*part;
      for (int i = 0; i < std::ssize(coverage); ++i) {
        sprite.blend(pen + box.x + i % box.width, y + margin_ + ascent_ + box.y + i / box.width,
                     faded(colour, float(coverage[i]) / 255));
      }
      pen += glyph->advance;
    }
  }
}

}  // namespace fieldscope
