#include "core/overlay/glyphs.h"

#include <gtest/gtest.h>

#include "core/overlay/font.h"

namespace fieldscope {
namespace {

// The characters for one and three are as many level strokes, and Chinese characters are one em wide.
TEST(Glyphs, ComeFromTheSystemWhereOursLackThem) {
  Glyphs glyphs;
  const std::optional<GlyphMask> one = glyphs.draw(U'一', 40), three = glyphs.draw(U'三', 40);
  if (!one || !three) FAIL() << "no Chinese font is installed";
  EXPECT_EQ(one->advance, 40);
  EXPECT_GT(one->box.width, 4 * one->box.height);
  EXPECT_GT(three->box.height, 4 * one->box.height);
  EXPECT_EQ(Font(1).measure("一二三").width - Font(1).measure("").width, 3 * 13);
}

TEST(Glyphs, ThatNoFontHasAndBrokenTextLeaveAMark) {
  Font font(1);
  EXPECT_EQ(font.measure("\U000EFFFD"), font.measure("\uFFFD"));
  EXPECT_EQ(font.measure("\xE4\xB8"), font.measure("\uFFFD"));
}

}  // namespace
}  // namespace fieldscope
