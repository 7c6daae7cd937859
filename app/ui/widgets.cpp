#include "app/ui/widgets.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr float label_width = 72, switch_width = 22;
constexpr float fine_drag = 0.02F;

// The largest of 1, 2 or 5 times a power of ten that is not above `limit`.
double tidy_step(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

// The track and its knob, at `share` of the way. Returns the share that the knob was dragged to.
std::optional<double> track(const char* id, double share, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float radius = px(6);
  const float left = corner.x + radius;
  const float length = std::max(width - 2 * radius, 1.0F);
  const float y = corner.y + std::round(ImGui::GetFrameHeight() / 2);
  float knob = left + length * static_cast<float>(std::clamp(share, 0.0, 1.0));

  ImGui::InvisibleButton(id, {length + 2 * radius, ImGui::GetFrameHeight()});
  std::optional<double> dragged;
  if (const auto to = dragged_knob({knob, y}, radius); to && to->x != knob) {
    knob = std::clamp(to->x, left, left + length);
    dragged = (knob - left) / length;
  }

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const float half = px(2);
  draw.AddRectFilled({corner.x, y - half}, {corner.x + width, y + half}, look().hover, half);
  draw.AddRectFilled({corner.x, y - half}, {knob, y + half}, ImGui::GetColorU32(look().accent, 0.55F), half);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  draw.AddCircleFilled({knob, y}, lit ? radius + px(1) : radius, look().accent);
  return dragged;
}

}  // namespace

ImU32 packed(Rgba colour) { return IM_COL32(colour.r, colour.g, colour.b, 255); }

void draw_gradient(std::span<const Light> colours, ImVec2 from, ImVec2 to) {
  const int bands = int(colours.size()) - 1;
  const auto x = [&](int band) { return std::round(from.x + (to.x - from.x) * float(band) / float(bands)); };
  for (int band = 0; band < bands; ++band) {
    const ImU32 left = packed(to_rgba(colours[band]));
    const ImU32 right = packed(to_rgba(colours[band + 1]));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x(band), from.y}, {x(band + 1), to.y}, left, right, right,
                                                        left);
  }
}

bool is_dragged() {
  return ImGui::IsMouseDown(ImGuiMouseButton_Left)
             ? ImGui::IsItemActive()
             : ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ImGui::IsItemDeactivated();
}

std::optional<ImVec2> dragged_knob(ImVec2 knob, float radius) {
  if (!is_dragged()) return std::nullopt;
  const ImGuiIO& io = ImGui::GetIO();
  const bool pressed = ImGui::IsItemActivated();
  const bool jumps = pressed && !io.KeyShift && glm::distance(from_gui(io.MousePos), from_gui(knob)) > radius * 1.5;
  // The knob is rounded to its value, which would swallow small moves. So the hand's own place is kept.
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID x = ImGui::GetID("hand x"), y = ImGui::GetID("hand y");
  const float rate = io.KeyShift ? fine_drag : 1;
  const ImVec2 moved(storage.GetFloat(x) + io.MouseDelta.x * rate, storage.GetFloat(y) + io.MouseDelta.y * rate);
  const ImVec2 hand = jumps ? io.MousePos : pressed ? knob : moved;
  storage.SetFloat(x, hand.x);
  storage.SetFloat(y, hand.y);
  return jumps || (!pressed && has_pointer_moved()) ? std::optional(hand) : std::nullopt;
}

double tidy_value(double share, double low, double high) {
  const double step = tidy_step((high - low) / 200 * (ImGui::GetIO().KeyShift ? fine_drag : 1));
  const double exact = std::lerp(low, high, share);
  return step > 0 ? std::clamp(std::round(exact / step) * step, low, high) : exact;
}

bool grip(const char* name, ImVec2 at, float radius) {
  const float reach = px(grip_reach);
  ImGui::SetNextWindowPos({at.x - reach, at.y - reach});
  ImGui::SetNextWindowSize({2 * reach, 2 * reach});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar(2);
  ImGui::InvisibleButton("grip", {2 * reach, 2 * reach});
  const bool is_moved = is_dragged() && !ImGui::IsItemActivated() && has_pointer_moved();
  if (radius > 0) {
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) radius += px(1);
    ImGui::GetWindowDrawList()->AddCircleFilled(at, radius + px(1.5F), IM_COL32_WHITE);
    ImGui::GetWindowDrawList()->AddCircleFilled(at, radius, look().accent);
  }
  ImGui::End();
  return is_moved && ImGui::IsMousePosValid();
}

