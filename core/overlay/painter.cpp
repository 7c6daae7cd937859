#include "core/overlay/painter.h"

#include <cairo/cairo-ft.h>
#include <freetype/ftadvanc.h>
#include <utf8.h>

#include <algorithm>
#include <numbers>

#include "core/base/error.h"

namespace fieldscope {
namespace {

void set_colour(cairo_t* cairo, Rgba colour) {
  cairo_set_source_rgba(cairo, colour.r / 255.0, colour.g / 255.0, colour.b / 255.0, colour.a / 255.0);
}

void add_path(cairo_t* cairo, const Drawing::Path& path) {
  constexpr double farthest = 4e6;  // Cairo's coordinates wrap round at twice this.
  cairo_new_sub_path(cairo);
  for (const PixelPoint& point : path)
    cairo_line_to(cairo, std::clamp(point.x, -farthest, farthest), std::clamp(point.y, -farthest, farthest));
  if (path.size() == 1) cairo_rel_line_to(cairo, 0, 0);
}

void stroke_with(cairo_t* cairo, Rgba colour, double width) {
  set_colour(cairo, colour);
  cairo_set_line_width(cairo, width);
  cairo_stroke(cairo);
}

void paint_stroke(cairo_t* cairo, const Drawing::Stroke& stroke) {
  if (stroke.paths.empty() || stroke.colour.a == 0) return;
  const std::vector<double> dashes(stroke.dashes.begin(), stroke.dashes.end());
  cairo_set_dash(cairo, dashes.data(), int(dashes.size()), 0);
  for (const Drawing::Path& path : stroke.paths) add_path(cairo, path);
  stroke_with(cairo, stroke.colour, stroke.width);
  cairo_set_dash(cairo, nullptr, 0, 0);
}

void paint_fill(cairo_t* cairo, const Drawing::Fill& fill) {
  for (const Drawing::Path& outline : fill.outlines) {
    add_path(cairo, outline);
    cairo_close_path(cairo);
  }
  set_colour(cairo, fill.colour);
  cairo_fill(cairo);
}

void paint_dot(cairo_t* cairo, const Drawing::Dot& dot) {
  const auto add_circle = [&] { cairo_arc(cairo, dot.centre.x, dot.centre.y, dot.radius, 0, 2 * std::numbers::pi); };
  add_circle();
  set_colour(cairo, dot.colour);
  cairo_fill(cairo);
  if (dot.rim_width <= 0) return;
  add_circle();
  stroke_with(cairo, dot.rim_colour, dot.rim_width);
}

// Outlines keep their shapes and places, so that text looks the same at any size and in any kind of file.
void turn_hinting_off(cairo_t* cairo) {
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(cairo, options.get());
}

CairoSurface make_image_surface(Box box) {
  CairoSurface surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height));
  check_cairo(cairo_surface_status(surface.get()));
  return surface;
}

// Rows of this format need no padding.
u32* words_of(const CairoSurface& surface) {
  cairo_surface_flush(surface.get());
  return reinterpret_cast<u32*>(cairo_image_surface_get_data(surface.get()));
}

}  // namespace

void check_cairo(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw MissingCapability(std::string("Cairo failed: ") + cairo_status_to_string(status));
}

TypeSettings Painter::type_settings(float em, float line_width) {
  const auto width_of = [this](std::string_view text, FontStyle style, float size) {
    PixelPoint pen;
    shaped(text, style, size, pen);
    return float(pen.x);
  };
  // With the font's own spaces, a file can hold a line of words as one piece of text.
  return {em, line_width, width_of, width_of(" ", FontStyle::regular, 1)};
}

std::vector<Painter::Letters> Painter::shaped(std::string_view text, FontStyle style, float em, PixelPoint& pen) {
  std::vector<Letters> runs;
  for (char32_t character : utf8::utf8to32(utf8::replace_invalid(text))) {
    if (character < U' ') character = U' ';
    FT_Face face = glyphs_->face_with(character, style);
    if (face == nullptr) face = glyphs_->face_with(character = U'\uFFFD', style);
    if (runs.empty() || runs.back().face != face) runs.push_back({face});
    const FT_UInt index = FT_Get_Char_Index(face, character);
    const std::string bytes = utf8::utf32to8(std::u32string(1, character));
    runs.back().text += bytes;
    runs.back().glyphs.push_back({index, pen.x, pen.y});
    runs.back().clusters.push_back({int(bytes.size()), 1});
    FT_Fixed advance = 0;
    FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance);
    pen.x += double(advance) * em / face->units_per_EM;
  }
  return runs;
}

