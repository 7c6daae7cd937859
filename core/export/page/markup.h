// Turns what users have written into HTML, in which it can only ever be text.
#pragma once

#include <string>
#include <string_view>

namespace fieldscope {

// Safe between tags, and in an attribute between quotes.
std::string escaped_html(std::string_view text);

// As MathML. What cannot be read is shown as it was typed.
std::string latex_html(std::string_view latex, bool is_displayed = false);

// One paragraph of a caption, or a title, with its styles and mathematics.
std::string prose_html(std::string_view paragraph);

}  // namespace fieldscope
