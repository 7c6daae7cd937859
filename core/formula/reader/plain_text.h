// Undoes what fonts and keyboards do to a formula's characters, so that the lexer meets one form of each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

class PlainText {
 public:
  // Full-width forms and mathematical italics become ordinary characters, and the "xâ" that a dead key makes of "x^a"
  // is taken apart. Bytes that are not UTF-8 stay, since a comment may hold any.
  explicit PlainText(std::string_view typed);

  const std::string& text() const { return text_; }
  // Where a stretch of text() that begins or ends at `at` does so in the typed text.
  size_t typed_begin(size_t at) const { return origins_[at]; }
  size_t typed_end(size_t at) const;

 private:
  std::string text_;
  std::vector<size_t> origins_;  // For each byte of text_, and for its end.
};

// With the mathematical alphabets, which lie beyond 16 bits, as ordinary letters and digits.
std::string with_plain_letters(std::string_view text);

}  // namespace fieldscope
