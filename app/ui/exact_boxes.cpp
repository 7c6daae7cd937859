#include "app/ui/exact_boxes.h"

#include <imgui_stdlib.h>

#include "app/common/typed_values.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

void show_callout(const std::string& text) {
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x + px(6), ImGui::GetItemRectMin().y - px(6)});
  if (!ImGui::BeginTooltip()) return;
  ImGui::PushTextWrapPos(px(320));
  ImGui::TextColored(ImColor(look().error), "%s", text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

}  // namespace

void refuse_if_doubtful(const std::optional<std::string>& doubt) {
  if (doubt) throw BadInput(replaced(*doubt, " is read ", " would be read "));
}

void outline_box(bool has_mistake) {
  if (!has_mistake && !ImGui::IsItemActive()) return;
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  // Just outside, because a box of several lines is a window of its own that covers what its parent draws.
  ImGui::GetWindowDrawList()->AddRect({from.x - px(1), from.y - px(1)}, {to.x + px(1), to.y + px(1)},
                                      has_mistake ? look().error : look().accent, px(5), ImDrawFlags_None,
                                      look().scale);
}

void ExactBoxes::draw(const char* id, const std::string& value, float width, const Accept& accept,
                      const std::string& hint) {
  const ImGuiID key = ImGui::GetID(id);
  if (mistakes_.contains(key) && mistakes_[key].value != value) mistakes_.erase(key);
  std::string text = mistakes_.contains(key) ? mistakes_[key].typed : value;

  ImGui::PushID(id);
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint("##text", hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopID();
  const bool is_done = ImGui::IsItemDeactivatedAfterEdit();
  if (is_done) {
    try {
      if (text != value) accept(text);
      mistakes_.erase(key);
    } catch (const BadInput& error) {
      mistakes_[key] = {text, error.what(), value};
    }
  }

  outline_box(mistakes_.contains(key));
  if (!mistakes_.contains(key)) return;
  Mistake& mistake = mistakes_[key];
  if (!is_done && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) mistake.is_fresh = false;
  if (mistake.is_fresh || ImGui::IsItemHovered()) show_callout(mistake.cause);
}

std::optional<FieldLayer::Range> ExactBoxes::draw_range(FieldLayer::Range range, bool is_automatic) {
  using Text = const std::string&;
  const int digits = is_automatic ? 4 : 15;
  const std::string low = number_text(range.low, digits);
  const std::string high = number_text(range.high, digits);
  const float width = shared_width(2);
  std::optional<FieldLayer::Range> typed;
  draw(
      "low", is_automatic ? "" : low, width,
      [&](Text text) { typed = read_range(evaluate_decimal(text).text() + "," + high); }, low);
  ImGui::SameLine();
  draw(
      "high", is_automatic ? "" : high, width,
      [&](Text text) { typed = read_range(low + "," + evaluate_decimal(text).text()); }, high);
  return typed;
}

}  // namespace fieldscope
