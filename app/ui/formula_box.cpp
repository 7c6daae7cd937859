#include "app/ui/formula_box.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/ui/exact_boxes.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"
#include "core/formula/reader/plain_text.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

constexpr size_t most_lines_shown = 8;
constexpr size_t longest_reading = 200;

// The first lines of `text`, broken where a text box of this width breaks them.
std::vector<std::string_view> wrapped_lines(std::string_view text, float box_width, size_t most) {
  const float width = box_width - ImGui::GetStyle().FramePadding.x - ImGui::GetStyle().ScrollbarSize;
  std::vector<std::string_view> lines;
  while (lines.size() < most) {
    const char* end = ImFontCalcWordWrapPositionEx(ImGui::GetFont(), ImGui::GetFontSize(), text.begin(), text.end(),
                                                   width, ImDrawTextFlags_WrapKeepBlanks);
    lines.emplace_back(text.begin(), end);
    if (end == text.end()) break;
    text = {*end == '\n' ? end + 1 : end, text.end()};
  }
  return lines;
}

void underline(const ImGuiWindow& box, std::string_view text, size_t begin, size_t end, ImU32 colour) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float line_height = ImGui::GetFontSize();
  const auto lines_to_bottom = static_cast<size_t>(box.Scroll.y / line_height) + most_lines_shown + 1;
  float bottom = box.Pos.y + padding.y - box.Scroll.y;
  for (const std::string_view line : wrapped_lines(text, box.Size.x, lines_to_bottom)) {
    bottom += line_height;
    const auto first = static_cast<size_t>(line.begin() - text.begin());
    const size_t last = first + line.size();
    if (begin > last || std::max(end, begin + 1) <= first) continue;
    const auto x_of = [&](size_t at) {
      return box.Pos.x + padding.x + ImGui::CalcTextSize(line.begin(), text.begin() + std::clamp(at, first, last)).x;
    };
    const float left = x_of(begin);
    const float right = std::max(x_of(end), left + px(8));  // What is missing has no width of its own.
    box.DrawList->AddRectFilled({left, bottom - line_height}, {right, bottom}, ImGui::GetColorU32(colour, 0.18F));
    box.DrawList->AddRectFilled({left, bottom}, {right, bottom + px(2)}, colour);
  }
}

bool parses_as(const std::string& text, Dialect dialect) {
  try {
    shared_formula(text, dialect);
    return true;
  } catch (const FormulaError&) {
    return false;
  }
}

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

}  // namespace

void FormulaBox::read(bool may_be_blank) {
  mistake_.reset();
  doubts_.clear();
  if (may_be_blank && trimmed(typed_).empty()) {
    accepted_ = reading_ = "";
    kind_ = FormulaKind::relation;
    can_be_plot_or_field_ = false;
    return;
  }
  try {
    const std::shared_ptr<const Formula> parsed = shared_formula(typed_, dialect_, start_);
    const Formula& formula = *parsed;
    accepted_ = typed_;
    reading_ = describe(formula, longest_reading);
    kind_ = formula.kind;
    doubts_ = formula.doubts;
    can_be_plot_or_field_ =
        kind_ == FormulaKind::real && parses_as(typed_, Dialect::relation) && parses_as(typed_, Dialect::field);
  } catch (const FormulaError& error) {
    mistake_ = error;
  }
}

void FormulaBox::set_start(const std::string& start) { is_outdated_ |= std::exchange(start_, start) != start; }

bool FormulaBox::draw(const char* id, std::string& formula, const char* hint) {
  if (formula != accepted_) {  // Changed by other means, such as a preset.
    typed_ = with_plain_letters(formula);
    read(hint != nullptr);
    accepted_ = formula;
  }
  if (std::exchange(is_outdated_, false)) read(hint != nullptr);
  const ScopedFont font(look().mono, Look::formula_size);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const auto lines = float(wrapped_lines(typed_, full_width(), most_lines_shown).size());
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::PushID(id);
  if (ImGui::InputTextMultiline("##text", &typed_, {full_width(), lines * ImGui::GetFontSize() + 2 * padding.y},
                                ImGuiInputTextFlags_WordWrap | ImGuiInputTextFlags_CtrlEnterForNewLine)) {
    read(hint != nullptr);
  }
  ImGui::PopID();

  const auto& windows = ImGui::GetCurrentWindow()->DC.ChildWindows;
  if (ImGui::IsItemVisible() && !windows.empty()) {
    const ImGuiWindow& box = *windows.back();
    box.DrawList->PushClipRect(box.OuterRectClipped.Min, box.OuterRectClipped.Max);
    if (mistake_) underline(box, typed_, mistake_->begin, mistake_->end, look().error);
    for (const FormulaDoubt& doubt : doubts_) underline(box, typed_, doubt.begin, doubt.end, look().warning);
    if (typed_.empty() && hint != nullptr) {
      box.DrawList->AddText({box.Pos.x + padding.x, box.Pos.y + padding.y}, ImGui::GetColorU32(look().dim, 0.7F), hint);
    }
    box.DrawList->PopClipRect();
    outline_box(mistake_.has_value());
  }
  return std::exchange(formula, accepted_) != accepted_;
}

void FormulaBox::draw_feedback() const {
  if (mistake_) {
    note(mistake_->what(), look().error);
  } else if (dialect_ == Dialect::any_plot ? !reading_.empty() : without_spaces(reading_) != without_spaces(typed_)) {
    note("Read as  " + reading_, look().dim);
  }
  for (const FormulaDoubt& doubt : doubts_) note(doubt.message, look().warning);
}

}  // namespace fieldscope
