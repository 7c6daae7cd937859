// The box in which a formula is typed. It reads each keystroke, and shows how it was read or where it is wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formula/formula.h"

namespace fieldscope {

class FormulaBox {
 public:
  explicit FormulaBox(Dialect dialect) : dialect_(dialect) {}

  // Fills the rest of the row. `formula` changes only to text that parses, or to nothing if there is a `hint` to show
  // in its place. Returns whether it changed.
  bool draw(const char* id, std::string& formula, const char* hint = nullptr);
  // Under the box: the mistake, or else how the formula was read and any doubts about that.
  void draw_feedback() const;
  bool has_mistake() const { return mistake_.has_value(); }
  // For a map or a stop test, which may use its names.
  void set_start(const std::string& start);
  void focus() { wants_focus_ = true; }

  // Of the last text that parsed.
  FormulaKind kind() const { return kind_; }
  bool can_be_plot_or_field() const { return can_be_plot_or_field_; }

 private:
  void read(bool may_be_blank);

  Dialect dialect_;
  std::string typed_, accepted_, reading_, start_;
  FormulaKind kind_ = FormulaKind::relation;
  std::optional<FormulaError> mistake_;
  std::vector<FormulaDoubt> doubts_;
  bool can_be_plot_or_field_ = false, wants_focus_ = false, is_outdated_ = false;
};

}  // namespace fieldscope
