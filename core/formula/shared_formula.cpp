#include "core/formula/shared_formula.h"

#include <algorithm>
#include <list>
#include <mutex>

namespace fieldscope {
namespace {

// Enough for every formula of the largest scene, and for two of the largest formulas.
constexpr size_t most_formulas = 2048, most_nodes = 2 * Formula::max_nodes, most_bytes = 4 * Formula::max_text_bytes;

class RecentFormulas {
 public:
  std::shared_ptr<const Formula> find(std::string_view text, Dialect dialect, std::string_view start) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return entry.dialect == dialect && entry.text == text && entry.start == start;
    });
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->formula;
  }

  void add(std::string_view text, Dialect dialect, std::string_view start,
           const std::shared_ptr<const Formula>& formula) {
    const std::scoped_lock lock(mutex_);
    entries_.push_front({std::string(text), std::string(start), dialect, formula});
    nodes_ += formula->graph.size();
    bytes_ += text.size() + start.size();
    for (; entries_.size() > most_formulas || nodes_ > most_nodes || bytes_ > most_bytes; entries_.pop_back()) {
      nodes_ -= entries_.back().formula->graph.size();
      bytes_ -= entries_.back().text.size() + entries_.back().start.size();
    }
  }

 private:
  struct Entry {
    std::string text, start;
    Dialect dialect;
    std::shared_ptr<const Formula> formula;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;  // The last used is first.
  size_t nodes_ = 0, bytes_ = 0;
};

}  // namespace

std::shared_ptr<const Formula> shared_formula(std::string_view text, Dialect dialect, std::string_view start) {
  static RecentFormulas recent;  // Parsing depends on nothing but its arguments, so no caller can tell.
  std::shared_ptr<const Formula> formula = recent.find(text, dialect, start);
  if (formula) return formula;
  formula = std::make_shared<const Formula>(parse_formula(text, dialect, start));
  recent.add(text, dialect, start, formula);
  return formula;
}

bool names_state(std::string_view start) {
  try {
    return !shared_formula(start, Dialect::start)->state.empty();
  } catch (const FormulaError&) {
    return false;
  }
}

}  // namespace fieldscope
