// The text of labels, with their live values, and the fonts that lay them out and draw them.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "core/formula/geometry.h"
#include "core/overlay/sprite.h"
#include "core/render/drawing.h"

namespace fieldscope {

class Painter;

// A caption in which each part's value, one of `values`, follows its text.
std::string label_text(std::span<const LabelPart> parts, std::span<const double> values);

// Any thread may use it.
class LabelFonts {
 public:
  LabelFonts();
  ~LabelFonts();

  Typeset typeset(std::string_view caption, float em);
  // The part of the mark that lies in `box`.
  Sprite sprite_of(const Drawing::Mark& mark, Box box);

 private:
  std::mutex mutex_;
  std::unique_ptr<Painter> painter_;
};

}  // namespace fieldscope
