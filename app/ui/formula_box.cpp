#include "app/ui/formula_box.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/common/typed_formula.h"
#include "app/ui/exact_boxes.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"
#include "core/formula/geometry.h"
#include "core/formula/reader/plain_text.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

constexpr size_t most_lines_shown = 8, most_lines_in_list = 4;

const Definitions* definitions_in_scope = nullptr;

void underline(const TextBoxSurface& box, std::string_view text, size_t begin, size_t end, ImU32 colour) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float line_height = ImGui::GetFontSize();
  const auto lines_to_bottom = static_cast<size_t>(box.scroll / line_height) + most_lines_shown + 1;
  float bottom = box.corner.y + padding.y - box.scroll;
  for (const std::string_view line : wrapped_lines(text, box.width, lines_to_bottom)) {
    bottom += line_height;
    const auto first = static_cast<size_t>(line.begin() - text.begin());
    const size_t last = first + line.size();
    if (begin > last || std::max(end, begin + 1) <= first) continue;
    const auto x_of = [&](size_t at) {
      return box.corner.x + padding.x + ImGui::CalcTextSize(line.begin(), text.begin() + std::clamp(at, first, last)).x;
    };
    const float left = x_of(begin);
    const float right = std::max(x_of(end), left + px(8));  // What is missing has no width of its own.
    box.draw->AddRectFilled({left, bottom - line_height}, {right, bottom}, ImGui::GetColorU32(colour, 0.18F));
    box.draw->AddRectFilled({left, bottom}, {right, bottom + px(2)}, colour);
  }
}

}  // namespace

ScopedDefinitions::ScopedDefinitions(const Definitions& definitions)
    : before_(std::exchange(definitions_in_scope, &definitions)) {}
ScopedDefinitions::~ScopedDefinitions() { definitions_in_scope = before_; }

void FormulaBox::read(bool may_be_blank, const Check& check) {
  mistake_.reset();
  doubts_.clear();
  if (may_be_blank && trimmed(typed_).empty()) return accepted_.clear();
  const std::string whole = known_.lent_to(typed_, dialect_, start_);
  const auto in_typed = [&](size_t at) { return at - std::min(at, whole.size() - own_text(whole).size()); };
  try {
    const bool is_map = dialect_ == Dialect::any_plot && meaning_of(whole) == Meaning::map;
    read_in_ = is_map ? Dialect::map : dialect_;
    if (dialect_ == Dialect::any_plot) read_in_ = geometry_dialect(whole).value_or(read_in_);
    doubts_ = shared_formula(whole, read_in_, start_)->doubts;
    for (FormulaDoubt& doubt : doubts_) doubt = {doubt.message, in_typed(doubt.begin), in_typed(doubt.end)};
    if (check) check(whole);
    accepted_ = whole;
  } catch (const FormulaError& error) {
    mistake_.emplace(error.what(), in_typed(error.begin), in_typed(error.end));
  }
}

bool FormulaBox::draw(const char* id, std::string& formula, const char* hint, std::string_view start,
                      const Check& check) {
  const bool has_new_start = start != start_;
  start_ = start;
  const bool has_new_definitions = definitions_in_scope != nullptr && *definitions_in_scope != known_;
  if (has_new_definitions) known_ = *definitions_in_scope;
  if (own_text(formula) == own_text(accepted_)) accepted_ = formula;
  if (formula != accepted_) {  // Changed by other means, such as a preset.
    typed_ = with_plain_letters(own_text(formula));
    read(hint != nullptr, check);
    accepted_ = formula;
  } else if (has_new_start || has_new_definitions || (mistake_ && check)) {
    read(hint != nullptr, check);
  }
  const bool is_in_list = place_ == Place::list;
  const float width = std::max(full_width() - (is_in_list ? ImGui::GetFrameHeight() + px(2) : 0), px(24));
  const ScopedFont font(look().mono, Look::formula_size);
  const auto lines = float(wrapped_lines(typed_, width, is_in_list ? most_lines_in_list : most_lines_shown).size());
  if (std::exchange(wants_focus_, false)) {
    ImGui::SetWindowFocus();  // Or the box that had the keyboard, if it is drawn later, would cancel the request.
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::PushID(id);
  if (ImGui::InputTextMultiline("##text", &typed_,
                                {width, lines * ImGui::GetFontSize() + 2 * ImGui::GetStyle().FramePadding.y},
                                word_wrap | ImGuiInputTextFlags_CtrlEnterForNewLine)) {
    read(hint != nullptr, check);
  }
  ImGui::PopID();
  const bool was_open = std::exchange(is_open_, ImGui::IsItemActive());
  was_opened_ = is_open_ && !was_open;
  was_entered_ =
      was_open && !is_open_ && (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
  draw_marks(hint);
  return std::exchange(formula, accepted_) != accepted_;
}

void FormulaBox::draw_marks(const char* hint) const {
  const std::optional<TextBoxSurface> box = last_text_box();
  if (!box) return;
  box->draw->PushClipRect(box->clip_from, box->clip_to);
  if (mistake_) underline(*box, typed_, mistake_->begin, mistake_->end, look().error);
  for (const FormulaDoubt& doubt : doubts_) underline(*box, typed_, doubt.begin, doubt.end, look().warning);
  if (typed_.empty() && hint != nullptr) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    box->draw->AddText({box->corner.x + padding.x, box->corner.y + padding.y}, ImGui::GetColorU32(look().dim, 0.7F),
                       hint);
  }
  box->draw->PopClipRect();
  outline_box(mistake_.has_value());
}

void FormulaBox::draw_problems() const {
  if (mistake_) note(mistake_->what(), look().error);
  for (const FormulaDoubt& doubt : doubts_) note(doubt.message, look().warning);
}

void FormulaBox::draw_feedback() {
  if (!mistake_ && !accepted_.empty()) reading_.draw(accepted_, read_in_, start_);
  draw_problems();
}

}  // namespace fieldscope
