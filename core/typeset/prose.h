// Captions: paragraphs with **bold**, *italics*, $mathematics$ and $$displayed mathematics$$.
#pragma once

#include "core/typeset/typeset.h"

namespace fieldscope {

// Each line of `text` is a paragraph. A mark counts only if it is closed and hugs its words, so "$5 or $6" and "2*x*y"
// stay as they are; so does any mark after a backslash.
Typeset typeset_prose(std::string_view text, const TypeSettings& settings);

// A sentence on each thing in its mathematics that cannot be typeset.
std::vector<std::string> problems_in_prose(std::string_view text);

}  // namespace fieldscope
