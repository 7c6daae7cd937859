#include <cairo/cairo-pdf.h>

#include "core/export/vector_files.h"
#include "core/overlay/outlines.h"
#include "core/overlay/painter.h"

namespace fieldscope {

// The bytes are gathered first, because `append` may throw, and that must not pass through Cairo.
void write_pdf(const ByteSink& append, const Page& page) {
  const double points_a_pixel = 72 / page.dpi;
  std::string bytes;
  const cairo_write_func_t gather = [](void* to, const unsigned char* data, unsigned int length) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const CairoSurface surface(cairo_pdf_surface_create_for_stream(gather, &bytes, page.size.width * points_a_pixel,
                                                                 page.size.height * points_a_pixel));
  cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_5);  // pdfTeX warns of any later.
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Fieldscope");
  const CairoContext cairo(cairo_create(surface.get()));
  cairo_scale(cairo.get(), points_a_pixel, points_a_pixel);
  Painter painter;
  const auto paint = [&](const std::vector<Page::Sheet>& sheets) {
    for (const Page::Sheet& sheet : sheets)
      std::visit([&](const auto& ink) { painter.paint(cairo.get(), ink); }, sheet);
  };
  if (page.background)
    paint({Drawing{{Drawing::Fill{{outline_of({0, 0, page.size.width, page.size.height})}, *page.background}}}});
  cairo_rectangle(cairo.get(), page.area.x, page.area.y, page.area.width, page.area.height);
  cairo_clip(cairo.get());
  paint(page.within);
  cairo_reset_clip(cairo.get());
  paint(page.above);
  cairo_surface_finish(surface.get());
  check_cairo(cairo_surface_status(surface.get()));
  append(bytes);
}

}  // namespace fieldscope
