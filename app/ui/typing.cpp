#include "app/ui/typing.h"

#include <imgui_internal.h>
#include <utf8.h>

#include <algorithm>
#include <span>
#include <vector>

#include "core/formula/reader/plain_text.h"

namespace fieldscope {
namespace {

using Events = std::span<const ImGuiInputEvent>;

Events events_in(const ImVector<ImGuiInputEvent>& events) { return {events.begin(), events.end()}; }

TypingTarget current_target() {
  const ImGuiInputTextState* box = ImGui::GetInputTextState(ImGui::GetActiveID());
  if (box == nullptr) return TypingTarget::shortcuts;
  // Only formulas have boxes of several lines.
  return (box->Flags & ImGuiInputTextFlags_Multiline) != 0 ? TypingTarget::formula : TypingTarget::other_text;
}

bool is_typing(const ImGuiInputEvent& event) {
  return event.Type == ImGuiInputEventType_Key || event.Type == ImGuiInputEventType_Text;
}

// Whether the event may open a text box.
bool is_command(const ImGuiInputEvent& event, bool letters_are_shortcuts) {
  if (event.Type == ImGuiInputEventType_MouseButton) return !event.MouseButton.Down;
  return letters_are_shortcuts && event.Type == ImGuiInputEventType_Key && event.Key.Down &&
         event.Key.Key >= ImGuiKey_A && event.Key.Key <= ImGuiKey_Z;
}

// How many events come up to the first command, with the character that it types.
size_t count_to_command(Events events, bool letters_are_shortcuts) {
  const auto command = std::ranges::find_if(
      events, [&](const ImGuiInputEvent& event) { return is_command(event, letters_are_shortcuts); });
  if (command == events.end()) return events.size();
  auto next = command + 1;
  if (next != events.end() && is_typing(*command) && next->Type == ImGuiInputEventType_Text) ++next;
  return std::find_if(next, events.end(), is_typing) - events.begin();
}

}  // namespace

std::u32string meant_by(Keystroke keystroke, TypingTarget target) {
  const char32_t typed = keystroke.character;
  if (typed > Keystrokes::caret_pairs + ' ' && typed <= Keystrokes::caret_pairs + '~') {
    return {U'^', typed - Keystrokes::caret_pairs};
  }
  constexpr char32_t end_of_latin = 0x250;
  if (target == TypingTarget::shortcuts && typed >= end_of_latin && keystroke.us_character != 0) {
    return {static_cast<char32_t>(keystroke.us_character)};
  }
  constexpr std::u32string_view composed = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾·ÂĈÊĜĤÎĴÔŜÛŴŶẐâĉêĝĥîĵôŝûŵŷẑ";
  constexpr std::u32string_view second_keys = U"0123456789+-=().ACEGHIJOSUWYZaceghijosuwyz";
  static_assert(composed.size() == second_keys.size());
  const size_t place = composed.find(typed);
  if (target == TypingTarget::formula && keystroke.is_composed && place != std::u32string_view::npos) {
    return {U'^', second_keys[place]};
  }
  if (typed <= IM_UNICODE_CODEPOINT_MAX) return {typed};
  return utf8::utf8to32(with_plain_letters(utf8::utf32to8(std::u32string{typed})));
}

Typing::Typing(Keystrokes& keystrokes) : keystrokes_(&keystrokes) {
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  read_clipboard_ = platform.Platform_GetClipboardTextFn;
  platform.Platform_ClipboardUserData = this;
  platform.Platform_GetClipboardTextFn = [](ImGuiContext* context) {
    Typing& self = *static_cast<Typing*>(context->PlatformIO.Platform_ClipboardUserData);
    const char* text = self.read_clipboard_(context);
    if (text == nullptr || current_target() == TypingTarget::shortcuts) return text;  // A scene, or a file's path.
    // Dear ImGui's characters have 16 bits, and the italics that equation editors copy need more.
    self.pasted_ = with_plain_letters(text);
    return self.pasted_.c_str();
  };
}

void Typing::start_frame() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  ImVector<ImGuiInputEvent>& queue = context.InputEventsQueue;
  const TypingTarget target = current_target();
  const bool letters_are_shortcuts = target == TypingTarget::shortcuts || context.IO.KeyCtrl;

  // A box is drawn in the frame after its command, takes the keyboard in the next, and claims Ctrl+V in a third.
  const bool is_opening_a_box = follows_command_ || context.NavMoveSubmitted || context.ActiveIdIsJustActivated;
  const Events events = events_in(queue);
  const size_t due = is_opening_a_box ? std::ranges::find_if(events, is_typing) - events.begin()
                                      : count_to_command(events, letters_are_shortcuts);
  const std::vector<ImGuiInputEvent> waiting(queue.begin() + due, queue.end());
  queue.shrink(static_cast<int>(due));
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : waiting) queue.push_back(event);

  follows_command_ = false;
  context.IO.InputQueueCharacters.resize(0);
  for (const ImGuiInputEvent& event : events_in(context.InputEventsTrail)) {
    follows_command_ = follows_command_ || is_command(event, letters_are_shortcuts);
    if (event.Type != ImGuiInputEventType_Text) continue;
    for (const char32_t code : meant_by(keystrokes_->take(), target)) {
      context.IO.InputQueueCharacters.push_back(code <= IM_UNICODE_CODEPOINT_MAX ? code : IM_UNICODE_CODEPOINT_INVALID);
    }
  }
}

}  // namespace fieldscope
