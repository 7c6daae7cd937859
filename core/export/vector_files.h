// Writes a page as SVG or PDF. A pixel is 1/96 inch in both.
#pragma once

#include "core/io/output_file.h"
#include "core/overlay/page.h"

namespace fieldscope {

void write_svg(const ByteSink& append, const Page& page);
void write_pdf(const ByteSink& append, const Page& page);

}  // namespace fieldscope
