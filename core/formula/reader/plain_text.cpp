#include "core/formula/reader/plain_text.h"

#include <utf8.h>

#include <optional>

namespace fieldscope {
namespace {

constexpr std::u32string_view with_circumflex = U"âĉêĝĥîĵôŝûŵŷẑÂĈÊĜĤÎĴÔŜÛŴŶẐ";
constexpr std::string_view without_circumflex = "aceghijosuwyzACEGHIJOSUWYZ";

// Unicode repeats each of these in bold, in italics and in other styles.
struct StyledAlphabet {
  char32_t first, past_last;
  std::u32string_view plain;
};

constexpr StyledAlphabet styled_alphabets[] = {
    {0x1D400, 0x1D6A4, U"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"},
    {0x1D6A8, 0x1D7CA, U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂εθκφρπ"},
    {0x1D7CE, 0x1D800, U"0123456789"}};

char32_t unstyled(char32_t character) {
  for (const auto& [first, past_last, plain] : styled_alphabets) {
    if (character >= first && character < past_last) return plain[(character - first) % plain.size()];
  }
  return character == U'ℎ' ? U'h' : character;  // The italic h is older than its alphabet.
}

char32_t narrowed(char32_t character) {
  return character >= U'！' && character <= U'～' ? U'!' + (character - U'！') : character;
}

// Takes one character off `text`, or nothing if what comes next is not UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
  constexpr size_t longest_character = 4;
  if (utf8::find_invalid(text.substr(0, longest_character)) == 0) return {};
  auto next = text.begin();
  const char32_t character = utf8::next(next, text.end());
  text = {next, text.end()};
  return character;
}

}  // namespace

PlainText::PlainText(std::string_view typed) {
  for (std::string_view rest = typed; !rest.empty();) {
    const size_t origin = typed.size() - rest.size();
    const auto character = take_character(rest);
    if (!character) {
      text_ += rest.front();
      rest.remove_prefix(1);
    } else if (const size_t letter = with_circumflex.find(*character); letter != std::u32string_view::npos) {
      text_ += {'^', without_circumflex[letter]};
    } else {
      utf8::append(narrowed(unstyled(*character)), text_);
    }
    origins_.resize(text_.size(), origin);
  }
  origins_.push_back(typed.size());
}

size_t PlainText::typed_end(size_t at) const {
  while (at > 0 && at < text_.size() && origins_[at] == origins_[at - 1]) ++at;
  return origins_[at];
}

std::string with_plain_letters(std::string_view text) {
  std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
  for (char32_t& character : characters) character = unstyled(character);
  return utf8::utf32to8(characters);
}

}  // namespace fieldscope
