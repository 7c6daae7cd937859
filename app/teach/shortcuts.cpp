#include "app/teach/shortcuts.h"

#include <algorithm>
#include <array>
#include <span>

#include "app/teach/sheet.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

struct ShortcutLine {
  const char* keys;
  const char* action = nullptr;  // Without one, the line is a heading.
};

// A new key needs only a line here.
constexpr auto lines = std::to_array<ShortcutLine>({
    {"MOVE"},
    {"Drag, arrows", "Pan"},
    {"Wheel, + and -", "Zoom"},
    {"Page Up, Down", "Zoom, outside a lesson"},
    {"Right drag", "Zoom to a box"},
    {"Drag an axis", "Change its scale"},
    {"[ and ]", "Rotate"},
    {"Home, 0", "Reset the view"},
    {"Esc", "Back to the last finished view"},
    {"Z, Shift+Z", "Hold to zoom in or out"},
    {"Space", "Autopilot"},

    {"FRACTALS"},
    {"M, U", "Find a minibrot or Misiurewicz point"},
    {"I", "Inset of the other plane"},
    {"X", "Swap it with the picture"},
    {"O", "Hold for an orbit; click to pin"},
    {"Delete", "Remove the pin"},
    {"S", "Step the iteration limit"},
    {"Comma, full stop", "One iteration less or more"},
    {"C", "Send c along a path"},

    {"EDIT"},
    {"Ctrl+Z", "Undo"},
    {"Ctrl+Y", "Redo; also Ctrl+Shift+Z"},
    {"N", "Add a formula"},
    {"Enter", "Finish a field or a map"},
    {"Shift+Enter", "New line in a formula"},
    {"Shift+drag", "Move a slider finely"},
    {"A", "Axes"},
    {"G", "Grid"},
    {"T", "Light or dark theme"},

    {"TIMELINE"},
    {"J", "Show or fold it"},
    {"K, Shift+K", "Set a key, or append one"},
    {"Space", "Play or pause, if there is one"},

    {"TEACH"},
    {"L", "Gallery and lessons"},
    {"Right, Page Down", "Next step of a lesson"},
    {"Left, Page Up", "Step before"},
    {"P", "Present"},
    {"F5", "Present on the full screen"},

    {"FILES"},
    {"Ctrl+N", "New"},
    {"Ctrl+O", "Open"},
    {"Ctrl+S", "Save the scene"},
    {"Ctrl+C, Ctrl+V", "Copy or paste the scene"},
    {"Ctrl+E", "Export a picture or video"},
    {"Ctrl+B, B", "Add a bookmark, or see them all"},

    {"WINDOW"},
    {"H", "Hide the side panels"},
    {"E", "Fold the inspector away"},
    {"F3", "Performance"},
    {"F, F11", "Full screen"},
    {"?, F1", "This sheet"},
    {"Ctrl+Q", "Quit"},
});

constexpr float column_width = 360, keys_width = 132, line_height = 22, most_columns = 3;

// Whole groups, until the column has its share of the lines.
size_t column_length(std::span<const ShortcutLine> rest, size_t columns_left) {
  const size_t share = rest.size() / columns_left;
  size_t best = rest.size();
  const auto miss = [&](size_t length) { return std::max(length, share) - std::min(length, share); };
  for (size_t length = 1; length < rest.size(); ++length) {
    if (rest[length].action == nullptr && miss(length) < miss(best)) best = length;
  }
  return best;
}

void draw_column(std::span<const ShortcutLine> column, float left) {
  float top = px(6);
  for (const auto& [keys, action] : column) {
    ImGui::SetCursorPos({left, top + (action == nullptr ? px(5) : 0)});
    top += px(line_height);
    if (action == nullptr) {
      const ScopedFont font(look().medium, Look::small_size);
      ImGui::TextColored(ImColor(look().accent), "%s", keys);
      continue;
    }
    ImGui::TextUnformatted(keys);
    ImGui::SameLine(left + px(keys_width));
    ImGui::TextDisabled("%s", action);
  }
}

}  // namespace

void draw_shortcuts() {
  const float room = ImGui::GetIO().DisplaySize.x - px(72);
  std::vector<std::span<const ShortcutLine>> columns;
  std::span<const ShortcutLine> rest = lines;
  size_t longest = 0;
  for (auto left = size_t(std::clamp(room / px(column_width), 1.0F, most_columns)); !rest.empty(); --left) {
    columns.push_back(rest.first(column_length(rest, left)));
    rest = rest.subspan(columns.back().size());
    longest = std::max(longest, columns.back().size());
  }
  const ImVec2 size(px(column_width) * float(columns.size()) + px(40), px(line_height) * float(longest) + px(66));
  if (!begin_sheet(shortcuts_title, size, shortcuts_keys)) return;
  for (size_t index = 0; index < columns.size(); ++index) draw_column(columns[index], px(column_width) * float(index));
  end_sheet();
}

}  // namespace fieldscope
