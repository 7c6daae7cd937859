// Paints drawings with Cairo, into pixels or into a file, in the program's own fonts.
#pragma once

#include <cairo/cairo.h>

#include <map>
#include <memory>

#include "core/base/owned.h"
#include "core/overlay/glyphs.h"
#include "core/overlay/page.h"
#include "core/overlay/sprite.h"

namespace fieldscope {

using CairoSurface = Owned<cairo_surface_t, cairo_surface_destroy>;
using CairoContext = Owned<cairo_t, cairo_destroy>;

// Throws MissingCapability with Cairo's words.
void check_cairo(cairo_status_t status);

class Painter {
 public:
  // For laying out text that this painter is to paint. They are good while it lasts.
  TypeSettings type_settings(float em, float line_width);

  void paint(cairo_t* cairo, const Drawing& drawing);
  static void paint(cairo_t* cairo, const Page::Image& image);
  // The part of the drawing that lies in `box`.
  Sprite sprite_of(const Drawing& drawing, Box box);

 private:
  // Letters of one font.
  struct Letters {
    FT_FaceRec_* face;
    std::string text;
    std::vector<cairo_glyph_t> glyphs;
    std::vector<cairo_text_cluster_t> clusters;
  };

  // Moves the pen past them.
  std::vector<Letters> shaped(std::string_view text, FontStyle style, float em, PixelPoint& pen);
  cairo_font_face_t* font_of(FT_FaceRec_* face);
  void paint_label(cairo_t* cairo, const Drawing::Label& label);

  // Cairo keeps fonts in a cache of its own, so each of them shares the ownership of their files.
  std::shared_ptr<Glyphs> glyphs_ = std::make_shared<Glyphs>();
  std::map<FT_FaceRec_*, Owned<cairo_font_face_t, cairo_font_face_destroy>> fonts_;
};

}  // namespace fieldscope
