#include "gl/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "gl/check.h"
#include "gl/framebuffer.h"

namespace fieldscope {
namespace {

[[noreturn]] void refuse(const std::string& call) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw MissingCapability("cannot open a window: " + call +
                          " failed: " + (reason != nullptr ? reason : "no reason given") +
                          "\n`fieldscope render` draws without one.");
}

bool is_wayland() { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }

std::span<GLFWmonitor*> monitors() {
  int count = 0;
  GLFWmonitor** first = glfwGetMonitors(&count);
  return {first, static_cast<size_t>(count)};
}

Size comfortable_size() {
  constexpr double share_of_screen = 0.8;
  std::optional<Size> screen;
  for (GLFWmonitor* monitor : monitors()) {
    Size area;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.width, &area.height);
    if (!is_wayland()) {
      screen = area;  // The primary one comes first.
      break;
    }
    // Wayland measures monitors in pixels and windows in larger units, and does not say which monitor it will choose.
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    area = {static_cast<int>(float(area.width) / scale), static_cast<int>(float(area.height) / scale)};
    screen = screen ? Size{std::min(area.width, screen->width), std::min(area.height, screen->height)} : area;
  }
  const auto [width, height] = screen.value_or(Size{1600, 900});
  return {static_cast<int>(width * share_of_screen), static_cast<int>(height * share_of_screen)};
}

}  // namespace

Window::Library::Library(int platform) {
  glfwInitHint(GLFW_PLATFORM, glfwPlatformSupported(platform) != 0 ? platform : GLFW_ANY_PLATFORM);
  if (glfwInit() == GLFW_FALSE) refuse("glfwInit");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(const std::string& title, std::optional<Size> size) : handle_(nullptr, glfwDestroyWindow) {
  use_system_keyboard_tables();
  Keystrokes::keep_keys_after_dead_caret();
  // Left to itself GLFW tries Wayland even where there is none, whose library then prints an error.
  if (std::getenv("WAYLAND_DISPLAY") != nullptr) {
    try {
      open(GLFW_PLATFORM_WAYLAND, title, size);
      return;
    } catch (const MissingCapability& refusal) {
      if (std::getenv("DISPLAY") == nullptr) throw;
      const std::string reason(split(refusal.what(), '\n').front());
      std::fprintf(stderr, "fieldscope: using X11, because on Wayland it %s\n", reason.c_str());
    }
  }
  open(GLFW_PLATFORM_X11, title, size);
}

void Window::open(int platform, const std::string& title, std::optional<Size> size) {
  handle_.reset();
  library_.emplace(platform);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // Or a projector would go blank when another window takes the keys.
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  // The desktop entry's name, by which the desktop finds the icon.
  for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_WAYLAND_APP_ID}) glfwWindowHintString(hint, "fieldscope");
  const Size wanted = size ? *size : comfortable_size();
  handle_.reset(glfwCreateWindow(std::max(wanted.width, smallest.width), std::max(wanted.height, smallest.height),
                                 title.c_str(), nullptr, nullptr));
  if (!handle_) refuse("glfwCreateWindow");
  glfwSetWindowSizeLimits(handle(), smallest.width, smallest.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(handle());
  if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0) refuse("gladLoadGLLoader");
  keep_gl_error_messages();
  if (is_wayland()) probe_.emplace(handle());
  watch_events();
}

// Dear ImGui reads the events, and then passes them on to these callbacks.
void Window::watch_events() {
  glfwSetWindowUserPointer(handle(), this);
  const auto note = [](GLFWwindow* window, auto...) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->has_news_ = true;
  };
  glfwSetCursorPosCallback(handle(), note);
  glfwSetCursorEnterCallback(handle(), note);
  glfwSetMouseButtonCallback(handle(), note);
  glfwSetScrollCallback(handle(), note);
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int, int action, int modifiers) {
    auto& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.keystrokes_.note_key(key, action, modifiers);
    self.has_news_ = true;
  });
  glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned character) {
    auto& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.keystrokes_.note_character(character);
    self.has_news_ = true;
  });
  glfwSetWindowFocusCallback(handle(), note);
  glfwSetWindowIconifyCallback(handle(), note);
  glfwSetWindowRefreshCallback(handle(), note);
  glfwSetWindowCloseCallback(handle(), note);
  glfwGetFramebufferSize(handle(), &framebuffer_size_.width, &framebuffer_size_.height);
  glfwSetFramebufferSizeCallback(handle(), [](GLFWwindow* window, int width, int height) {
    auto& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.framebuffer_size_ = {width, height};
    self.has_news_ = true;
  });
  glfwSetWindowContentScaleCallback(handle(), note);
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    auto& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.dropped_files_.assign(paths, paths + count);
    self.has_news_ = true;
  });
}

std::string Window::gl_renderer() const { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

Size Window::size() const {
  Size size;
  glfwGetWindowSize(handle(), &size.width, &size.height);
  return size;
}

void Window::resize(Size size) { glfwSetWindowSize(handle(), size.width, size.height); }

float Window::content_scale() const {
  float scale = 1;
  if (!is_wayland()) glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

bool Window::is_hidden() const {
  if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 || framebuffer_size().pixels() == 0) return true;
  constexpr double patience_ms = 1000;  // Longer than any compositor takes to show a frame.
  return probe_ && std::min(probe_->unanswered_ms(), since_news_.elapsed_ms()) > patience_ms;
}

// The one under the window's middle.
GLFWmonitor* Window::monitor() const {
  if (probe_) return probe_->monitor() != nullptr ? probe_->monitor() : glfwGetPrimaryMonitor();
  int x = 0, y = 0;
  glfwGetWindowPos(handle(), &x, &y);
  x += size().width / 2;
  y += size().height / 2;
  for (GLFWmonitor* monitor : monitors()) {
    int left = 0, top = 0, width = 0, height = 0;
    glfwGetMonitorWorkarea(monitor, &left, &top, &width, &height);
    if (x >= left && x < left + width && y >= top && y < top + height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

bool Window::is_fullscreen() const { return glfwGetWindowMonitor(handle()) != nullptr; }

void Window::toggle_fullscreen() {
  auto& [x, y, size] = windowed_;
  if (is_fullscreen()) {
    glfwSetWindowMonitor(handle(), nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
    return;
  }
  if (!is_wayland()) glfwGetWindowPos(handle(), &x, &y);
  size = this->size();
  GLFWmonitor* monitor = this->monitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode != nullptr) glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

bool Window::should_close() const { return glfwWindowShouldClose(handle()) != 0; }

void Window::close() { glfwSetWindowShouldClose(handle(), GLFW_TRUE); }

bool Window::take_events(double timeout_ms) {
  if (has_news_ || timeout_ms <= 0) {
    glfwPollEvents();
  } else if (std::isinf(timeout_ms)) {
    glfwWaitEvents();
  } else {
    glfwWaitEventsTimeout(timeout_ms / 1000);
  }
  if (has_news_) since_news_ = {};
  return std::exchange(has_news_, false);
}

void Window::swap_buffers(bool wait_for_display) {
  if (waits_for_display_ != wait_for_display) glfwSwapInterval(wait_for_display ? 1 : 0);
  waits_for_display_ = wait_for_display;
  if (probe_) probe_->ask();
  glfwSwapBuffers(handle());
  finish_drawing("glfwSwapBuffers");  // Or the driver queues frames, and each answers older input.
}

}  // namespace fieldscope
