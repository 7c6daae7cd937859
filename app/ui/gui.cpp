#include "app/ui/gui.h"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/ui/internals.h"
#include "core/base/error.h"

namespace fieldscope {
namespace {

// From the back of a room only the share of the screen counts, so any window is laid out as if it had this size.
constexpr Size slide{850, 480};
constexpr float least_enlargement = 1.25F, largest_scale = 4;

float presentation_scale(float usual_scale, Size window) {
  const float fitting = std::min(float(window.width) / slide.width, float(window.height) / slide.height);
  return std::min(std::max(usual_scale * least_enlargement, std::floor(4 * fitting) / 4), largest_scale);
}

}  // namespace

Gui::Gui(Window& window, std::optional<float> scale) : window_(&window), scale_(scale) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // Blinking would keep the program awake.
  look_.install();
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) throw DeviceError("ImGui_ImplOpenGL3_Init could not load OpenGL");
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
  typing_.emplace(window.keystrokes());
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::begin_frame(Theme theme, bool presenting) {
  ImGui_ImplOpenGL3_NewFrame();
  // Input comes by callbacks. This only reads the size and sets the cursor, with many round trips to the display
  // server.
  if (window_->framebuffer_size() != size_ || ImGui::GetMouseCursor() != cursor_) ImGui_ImplGlfw_NewFrame();
  size_ = window_->framebuffer_size();
  cursor_ = ImGui::GetMouseCursor();
  const float scale = scale_.value_or(window_->content_scale());
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  look_.apply(theme, presenting ? presentation_scale(scale, {int(whole.x), int(whole.y)}) : scale);
  ImGui::GetIO().DeltaTime = static_cast<float>(std::exchange(since_frame_, {}).elapsed_ms() / 1000) + 1e-6F;
  typing_->start_frame();
}

void Gui::end_frame() { ImGui::Render(); }

void Gui::draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

float Gui::pixel_scale() const { return look_.scale * ImGui::GetIO().DisplayFramebufferScale.x; }

bool Gui::has_queued_input() const { return has_queued_events(); }

bool Gui::is_over_a_control() const { return is_tooltip_awaited(); }

}  // namespace fieldscope
