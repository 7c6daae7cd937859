// All that the panels need of Dear ImGui beyond its public interface. Only fonts and typing also reach past that.
#pragma once

#include <imgui.h>

#include <optional>
#include <string_view>
#include <vector>

namespace fieldscope {

// Quick presses and releases are handed out over several frames.
bool has_queued_events();
// Whether the pointer is over something that will show a tooltip.
bool is_tooltip_awaited();
// Whether the key went down in this frame with Ctrl held.
bool was_pressed_with_ctrl(ImGuiKey key);

int open_popup_count();
// Unless it is modal, and so has its own way out.
void close_top_popup();
// If a modal pop-up's veil faded in, the window would fall asleep halfway.
void skip_fading_in();

// One line, which ends in an ellipsis if it would pass `to`. The text is not searched for "##".
void draw_cut_text(ImVec2 from, ImVec2 to, std::string_view text, ImU32 colour);

// The Windows build has Debian's Dear ImGui, whose boxes may still scroll sideways instead.
#if IMGUI_VERSION_NUM >= 19230
constexpr ImGuiInputTextFlags word_wrap = ImGuiInputTextFlags_WordWrap;
#else
constexpr ImGuiInputTextFlags word_wrap = 0;
#endif

// The first lines of `text`, broken where a text box of this width breaks them.
std::vector<std::string_view> wrapped_lines(std::string_view text, float box_width, size_t most);

// A text box of several lines is a window of its own, which covers what its parent draws.
struct TextBoxSurface {
  ImDrawList* draw;
  ImVec2 corner;
  float width, scroll;
  ImVec2 clip_from, clip_to;
};
// Of the last control, which must be such a box. Nothing if it is out of sight.
std::optional<TextBoxSurface> last_text_box();

}  // namespace fieldscope
