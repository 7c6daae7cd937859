#include "app/teach/lesson_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/common/scene_formulas.h"
#include "app/teach/step_sliders.h"
#include "app/ui/icons.h"
#include "app/ui/key_rows.h"
#include "app/ui/layers/controls.h"
#include "app/ui/sliders/slider_steps.h"
#include "core/files/lesson_file.h"
#include "core/files/scene_numbers.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

constexpr float caption_size = 17;
constexpr double most_stepped_iterations = 50;
// A clicker sends Page Down and Page Up, or the arrows.
constexpr std::array onward_keys{ImGuiKey_RightArrow, ImGuiKey_PageDown};
constexpr std::array back_keys{ImGuiKey_LeftArrow, ImGuiKey_PageUp};

std::optional<LessonPlace> neighbour(const LessonPlace& place, bool back, bool onward) {
  if (!place.lesson) return std::nullopt;
  if (back && place.step > 0) return LessonPlace{place.lesson, place.step - 1};
  if (onward && place.step + 1 < place.lesson->steps.size()) return LessonPlace{place.lesson, place.step + 1};
  return std::nullopt;
}

void draw_value(const std::string& value) {
  align_right(ImGui::CalcTextSize(value.c_str()).x);
  ImGui::TextUnformatted(value.c_str());
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

void draw_label(const std::string& name, const std::string& value) {
  ImGui::TextDisabled("%s", name.c_str());
  draw_value(value);
}

void draw_parameter(Parameter& parameter) {
  const auto draw_part = [&](const char* part, Decimal& number) {
    if (*part != '\0') {
      ImGui::TextDisabled("%s", part);
      ImGui::SameLine(0, 0);
    }
    name_item(parameter.name, look().text);
    draw_value(number_text(number.to_double(), 6));
    const std::string id = part + parameter.name;
    if (const auto dragged = slider(id.c_str(), number.to_double(), parameter.low, parameter.high, full_width())) {
      number = Decimal::parse(number_text(stepped(parameter, *dragged), 15));
    }
  };
  draw_part(parameter.imaginary ? "Real part of " : "", parameter.value);
  if (parameter.imaginary) draw_part("Imaginary part of ", *parameter.imaginary);
}

void draw_number(const std::string& name, Decimal& number, double low, double high) {
  draw_label(name, number_text(number.to_double(), 6));
  if (const auto dragged = slider(name.c_str(), number.to_double(), low, high, full_width())) {
    number = Decimal::parse(number_text(*dragged, 15));
  }
}

void draw_key(const SceneNumber& number) {
  DecimalComplex value = number.get().value_or(DecimalComplex());
  const auto draw_part = [&](const std::string& name, Decimal& part) {
    draw_label(name, number.get() ? number_text(part.to_double(), 6) : "auto");
    const auto dragged = key_slider(name.c_str(), part.to_double(), number.limits, full_width());
    if (!dragged) return;
    part = Decimal::parse(number_text(std::clamp(*dragged, number.limits.lowest, number.limits.highest), 15));
    number.set(value);
  };
  const std::string name = short_name_of_key(number.path);
  ImGui::PushID(number.path.c_str());
  draw_part(number.is_complex() ? "Real part of " + name : name, value.re);
  if (number.is_complex()) draw_part("Imaginary part of " + name, value.im);
  ImGui::PopID();
}

void draw_stepped_limit(u32& limit) {
  draw_label("Iterations", grouped(limit));
  if (const auto dragged = slider("limit", limit, 0, most_stepped_iterations, full_width())) {
    limit = static_cast<u32>(std::round(*dragged));
  }
}

void draw_iterations(FractalLayer& fractal, const RenderStatus& status) {
  u64 limit = 0;
  for (const LayerStatus& layer : status.layers) limit = layer.iterations.value_or(limit);
  limit = fractal.iterations.value_or(limit);
  draw_label("Iterations", grouped(limit));
  if (const auto dragged = log_slider("iterations", double(limit), 1, 1e7, full_width())) {
    fractal.iterations = static_cast<u32>(std::round(*dragged));
  }
}

void draw_budget(Teaching& teaching, double in_use) {
  draw_label("Launch budget", number_text(in_use, 3) + " ms");
  const auto dragged = log_slider("budget", in_use, LessonStep::min_budget_ms, LessonStep::max_budget_ms, full_width());
  if (dragged) teaching.budget_ms = dragged;
}

bool has_parameter(const Scene& scene, const std::string& name) {
  return std::ranges::find(scene.parameters, name, &Parameter::name) != scene.parameters.end();
}

std::optional<LessonPlace> draw_steering(const LessonPlace& place) {
  const size_t count = place.lesson->steps.size();
  const float width = shared_width(3);
  ImGui::BeginDisabled(place.step == 0);
  const bool back = ImGui::Button("Back", {width, 0});
  tooltip("Left arrow, or Page Up");
  ImGui::EndDisabled();
  const std::string counter = std::to_string(place.step + 1) + " of " + std::to_string(count);
  ImGui::SameLine((ImGui::GetWindowWidth() - ImGui::CalcTextSize(counter.c_str()).x) / 2);
  ImGui::TextDisabled("%s", counter.c_str());
  align_right(width);
  const bool is_last = place.step + 1 == count;
  const bool onward = primary_button(is_last ? "Finish" : "Next", width);
  tooltip(is_last ? "Leave the lesson, and keep this scene" : "Right arrow, or Page Down");
  return onward && is_last ? LessonPlace() : neighbour(place, back, onward);
}

}  // namespace

