// What the words of a formula mean: "3xy" holds two names, "sinx" a function and a name, "sinn(x)" a slip.
#pragma once

#include <map>
#include <set>

#include "core/formula/reader/builtins.h"
#include "core/formula/reader/token.h"
#include "core/formula/written_formula.h"

namespace fieldscope {

struct UserFunction {
  std::vector<NodeId> parameters;
  std::vector<NodeId> body;  // As Builder::nodes_under gives it.
};

class Names {
 public:
  Names(Builder& builder, Dialect dialect) : builder_(builder), dialect_(dialect) {}

  void define(const Token& name, NodeId value);
  void define(const Token& name, UserFunction function);
  // A function's own parameters, which hide other names until the next call.
  void set_locals(TokenSpan names, std::span<const NodeId> values);

  // The name of a sum's index or an integral's variable, which hides any other until `unbind`.
  void bind(const Token& name, NodeId value);
  void unbind() { bound_.pop_back(); }
  int loops_open() const { return static_cast<int>(bound_.size()); }

  // A derivative across x or y and r or theta, which is right only if those turn out to be sliders.
  void note_mixed_derivative(const Token& place) { mixed_derivative_ = place; }
  const std::optional<Token>& mixed_derivative() const { return mixed_derivative_; }

  // Between a map's start and the map: z is the variable again, and each of `state` is its own.
  void leave_start(std::span<const std::string> state);
  void forget_functions() { functions_.clear(); }

  // From now on, names and calls are to stand for themselves, as mentions.
  void keep_as_written() { mentions_.emplace(); }
  bool keeps_as_written() const { return mentions_.has_value(); }
  NodeId mention(Mention mention);
  std::vector<Mention> take_mentions() { return *std::move(mentions_); }

  // Whether it may have an imaginary part.
  bool is_complex(NodeId value) const;
  bool is_defined(const std::string& name) const;
  const UserFunction* user_function(const std::string& name) const;
  // A name that nothing else claims is a parameter. So are r and theta, until lower_polar decides.
  NodeId value(const Token& name);

  // One letter that is no variable, constant or defined name.
  bool is_parameter_letter(const Token& piece) const;

  // Turns every word into values, functions and numbers. Throws FormulaError for a word that looks like a slip.
  Tokens resolve(TokenSpan tokens);
  void note(FormulaDoubt doubt);
  // About all that has been resolved.
  const std::vector<FormulaDoubt>& doubts() const { return doubts_; }

 private:
  Sign kind_of(const std::string& name) const;
  bool is_bound(const std::string& key) const;
  NodeId variable(const std::string& lower);
  void make_way_for(const Token& name);
  bool resolve_call(TokenSpan tokens, size_t& at, Tokens& resolved) const;
  Tokens split(const Token& word) const;
  void check_split(const Token& word, const Tokens& pieces, const Token& next);
  [[noreturn]] void refuse_word(const Token& word, const std::string& likely, bool called) const;

  Builder& builder_;
  Dialect dialect_;
  std::map<std::string, NodeId> locals_, values_;
  std::map<std::string, UserFunction> functions_;
  std::vector<std::pair<std::string, NodeId>> bound_;
  std::optional<Token> mixed_derivative_;
  size_t longest_name_ = Builtin::longest_name;
  std::set<std::string> checked_words_, parameters_;
  std::vector<FormulaDoubt> doubts_;
  std::optional<std::vector<Mention>> mentions_;
};

bool is_infinity(const std::string& name);

// The spelling under which a name is kept: x, y, z and theta have no letter case.
std::string canonical_name(const std::string& name);

}  // namespace fieldscope