void begin_pane(const char* name, ImVec2 corner, ImVec2 size, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(2);
}

void begin_side_pane(const char* name, ImVec2 corner, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_WindowBg, look().card);
  begin_pane(name, corner, size, {px(10), px(10)}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  const float edge = corner.x > 0 ? corner.x : size.x - px(1);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.PushClipRectFullScreen();
  draw.AddRectFilled({edge, corner.y}, {edge + px(1), corner.y + size.y}, look().line);
  draw.PopClipRect();
}

void begin_floating_pane(const char* name, ImVec2 at, ImVec2 pivot, float width, float most_height) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(most_height, 1.0F)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(look().card, 0.94F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, px(1));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void begin_card(const char* id) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, look().card);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  ImGui::BeginChild(id, {0, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize |
                        ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened,
                    ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void end_card() { ImGui::EndChild(); }

void heading(const char* text) {
  ImGui::Dummy({0, px(1)});
  const ScopedFont font(look().medium, Look::small_size);
  ImGui::TextDisabled("%s", text);
}

bool folding_heading(const char* text, bool is_open_at_first) {
  const ScopedFont font(look().medium, Look::small_size);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::InvisibleButton(text, {std::max(full_width(), 1.0F), ImGui::GetFontSize() + px(6)});
  // By its text alone, so that it stays as it is for another layer, and after undo.
  const auto key = static_cast<ImGuiID>(std::hash<std::string_view>()(text));
  bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(key, is_open_at_first);
  is_open = is_open != clicked;
  const ImU32 colour = ImGui::IsItemHovered() ? look().text : look().dim;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddText({corner.x, corner.y + px(5)}, colour, text);
  const ImVec2 middle(corner.x + ImGui::CalcTextSize(text).x + px(10), corner.y + px(5) + ImGui::GetFontSize() / 2);
  for (const ImVec2 point : {ImVec2(-3.5F, -2), ImVec2(0, 1.5F), ImVec2(3.5F, -2)}) {
    const ImVec2 turned = is_open ? point : ImVec2(point.y, point.x);
    draw.PathLineTo({middle.x + turned.x * look().scale, middle.y + turned.y * look().scale});
  }
  draw.PathStroke(colour, ImDrawFlags_None, 1.4F * look().scale);
  return is_open;
}

void note(const std::string& text, ImU32 colour) {
  const ScopedFont font(nullptr, Look::small_size);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

void tooltip(const std::string& text) {
  // After a click it would cover what the click has brought up.
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 clicked = io.MouseClickedPos[ImGuiMouseButton_Left];
  const bool rests_after_click = std::hypot(io.MousePos.x - clicked.x, io.MousePos.y - clicked.y) < px(8);
  if (ImGui::IsItemActive() || rests_after_click || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(px(360));
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void row(const char* label, const char* help) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  if (help != nullptr) tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + px(label_width));
}

bool begin_choices(const char* id, const char* chosen) {
  // An open list becomes the current window.
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImVec2 from = ImGui::GetCursorScreenPos(), to(from.x + full_width(), from.y + ImGui::GetFrameHeight());
  ImGui::SetNextItemWidth(full_width());
  const bool is_open = ImGui::BeginCombo(id, chosen, ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
  draw_list_arrow(draw, from, to);
  return is_open;
}

void draw_list_arrow(ImDrawList& draw, ImVec2 from, ImVec2 to) {
  const float x = to.x - px(12), y = (from.y + to.y) / 2;
  draw.AddTriangleFilled({x - px(4), y - px(2)}, {x + px(4), y - px(2)}, {x, y + px(3)}, look().dim);
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + full_width() - width);
}

float full_width() { return ImGui::GetContentRegionAvail().x; }

float width_before(float other) { return full_width() - other - ImGui::GetStyle().ItemSpacing.x; }

float shared_width(int count) {
  return std::floor((full_width() - float(count - 1) * ImGui::GetStyle().ItemSpacing.x) / float(count));
}

float number_width() { return px(80); }

std::optional<int> segments(std::span<const char* const> labels, int current, std::span<const char* const> helps) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = full_width(), height = ImGui::GetFrameHeight();
  // Each has its label's width, and an equal share of what is left.
  const auto padding = [&] {
    float left = width;
    for (const char* label : labels) left -= ImGui::CalcTextSize(label).x;
    return left / float(labels.size());
  };
  const ScopedFont font(nullptr, padding() < px(8) ? Look::small_size : Look::text_size);
  const float spare = padding();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(corner, {corner.x + width, corner.y + height}, look().well, px(5));
  draw.AddRect(corner, {corner.x + width, corner.y + height}, look().line, px(5), ImDrawFlags_None, px(1));
  std::optional<int> chosen;
  float right = corner.x;
  for (int index = 0; index < std::ssize(labels); ++index) {
    const bool on = index == current;
    const ImVec2 words = ImGui::CalcTextSize(labels[index]);
    const float left = std::round(right);
    right += words.x + spare;
    if (index > 0) ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(labels[index], {std::max(std::round(right) - left, 1.0F), height}) && !on)
      chosen = index;
    const bool lit = ImGui::IsItemHovered();
    if (on || lit)
      draw.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), on ? look().accent : look().line, px(5));
    draw.AddText({std::round(left + spare / 2), std::round(corner.y + (height - words.y) / 2)},
                 on    ? look().on_accent
                 : lit ? look().text
                       : look().dim,
                 labels[index]);
    if (index < std::ssize(helps)) tooltip(helps[index]);
  }
  return chosen;
}

