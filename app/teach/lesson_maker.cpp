#include "app/teach/lesson_maker.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/common/scene_formulas.h"
#include "app/teach/cards.h"
#include "app/teach/step_sliders.h"
#include "app/ui/icons.h"
#include "app/ui/internals.h"
#include "app/ui/widgets.h"
#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

constexpr float strip_height = 190, largest_share = 0.45F, card_width = 108, column_gap = 14, sliders_width = 130;
constexpr float narrowest_with_preview = 1000;

// The step keeps its words, and those of its sliders that the scene has.
void take_view(LessonStep& step, const Workspace& workspace) {
  step.scene = workspace.scene;
  step.scene.view = workspace.motion.destination().value_or(workspace.scene.view);
  std::erase_if(step.scene.layers, [](const Layer& layer) { return formula_of(layer).empty(); });
  const Aids aids = drawn_fractal(step.scene) != nullptr ? workspace.aids : Aids();
  step.inset = aids.inset;
  step.orbit = aids.pinned_orbit;
  step.stepped_limit = aids.stepped_limit;
  if (step.stepped_limit > LessonStep::max_stepped_limit) step.stepped_limit = LessonStep::max_stepped_limit;
  const std::vector<LessonSlider> offered = sliders_for(step.scene);
  std::erase_if(step.sliders, [&](const LessonSlider& slider) { return std::ranges::count(offered, slider) == 0; });
}

void column(const char* id, float width) {
  ImGui::BeginChild(id, {width, 0}, ImGuiChildFlags_NavFlattened, ImGuiWindowFlags_NoBackground);
}

void next_column() {
  ImGui::EndChild();
  ImGui::SameLine(0, px(column_gap));
}

}  // namespace

float LessonMaker::height(const Teaching& teaching) {
  if (!teaching.draft.is_open || teaching.place.lesson || teaching.presenting) return 0;
  return std::round(std::min(px(strip_height), ImGui::GetIO().DisplaySize.y * largest_share));
}

void LessonMaker::add_step(const Workspace& workspace) {
  LessonStep step;
  Scene shown = workspace.scene;  // A hidden layer's slider would move nothing.
  std::erase_if(shown.layers, [](const Layer& layer) { return !layer.visible; });
  for (const std::string& name : parameters_in_use(shown))
    step.sliders.push_back({LessonSlider::Kind::parameter, name});
  take_view(step, workspace);
  lesson_.steps.push_back(std::move(step));
  move_step(lesson_.steps.size() - 1, std::min(step_ + 1, lesson_.steps.size() - 1));
  focuses_title_ = true;
}

void LessonMaker::move_step(size_t from, size_t to) {
  for (size_t at = from, next = 0; at != to; at = next) {
    next = at < to ? at + 1 : at - 1;
    std::swap(lesson_.steps[at], lesson_.steps[next]);
    lesson_.cover = lesson_.cover == at ? next : lesson_.cover == next ? at : lesson_.cover;
  }
  step_ = to;
  has_changed_ = scrolls_to_step_ = true;
}

void LessonMaker::delete_step() {
  lesson_.steps.erase(lesson_.steps.begin() + std::ptrdiff_t(step_));
  lesson_.cover = lesson_.cover == step_ ? 0 : lesson_.cover - size_t(lesson_.cover > step_);
  step_ -= size_t(step_ > 0 && step_ == lesson_.steps.size());
  has_changed_ = true;
}

