#include "core/overlay/font.h"

#include <utf8.h>

#include <cmath>

namespace fieldscope {
namespace {

constexpr float text_pixels = 13;
constexpr float rim_pixels = 2;
// In ems. Tight, because most labels are digits.
constexpr float ascent = 0.76F, descent = 0.14F;
constexpr char32_t replacement_character = 0xFFFD;

}  // namespace

Font::Font(float display_scale)
    : em_(std::round(text_pixels * display_scale)),
      rim_(rim_pixels * display_scale),
      margin_(static_cast<int>(std::ceil(rim_))),
      ascent_(static_cast<int>(std::ceil(ascent * em_))),
      descent_(static_cast<int>(std::ceil(descent * em_))) {}

std::vector<const Font::Glyph*> Font::glyphs_of(std::string_view text) {
  const auto mask_of = [&](char32_t character, float rim) {
    std::optional<GlyphMask> mask = source_.draw(character, em_, rim);
    return mask ? *std::move(mask) : source_.draw(replacement_character, em_, rim).value_or(GlyphMask());
  };
  std::vector<const Glyph*> glyphs;
  for (const char32_t character : utf8::utf8to32(utf8::replace_invalid(text))) {
    if (!glyphs_.contains(character)) glyphs_[character] = {mask_of(character, 0), mask_of(character, rim_)};
    glyphs.push_back(&glyphs_[character]);
  }
  return glyphs;
}

Size Font::measure(std::string_view text) {
  Size size{2 * margin_, ascent_ + descent_ + 2 * margin_};
  for (const Glyph* glyph : glyphs_of(text)) size.width += glyph->body.advance;
  return size;
}

void Font::draw(Sprite& sprite, int x, int y, std::string_view text, Rgba ink, Rgba rim) {
  const std::vector<const Glyph*> glyphs = glyphs_of(text);
  for (const auto& [part, colour] : {std::pair(&Glyph::rim, rim), std::pair(&Glyph::body, ink)}) {
    int pen = x + margin_;
    for (const Glyph* glyph : glyphs) {
      const auto& [box, coverage, advance] = glyph->*part;
      for (int i = 0; i < std::ssize(coverage); ++i) {
        sprite.blend(pen + box.x + i % box.width, y + margin_ + ascent_ + box.y + i / box.width,
                     faded(colour, float(coverage[i]) / 255));
      }
      pen += advance;
    }
  }
}

}  // namespace fieldscope