float toggle_width(const char* label) { return px(switch_width + 5) + std::ceil(ImGui::CalcTextSize(label).x); }

bool toggle(const char* label, bool on, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight(), radius = px(6);
  const bool clicked = ImGui::InvisibleButton(label, {std::max(width, toggle_width(label)), height});
  const float y = corner.y + std::round(height / 2), right = corner.x + px(switch_width);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({corner.x, y - radius}, {right, y + radius}, ImGui::GetColorU32(on ? look().accent : look().hover),
                     radius);
  draw.AddCircleFilled({on ? right - radius : corner.x + radius, y}, radius - px(2),
                       ImGui::GetColorU32(on ? look().on_accent : look().dim));
  draw.AddText({right + px(5), corner.y + ImGui::GetStyle().FramePadding.y},
               ImGui::GetColorU32(on || ImGui::IsItemHovered() ? look().text : look().dim), label);
  return clicked;
}

bool primary_button(const char* label, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, look().accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(look().accent, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, ImGui::GetColorU32(look().accent, 0.7F));
  ImGui::PushStyleColor(ImGuiCol_Text, look().on_accent);
  const bool clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(4);
  return clicked;
}

std::optional<double> slider(const char* id, double value, double low, double high, float width) {
  const auto share = track(id, (value - low) / (high - low), width);
  return share ? std::optional(tidy_value(*share, low, high)) : std::nullopt;
}

std::optional<double> log_slider(const char* id, double value, double low, double high, float width) {
  const auto share = track(id, std::log(value / low) / std::log(high / low), width);
  if (!share) return {};
  return Decimal::parse(number_text(low * std::pow(high / low, *share), 2)).to_double();
}

void colour_picker(Rgba& colour) {
  const auto swatch = [](const char* id, Rgba shown) {
    const float side = ImGui::GetFrameHeight();
    const bool clicked = ImGui::InvisibleButton(id, {side, side});
    const ImVec2 middle(ImGui::GetItemRectMin().x + side / 2, ImGui::GetItemRectMin().y + side / 2);
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, px(9), ImGui::IsItemHovered() ? look().dim : look().line);
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, px(8), packed(shown));
    return clicked;
  };
  if (swatch("colour", colour)) ImGui::OpenPopup("colours");
  tooltip("Colour");
  if (!ImGui::BeginPopup("colours")) return;
  for (const Rgba& offered : plot_colours) {
    ImGui::PushID(&offered);
    if (swatch("offered", offered)) colour = offered;
    ImGui::PopID();
    ImGui::SameLine();
  }
  ImGui::NewLine();
  std::array mixed{float(colour.r) / 255, float(colour.g) / 255, float(colour.b) / 255};
  ImGui::SetNextItemWidth(px(200));
  if (ImGui::ColorPicker3("##mix", mixed.data(), ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex)) {
    const auto level = [&](int channel) { return static_cast<u8>(std::lround(mixed[channel] * 255)); };
    colour = {level(0), level(1), level(2), 255};
  }
  ImGui::EndPopup();
}

std::string number_text(double value, int digits) {
  std::array<char, 32> text{};
  std::to_chars(text.begin(), text.end(), value, std::chars_format::general, digits);
  return std::isfinite(value) ? Decimal::parse(text.data()).text() : text.data();
}

std::string grouped(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, ",");
  return text;
}

}  // namespace fieldscope