void LessonMaker::draw_first_row(Workspace& workspace) {
  LessonDraft& draft = workspace.teaching.draft;
  ImGui::BeginDisabled(lesson_.steps.size() == Lesson::max_steps);
  if (primary_button("Add this view", px(card_width))) add_step(workspace);
  tooltip("Make what the picture shows a step, after the marked one");
  ImGui::EndDisabled();

  const float button = px(64), spacing = ImGui::GetStyle().ItemSpacing.x;
  const float buttons = 3 * (button + spacing) + ImGui::GetFrameHeight();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(std::clamp(width_before(buttons), 1.0F, px(260)));
  has_changed_ |= ImGui::InputTextWithHint("##lesson", "The lesson's title", &lesson_.title);
  ImGui::SameLine(0, px(12));
  const std::string file = lesson_.file.filename().string();
  const ImVec2 at(ImGui::GetCursorScreenPos().x, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
  if (width_before(buttons) > px(40)) {
    draw_cut_text(at, {at.x + width_before(buttons), at.y + ImGui::GetFontSize()},
                  !draft.has_changes() ? file
                  : file.empty()       ? "Not saved"
                                       : file + ", changed",
                  look().dim);
  }

  align_right(buttons);
  ImGui::BeginDisabled(lesson_.steps.empty());
  if (ImGui::Button("New", {button, 0})) {
    lesson_ = {};
    has_changed_ = true;
  }
  tooltip("Start another lesson. Ctrl+Z brings this one back.");
  ImGui::SameLine();
  tries_ = ImGui::Button("Try it", {button, 0});
  tooltip("Run the lesson from the marked step");
  ImGui::SameLine();
  if (ImGui::Button("Save…", {button, 0})) draft.asks_to_save = true;
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (icon_button(Icon::remove, "Put the lesson away; it is here again when you come back")) draft.is_open = false;
}

void LessonMaker::draw_cards(ThumbnailOrders& thumbnails) {
  const float buttons = ImGui::GetFrameHeightWithSpacing();
  const ScopedFont font(nullptr, Look::small_size);
  ImGui::BeginChild("cards", {0, -buttons}, 0, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_HorizontalScrollbar);
  if (ImGui::IsWindowHovered()) ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * px(card_width) / 2);
  const ImVec2 picture(px(card_width), px(card_width / usual_card_aspect));
  std::optional<std::pair<size_t, size_t>> move;
  for (size_t index = 0; index < lesson_.steps.size(); ++index) {
    const LessonStep& step = lesson_.steps[index];
    const std::string title = std::to_string(index + 1) + "  " + step.title;
    const Scene* scene = ImGui::IsRectVisible({px(card_width), 1}) ? &thumbnails.keep(step.scene) : nullptr;
    const bool has_marks = title.find_first_of("$*") != std::string::npos;
    ImGui::PushID(static_cast<int>(index));
    if (draw_card(thumbnails, {.scene = scene, .title = title, .is_selected = index == step_, .has_marks = has_marks},
                  picture)) {
      step_ = index;
      shows_step_ = true;
    }
    if (index == step_ && std::exchange(scrolls_to_step_, false)) ImGui::SetScrollHereX();
    if (ImGui::BeginDragDropSource()) {
      ImGui::SetDragDropPayload("step", &index, sizeof(index));
      ImGui::TextUnformatted(title.c_str());
      ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
      if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload("step"))
        move = {*static_cast<const size_t*>(dropped->Data), index};
      ImGui::EndDragDropTarget();
    }
    ImGui::PopID();
    ImGui::SameLine(0, px(8));
  }
  ImGui::EndChild();
  if (move && move->first < lesson_.steps.size()) move_step(move->first, move->second);
}

void LessonMaker::draw_step_buttons(const Workspace& workspace) {
  const auto button = [](const char* label, const char* help, bool is_enabled) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_clicked = ImGui::Button(label);
    tooltip(help);
    ImGui::EndDisabled();
    ImGui::SameLine();
    return is_clicked;
  };
  if (button("Earlier", "Or drag its card", step_ > 0)) move_step(step_, step_ - 1);
  if (button("Later", "Or drag its card", step_ + 1 < lesson_.steps.size())) move_step(step_, step_ + 1);
  if (button("Use this view", "Give the marked step what the picture shows now", true)) {
    take_view(lesson_.steps[step_], workspace);
    has_changed_ = true;
  }
  if (button("Delete", "Delete the marked step. Ctrl+Z brings it back.", true)) delete_step();
}

