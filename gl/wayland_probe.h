// Learns what GLFW does not tell on Wayland: which monitor the window is on, and whether anyone can see it.
#pragma once

#include <memory>

struct GLFWmonitor;
struct GLFWwindow;

namespace fieldscope {

// It is one transparent pixel in the middle of the window, about which the compositor does tell.
class WaylandProbe {
 public:
  // Throws MissingCapability.
  explicit WaylandProbe(GLFWwindow* window);
  WaylandProbe(const WaylandProbe&) = delete;
  ~WaylandProbe();

  // Before each swap.
  void ask();
  // Null until the window has been shown.
  GLFWmonitor* monitor() const;
  // How long the compositor has left the last question unanswered. It answers only for what it shows.
  double unanswered_ms() const;

 private:
  struct Surface;
  std::unique_ptr<Surface> surface_;
};

}  // namespace fieldscope