void LessonPanel::draw_words(const LessonStep& step) {
  if (!step.title.empty()) {
    const ScopedFont font(look().medium, Look::title_size);
    title_.draw_prose(step.title, look().text);
  }
  if (step.caption.empty()) return;
  const ScopedFont font(nullptr, caption_size);
  caption_.draw_prose(step.caption, look().text);
  ImGui::Spacing();
}

void LessonPanel::draw_formula(Scene& scene) {
  if (scene.layers.empty()) return;
  Layer& layer = scene.layers.back();
  std::string* text = typed_formula_of(layer);
  if (text == nullptr) return;
  if (!formula_) formula_.emplace(formulas_of(layer).front().dialect);
  const ScopedDefinitions known(definitions_.of(scene));
  formula_->draw("formula", *text);
  tooltip("Type here; Enter gives the keys back to the lesson");
  if (formula_->has_mistake()) formula_->draw_feedback();
}

void LessonPanel::draw_controls(Workspace& workspace, const Readout& readout) {
  const LessonStep& step = workspace.teaching.place.lesson->steps[workspace.teaching.place.step];
  if (step.sliders.empty()) return;
  const auto shows = [&](LessonSlider::Kind kind, const std::string& name = "") {
    return std::ranges::any_of(step.sliders, [&](const LessonSlider& listed) {
      return listed.kind == kind && (name.empty() || listed.name == name);
    });
  };
  using enum LessonSlider::Kind;
  begin_card("controls");
  if (shows(formula)) draw_formula(workspace.scene);
  for (Parameter& letter : workspace.scene.parameters) {
    const bool is_newly_typed = shows(formula) && !has_parameter(step.scene, letter.name);
    if (is_newly_typed || shows(parameter, letter.name)) draw_parameter(letter);
  }
  FractalLayer* fractal = drawn_fractal(workspace.scene);
  if (fractal != nullptr && shows(c)) {
    draw_number("Real part of c", fractal->c.re, -2, 2);
    draw_number("Imaginary part of c", fractal->c.im, -2, 2);
  }
  if (fractal != nullptr && shows(iterations)) {
    auto& limit = workspace.aids.stepped_limit;
    limit ? draw_stepped_limit(*limit) : draw_iterations(*fractal, readout.render);
  }
  for (const LessonSlider& listed : step.sliders) {
    const auto number = listed.kind == key ? find_number(workspace.scene, listed.name) : std::nullopt;
    if (number) draw_key(*number);
  }
  if (shows(budget)) draw_budget(workspace.teaching, readout.budget_ms);
  end_card();
}

std::optional<LessonPlace> LessonPanel::draw(Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size) {
  const LessonPlace& place = workspace.teaching.place;
  begin_pane("lesson", corner, size, {px(16), px(12)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::AlignTextToFramePadding();
  const bool offers_editing = !workspace.teaching.presenting;
  ImGui::PushTextWrapPos(size.x - px(offers_editing ? 68 : 44));
  ImGui::TextColored(ImColor(look().accent), "%s", place.lesson->title.c_str());
  ImGui::PopTextWrapPos();
  align_right(ImGui::GetFrameHeight() * (offers_editing ? 2 : 1));
  asks_to_edit_ = offers_editing && icon_button(Icon::pencil, "Edit this lesson");
  if (offers_editing) ImGui::SameLine(0, 0);
  const bool leaves = icon_button(Icon::remove, "Leave the lesson, and keep this scene");

  ImGui::PushID(static_cast<int>(place.step));  // Each step scrolls for itself.
  ImGui::BeginChild("step", {0, -ImGui::GetFrameHeightWithSpacing()}, 0, ImGuiWindowFlags_NoBackground);
  draw_words(place.lesson->steps[place.step]);
  draw_controls(workspace, readout);
  ImGui::EndChild();
  ImGui::PopID();
  const std::optional<LessonPlace> next = draw_steering(place);
  ImGui::End();
  return leaves ? LessonPlace() : next;
}

std::optional<LessonPlace> handle_lesson_keys(const LessonPlace& place) {
  const auto is_pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key, false); };
  return neighbour(place, std::ranges::any_of(back_keys, is_pressed), std::ranges::any_of(onward_keys, is_pressed));
}

bool is_lesson_key_down(const LessonPlace& place) {
  const auto is_down = [](ImGuiKey key) { return ImGui::IsKeyDown(key); };
  return place.lesson && (std::ranges::any_of(back_keys, is_down) || std::ranges::any_of(onward_keys, is_down));
}

}  // namespace fieldscope
