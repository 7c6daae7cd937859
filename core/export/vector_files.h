// Writes a page as SVG or PDF.
#pragma once

#include "core/io/output_file.h"
#include "core/overlay/page.h"

namespace fieldscope {

void write_svg(const ByteSink& append, const Page& page);
void write_pdf(const ByteSink& append, const Page& page);

}  // namespace fieldscope
