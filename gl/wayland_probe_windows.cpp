// Windows has no Wayland, so no probe is ever made there.
#include "core/base/error.h"
#include "gl/wayland_probe.h"

namespace fieldscope {

struct WaylandProbe::Surface {};

WaylandProbe::WaylandProbe(GLFWwindow* /*window*/) { throw MissingCapability("Windows has no Wayland"); }
WaylandProbe::~WaylandProbe() = default;

void WaylandProbe::ask() {}
GLFWmonitor* WaylandProbe::monitor() const { return nullptr; }
double WaylandProbe::unanswered_ms() const { return 0; }

}  // namespace fieldscope
