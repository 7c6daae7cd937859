// The program's one window, with its OpenGL context and its events.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/scene/view.h"

struct GLFWwindow;

namespace fieldscope {

class Window {
 public:
  static constexpr Size smallest{480, 320};

  // Without a size, takes most of the screen. Throws MissingCapability if there is no display or no OpenGL 3.3.
  Window(const std::string& title, std::optional<Size> size);
  Window(const Window&) = delete;

  GLFWwindow* handle() const { return handle_.get(); }
  std::string gl_renderer() const;
  // In pixels, which on some systems are not the pointer's units.
  Size framebuffer_size() const { return framebuffer_size_; }
  // In those units.
  Size size() const;
  void resize(Size size);
  bool is_minimised() const;

  bool is_fullscreen() const;
  void toggle_fullscreen();

  bool should_close() const;
  void close();

  // Handles the events that have come, waiting up to `timeout_ms` (perhaps infinite) for the first.
  // Returns whether any of them calls for a new frame.
  bool take_events(double timeout_ms);
  std::vector<std::string> take_dropped_files() { return std::exchange(dropped_files_, {}); }

  void swap(bool wait_for_display);

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    ~Library();
  };

  void watch_events();

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
  Size framebuffer_size_;  // Kept from events, because asking is a round trip to the display server.
  std::vector<std::string> dropped_files_;
  bool has_news_ = false;
  std::optional<bool> waits_for_display_;
  struct {
    int x = 0, y = 0;
    Size size;
  } windowed_;  // Where to return to from full screen.
};

}  // namespace fieldscope
