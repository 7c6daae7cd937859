// The box in which a formula is typed. It reads each keystroke, and shows where it is wrong.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/ui/formula_reading.h"
#include "core/formula/definitions.h"

namespace fieldscope {

// While it lives, the boxes that are drawn know these definitions, as they know a ScopedFont.
class ScopedDefinitions {
 public:
  explicit ScopedDefinitions(const Definitions& definitions);
  ScopedDefinitions(const ScopedDefinitions&) = delete;
  ScopedDefinitions& operator=(const ScopedDefinitions&) = delete;
  ~ScopedDefinitions();

 private:
  const Definitions* before_;
};

class FormulaBox {
 public:
  // In the list of layers it is lower, and leaves room for the row's switch.
  enum class Place { panel, list };

  explicit FormulaBox(Dialect dialect, Place place = Place::panel) : dialect_(dialect), place_(place) {}

  // Throws FormulaError for text that parses but must not be taken.
  using Check = std::function<void(const std::string&)>;

  // Fills the rest of the row. `formula` changes only to text that parses, or to nothing if there is a `hint` to show
  // in its place. A map or a condition knows the names of its `start`. Returns whether it changed.
  bool draw(const char* id, std::string& formula, const char* hint = nullptr, std::string_view start = {},
            const Check& check = {});
  // Under the box: the mistake, or any doubts about how the formula was read.
  void draw_problems() const;
  // Those, and how it was read.
  void draw_feedback();
  bool has_mistake() const { return mistake_.has_value(); }
  void focus() { wants_focus_ = true; }

  // Whether or not it parses.
  const std::string& typed() const { return typed_; }
  bool is_open() const { return is_open_; }
  // Whether it took the keyboard, or gave it up at Enter, when it was last drawn.
  bool was_opened() const { return was_opened_; }
  bool was_entered() const { return was_entered_; }

 private:
  void read(bool may_be_blank, const Check& check);
  void draw_marks(const char* hint) const;

  Dialect dialect_;
  Dialect read_in_ = dialect_;  // A box for any plot also takes a map.
  Place place_;
  std::string typed_, accepted_, start_;  // Only `typed_` is without the definitions that it borrows.
  Definitions known_;
  std::optional<FormulaError> mistake_;
  std::vector<FormulaDoubt> doubts_;
  FormulaReading reading_;
  bool wants_focus_ = false, is_open_ = false, was_opened_ = false, was_entered_ = false;
};

}  // namespace fieldscope
