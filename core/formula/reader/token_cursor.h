// A place in a statement's tokens, and the refusals that point at it.
#pragma once

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/reader/token.h"

namespace fieldscope {

class TokenCursor {
 protected:
  TokenCursor(TokenSpan tokens, std::string_view text) : tokens_(tokens), text_(text) {}

  // Counts one level of nesting while it lives, which bounds the recursion.
  struct Nested {
    explicit Nested(TokenCursor& cursor) : depth(cursor.depth_) {
      if (++depth > Formula::max_nesting) refuse_nesting(cursor.peek());
    }
    ~Nested() { --depth; }
    int& depth;
  };

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  const Token& next() { return peek().sign == Sign::end ? peek() : tokens_[at_++]; }
  bool follows(Sign sign) const { return at_ > 0 && tokens_[at_ - 1].sign == sign; }
  bool take(Sign sign) { return peek().sign == sign && (++at_, true); }
  std::string quoted(const Token& token) const {
    return quoted_excerpt(text_.substr(token.begin, token.end - token.begin));
  }

  [[noreturn]] void refuse_since(const Token& first, const std::string& message) const {
    throw FormulaError(message, first.begin, std::max(first.end, tokens_[at_ - 1].end));
  }

  [[noreturn]] void refuse_token(const Token& token, const char* message) const {
    refuse(token, quoted(token) + message);
  }

  [[noreturn]] void refuse_unexpected() const {
    refuse_token(peek(), closes(peek().sign) ? " closes nothing" : " does not belong here");
  }

  void close(const Token& opener) {
    if (take(closer_of(opener.sign))) return;
    if (peek().sign == Sign::end) refuse_token(opener, " is never closed");
    if (closes(peek().sign)) refuse(peek(), quoted(peek()) + " does not match " + quoted(opener));
    refuse_unexpected();
  }

  void check_count(const Token& name, size_t count, size_t fewest, size_t most) const {
    if (count >= fewest && count <= most) return;
    const std::string range = most == Formula::max_nodes ? " or more"
                              : most > fewest            ? " or " + std::to_string(most)
                                                         : "";
    refuse(name, quoted(name) + " takes " + std::to_string(fewest) + range + (most == 1 ? " argument" : " arguments") +
                     ", not " + std::to_string(count));
  }

  TokenSpan tokens_;
  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace fieldscope