void LessonMaker::draw_words() {
  LessonStep& step = lesson_.steps[step_];
  if (std::exchange(focuses_title_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(full_width());
  has_changed_ |= ImGui::InputTextWithHint("##title", "The step's title", &step.title);
  const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
  const ImVec2 size = ImGui::GetContentRegionAvail();
  has_changed_ |= ImGui::InputTextMultiline("##caption", &step.caption, size, word_wrap);
  if (step.caption.empty() && !ImGui::IsItemActive()) {
    ImGui::SetCursorScreenPos({corner.x + padding.x, corner.y + padding.y});
    ImGui::BeginChild("hint", {size.x - 2 * padding.x, size.y - 2 * padding.y}, 0,
                      ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    ImGui::PushStyleColor(ImGuiCol_Text, look().dim);
    ImGui::TextWrapped("Its caption, which may have **bold**, *italics* and $\\frac{1}{z^2}$");
    ImGui::PopStyleColor();
    ImGui::EndChild();
  }
}

void LessonMaker::draw_preview() {
  const std::string& caption = lesson_.steps[step_].caption;
  if (caption != checked_caption_) problems_ = problems_in_prose(checked_caption_ = caption);
  if (!problems_.empty()) note(problems_.front(), look().warning);
  if (caption.empty()) note("The caption as it will look", look().dim);
  preview_.draw_prose(caption, look().text);
}

std::optional<LessonPlace> LessonMaker::draw(Workspace& workspace, ImVec2 corner, ImVec2 size) {
  Teaching& teaching = workspace.teaching;
  LessonDraft& draft = teaching.draft;
  if (std::exchange(seen_, draft.lesson) != draft.lesson) lesson_ = draft.lesson ? *draft.lesson : Lesson();
  step_ = std::min(draft.step, std::max<size_t>(lesson_.steps.size(), 1) - 1);

  ImGui::PushStyleColor(ImGuiCol_WindowBg, look().card);
  begin_pane("lesson maker", corner, size, {px(10), px(10)}, ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + px(1)}, look().line);
  ImGui::GetWindowDrawList()->PopClipRect();
  draw_first_row(workspace);
  ImGui::Spacing();
  const bool has_preview = size.x >= px(narrowest_with_preview);
  const float shared = full_width() - px(sliders_width) - px(column_gap) * (has_preview ? 3 : 2);
  const float words = std::max(std::floor(shared * (has_preview ? 0.29F : 0.48F)), 1.0F);
  if (lesson_.steps.empty()) {
    note(
        "Set the picture up as the first step should show it, and add it. Then write its caption, and pick its "
        "sliders.",
        look().dim);
  } else {
    column("steps", std::max(shared - words * (has_preview ? 2 : 1), 1.0F));
    draw_cards(teaching.thumbnails);
    draw_step_buttons(workspace);
    next_column();
  }
  if (!lesson_.steps.empty()) {
    ImGui::PushID(static_cast<int>(step_));  // So that a box never carries its text to another step.
    column("words", words);
    draw_words();
    if (has_preview) {
      next_column();
      column("preview", words);
      draw_preview();
    }
    next_column();
    column("sliders", 0);
    heading("SLIDERS");
    has_changed_ |= pick_sliders(lesson_.steps[step_]);
    ImGui::EndChild();
    ImGui::PopID();
  }
  ImGui::End();

  if (std::exchange(has_changed_, false)) seen_ = draft.lesson = std::make_shared<const Lesson>(lesson_);
  draft.step = step_;
  if (tries_ && !lesson_.steps.empty()) {
    teaching.lesson_to_start = draft.lesson;
    teaching.step_to_start = step_;
  }
  const bool shows = std::exchange(shows_step_, false) && !lesson_.steps.empty();
  return shows ? std::optional(LessonPlace{draft.lesson, step_}) : std::nullopt;
}

}  // namespace fieldscope
