// The program's one window, with its OpenGL context and its events.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/stopwatch.h"
#include "core/scene/view.h"
#include "gl/keystrokes.h"
#include "gl/wayland_probe.h"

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
  // Of those units to one that a design is measured in.
  float content_scale() const;
  // Minimised, or wherever else nobody can see it. An event ends that.
  bool is_hidden() const;

  bool is_fullscreen() const;
  void toggle_fullscreen();

  bool should_close() const;
  void close();

  // Handles the events that have come, waiting up to `timeout_ms` (perhaps infinite) for the first.
  // Returns whether any of them calls for a new frame.
  bool take_events(double timeout_ms);
  std::vector<std::string> take_dropped_files() { return std::exchange(dropped_files_, {}); }
  Keystrokes& keystrokes() { return keystrokes_; }

  void swap_buffers(bool wait_for_display);

 private:
  struct Library {
    explicit Library(int platform);
    Library(const Library&) = delete;
    ~Library();
  };

  void open(int platform, const std::string& title, std::optional<Size> size);
  void watch_events();
  GLFWmonitor* monitor() const;

  std::optional<Library> library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
  std::optional<WaylandProbe> probe_;
  Keystrokes keystrokes_;
  Stopwatch since_news_;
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
