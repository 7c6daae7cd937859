#include "gl/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/base/error.h"
#include "core/base/platform.h"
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

Size comfortable_size() {
  constexpr double share_of_screen = 0.8;
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  Size screen{1600, 900};
  if (monitor != nullptr) glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
  return {static_cast<int>(screen.width * share_of_screen), static_cast<int>(screen.height * share_of_screen)};
}

GLFWmonitor* monitor_at(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (int index = 0; index < count; ++index) {
    int left = 0, top = 0, width = 0, height = 0;
    glfwGetMonitorWorkarea(monitors[index], &left, &top, &width, &height);
    if (x >= left && x < left + width && y >= top && y < top + height) return monitors[index];
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

Window::Library::Library() {
  // Left to itself GLFW tries Wayland first, whose library then prints an error.
  const bool has_wayland = std::getenv("WAYLAND_DISPLAY") != nullptr;
  if (!has_wayland && glfwPlatformSupported(GLFW_PLATFORM_X11) != 0) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  use_system_keyboard_tables();
  if (glfwInit() == GLFW_FALSE) refuse("glfwInit");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(const std::string& title, std::optional<Size> size) : handle_(nullptr, glfwDestroyWindow) {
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
  glfwSetKeyCallback(handle(), note);
  glfwSetCharCallback(handle(), note);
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

bool Window::is_minimised() const {
  return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0 || framebuffer_size().pixels() == 0;
}

bool Window::is_fullscreen() const { return glfwGetWindowMonitor(handle()) != nullptr; }

void Window::toggle_fullscreen() {
  auto& [x, y, size] = windowed_;
  if (is_fullscreen()) {
    glfwSetWindowMonitor(handle(), nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
    return;
  }
  glfwGetWindowPos(handle(), &x, &y);
  size = this->size();
  GLFWmonitor* monitor = monitor_at(x + size.width / 2, y + size.height / 2);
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
  return std::exchange(has_news_, false);
}

void Window::swap(bool wait_for_display) {
  if (waits_for_display_ != wait_for_display) glfwSwapInterval(wait_for_display ? 1 : 0);
  waits_for_display_ = wait_for_display;
  glfwSwapBuffers(handle());
  finish_drawing("glfwSwapBuffers");  // Or the driver queues frames, and each answers older input.
}

}  // namespace fieldscope
