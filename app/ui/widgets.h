// The small controls that the panels are made of.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/ui/internals.h"
#include "app/ui/look.h"

namespace fieldscope {

// Whether the left button holds the last control, or lets go of it in this frame: the pointer may have moved first.
bool is_dragged();

// A dot over the picture, unseen if its radius is 0. Returns whether it has been dragged in this frame.
bool grip(const char* name, ImVec2 at, float radius);
inline constexpr float grip_reach = 11;

// A window without decoration that stays where it is put. End it with ImGui::End.
void begin_pane(const char* name, ImVec2 corner, ImVec2 size, ImVec2 padding, ImGuiWindowFlags flags = 0);

// A pane beside the picture, with a line along the edge that they share. End it with ImGui::End.
void begin_side_pane(const char* name, ImVec2 corner, ImVec2 size);
// A pane over the picture, as high as its contents. `pivot` says which of its corners is `at`. End it with ImGui::End.
void begin_floating_pane(const char* name, ImVec2 at, ImVec2 pivot, float width, float most_height);

void begin_card(const char* id);
void end_card();

void heading(const char* text);
// A heading that a click folds and unfolds. Returns whether what follows it is to be shown.
bool folding_heading(const char* text, bool is_open_at_first);
// Small, wrapped text.
void note(const std::string& text, ImU32 colour);
// For the last control.
void tooltip(const std::string& text);
// Starts a row with its label, and leaves the cursor in the column of controls.
void row(const char* label, const char* help = nullptr);
// Moves along the current line, so that `width` is left.
void align_right(float width);

float full_width();
// What the row leaves for one control when another, `other` wide, follows it.
float width_before(float other);
// Of each of `count` equal controls that fill the row.
float shared_width(int count);
// Of the box at the end of a slider's row.
float number_width();

// One of several. Returns the choice that was clicked, if it is not the current one.
std::optional<int> segments(std::span<const char* const> labels, int current, std::span<const char* const> helps = {});
// A drop-down list that fills the row. If this returns true, fill the list and call ImGui::EndCombo.
bool begin_choices(const char* id, const char* chosen);
// The mark at the right end of such a list's button, which lies between these corners.
void draw_list_arrow(ImDrawList& draw, ImVec2 from, ImVec2 to);
// A switch with its label. Returns whether it was clicked.
bool toggle(const char* label, bool on, float width);
// The least that it needs.
float toggle_width(const char* label);
// The button that the user most likely wants.
bool primary_button(const char* label, float width);

// For the last control: where its knob has been dragged to, if it has moved. With Shift held it moves finely.
std::optional<ImVec2> dragged_knob(ImVec2 knob, float radius);
// The value a share of the way along a slider, rounded to a tidy step.
double tidy_value(double share, double low, double high);
// Returns the value dragged to, rounded to a tidy step. With Shift held it moves finely.
std::optional<double> slider(const char* id, double value, double low, double high, float width);
// For a quantity that spans orders of magnitude; rounds to two digits.
std::optional<double> log_slider(const char* id, double value, double low, double high, float width);

void colour_picker(Rgba& colour);
// The colours, evenly spaced from left to right.
void draw_gradient(std::span<const Light> colours, ImVec2 from, ImVec2 to);
ImU32 packed(Rgba colour);

// Up to `digits` significant ones.
std::string number_text(double value, int digits = 12);
// 1234567 as "1,234,567".
std::string grouped(std::uint64_t count);

}  // namespace fieldscope