cairo_font_face_t* Painter::font_of(FT_Face face) {
  static const cairo_user_data_key_t owner_key{};
  auto& font = fonts_[face];
  if (font) return font.get();
  font.reset(cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_BITMAP));
  check_cairo(cairo_font_face_set_user_data(font.get(), &owner_key, new std::shared_ptr<Glyphs>(glyphs_),
                                            [](void* owner) { delete static_cast<std::shared_ptr<Glyphs>*>(owner); }));
  return font.get();
}

void Painter::paint_label(cairo_t* cairo, const Drawing::Label& label) {
  const auto for_each_run = [&](const auto& use) {
    for (const Typeset::Run& run : label.text.runs) {
      PixelPoint pen = label.pen + PixelPoint(run.pen);
      for (const Letters& letters : shaped(run.text, run.style, run.em, pen)) {
        cairo_set_font_face(cairo, font_of(letters.face));
        cairo_set_font_size(cairo, run.em);
        use(letters);
      }
    }
  };
  const auto stroke_rules = [&](Rgba colour, double wider) {
    for (const Typeset::Stroke& rule : label.text.strokes) {
      for (const glm::vec2 point : rule.points) cairo_line_to(cairo, label.pen.x + point.x, label.pen.y + point.y);
      stroke_with(cairo, colour, rule.thickness + wider);
    }
  };
  cairo_save(cairo);
  if (label.is_turned) {
    const cairo_matrix_t turn{0, -1, 1, 0, label.pen.x - label.pen.y, label.pen.x + label.pen.y};
    cairo_transform(cairo, &turn);
  }
  if (label.rim_width > 0 && label.rim_colour.a > 0) {
    for_each_run([&](const Letters& run) { cairo_glyph_path(cairo, run.glyphs.data(), int(run.glyphs.size())); });
    stroke_with(cairo, label.rim_colour, 2 * label.rim_width);
    stroke_rules(label.rim_colour, 2 * label.rim_width);
  }
  set_colour(cairo, label.colour);
  for_each_run([&](const Letters& run) {
    const auto forward = cairo_text_cluster_flags_t();  // NOLINT(bugprone-invalid-enum-default-initialization)
    cairo_show_text_glyphs(cairo, run.text.data(), int(run.text.size()), run.glyphs.data(), int(run.glyphs.size()),
                           run.clusters.data(), int(run.clusters.size()), forward);
  });
  cairo_new_path(cairo);
  stroke_rules(label.colour, 0);
  cairo_restore(cairo);
}

void Painter::paint(cairo_t* cairo, const Drawing& drawing) {
  turn_hinting_off(cairo);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
  if (drawing.opacity < 1) cairo_push_group(cairo);
  for (const Drawing::Mark& mark : drawing.marks) {
    if (const auto* stroke = std::get_if<Drawing::Stroke>(&mark)) paint_stroke(cairo, *stroke);
    if (const auto* fill = std::get_if<Drawing::Fill>(&mark)) paint_fill(cairo, *fill);
    if (const auto* dot = std::get_if<Drawing::Dot>(&mark)) paint_dot(cairo, *dot);
    if (const auto* label = std::get_if<Drawing::Label>(&mark)) paint_label(cairo, *label);
  }
  if (drawing.opacity < 1) {
    cairo_pop_group_to_source(cairo);
    cairo_paint_with_alpha(cairo, drawing.opacity);
  }
  check_cairo(cairo_status(cairo));
}

void Painter::paint(cairo_t* cairo, const Page::Image& image) {
  const CairoSurface surface = make_image_surface(image.box);
  std::ranges::transform(image.pixels, words_of(surface),
                         [](Rgba pixel) { return u32(pixel.a) << 24 | pixel.r << 16 | pixel.g << 8 | pixel.b; });
  cairo_surface_mark_dirty(surface.get());
  // Poppler would spread an image that ends just on a pixel's edge over one pixel more, and so blur it.
  constexpr double inset = 0.01;
  const auto [x, y, width, height] = image.box;
  cairo_save(cairo);
  cairo_translate(cairo, x + inset, y + inset);
  cairo_scale(cairo, 1 - 2 * inset / width, 1 - 2 * inset / height);
  cairo_set_source_surface(cairo, surface.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);  // Or some viewers blur it even at 1:1.
  cairo_paint(cairo);
  cairo_restore(cairo);
  check_cairo(cairo_status(cairo));
}

Sprite Painter::sprite_of(const Drawing& drawing, Box box) {
  const CairoSurface surface = make_image_surface(box);
  const CairoContext cairo(cairo_create(surface.get()));
  cairo_translate(cairo.get(), -box.x, -box.y);
  paint(cairo.get(), drawing);
  Sprite sprite({box.width, box.height});
  const u32* word = words_of(surface);
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x, ++word)
      sprite.blend(x, y, {u8(*word >> 16), u8(*word >> 8), u8(*word), u8(*word >> 24)});
  }
  return sprite;
}

}  // namespace fieldscope
