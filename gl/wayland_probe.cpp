#include "gl/wayland_probe.h"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/stopwatch.h"

namespace fieldscope {
namespace {

// The library that GLFW has loaded. Linking it would put a copy in the installation, and a newer graphics driver than
// that copy would then fail to load. Every request here is of version 1.
class Wayland {
 public:
  using Object = std::unique_ptr<wl_proxy, void (*)(wl_proxy*)>;

  // Null stands for the new object's place among the arguments.
  template <class... Arguments>
  Object create(const std::string& kind, void* maker, uint32_t request, Arguments... arguments) const {
    const auto* interface = library_.function<const wl_interface>((kind + "_interface").c_str());
    return {marshal_(static_cast<wl_proxy*>(maker), request, interface, 1, 0, arguments...), destroy_};
  }
  template <class... Arguments>
  void send(const Object& object, uint32_t request, Arguments... arguments) const {
    marshal_(object.get(), request, nullptr, 1, 0, arguments...);
  }
  void listen(const Object& object, const void* listener, void* data) const {
    library_.function<int(wl_proxy*, const void*, void*)>("wl_proxy_add_listener")(object.get(), listener, data);
  }
  void wait_for_answers() const {
    library_.function<decltype(wl_display_roundtrip)>("wl_display_roundtrip")(glfwGetWaylandDisplay());
  }
  Object none() const { return {nullptr, destroy_}; }

 private:
  SharedLibrary library_{"wayland-client", 0};
  decltype(&wl_proxy_marshal_flags) marshal_ =
      library_.function<decltype(wl_proxy_marshal_flags)>("wl_proxy_marshal_flags");
  decltype(&wl_proxy_destroy) destroy_ = library_.function<decltype(wl_proxy_destroy)>("wl_proxy_destroy");
};

using Object = Wayland::Object;
using Services = std::map<std::string, uint32_t>;

// Binds the named services of the compositor.
std::vector<Object> bind(const Wayland& wayland, const std::vector<const char*>& kinds) {
  static constexpr wl_registry_listener listener{
      .global = [](void* found, wl_registry*, uint32_t number, const char* kind,
                   uint32_t) { (*static_cast<Services*>(found))[kind] = number; },
      .global_remove = [](void*, wl_registry*, uint32_t) {}};
  Services offered;
  const Object registry = wayland.create("wl_registry", glfwGetWaylandDisplay(), WL_DISPLAY_GET_REGISTRY, nullptr);
  wayland.listen(registry, &listener, &offered);
  wayland.wait_for_answers();
  std::vector<Object> services;
  for (const char* kind : kinds) {
    if (!offered.contains(kind)) throw MissingCapability(std::string("the Wayland compositor lacks ") + kind);
    services.push_back(wayland.create(kind, registry.get(), WL_REGISTRY_BIND, offered[kind], kind, 1, nullptr));
  }
  return services;
}

}  // namespace

struct WaylandProbe::Surface {
  GLFWwindow* window;
  Wayland wayland;
  Object pixel = wayland.none(), surface = wayland.none(), place = wayland.none(), question = wayland.none();
  wl_output* output = nullptr;
  Stopwatch since_asking;
};

WaylandProbe::WaylandProbe(GLFWwindow* window) : surface_(std::make_unique<Surface>(window)) {
  auto& [parent, wayland, pixel, surface, place, question, output, since_asking] = *surface_;
  const std::vector<Object> services = bind(wayland, {"wl_compositor", "wl_subcompositor", "wl_shm"});
  wl_proxy* compositor = services[0].get();

  constexpr int pixel_bytes = 4;
  const MemoryFile memory(std::string(pixel_bytes, '\0'));
  const Object pool =
      wayland.create("wl_shm_pool", services[2].get(), WL_SHM_CREATE_POOL, nullptr, memory.descriptor(), pixel_bytes);
  pixel = wayland.create("wl_buffer", pool.get(), WL_SHM_POOL_CREATE_BUFFER, nullptr, 0, 1, 1, pixel_bytes,
                         WL_SHM_FORMAT_ARGB8888);

  static constexpr wl_surface_listener listener{
      .enter = [](void* self, wl_surface*, wl_output* entered) { static_cast<Surface*>(self)->output = entered; },
      .leave = [](void*, wl_surface*, wl_output*) {}};
  surface = wayland.create("wl_surface", compositor, WL_COMPOSITOR_CREATE_SURFACE, nullptr);
  wayland.listen(surface, &listener, surface_.get());
  const Object nowhere = wayland.create("wl_region", compositor, WL_COMPOSITOR_CREATE_REGION, nullptr);
  wayland.send(surface, WL_SURFACE_SET_INPUT_REGION, nowhere.get());
  place = wayland.create("wl_subsurface", services[1].get(), WL_SUBCOMPOSITOR_GET_SUBSURFACE, nullptr, surface.get(),
                         glfwGetWaylandWindow(parent));
  wayland.send(place, WL_SUBSURFACE_SET_DESYNC);
}

WaylandProbe::~WaylandProbe() = default;

void WaylandProbe::ask() {
  auto& [window, wayland, pixel, surface, place, question, output, since_asking] = *surface_;
  int width = 0, height = 0;
  glfwGetWindowSize(window, &width, &height);
  wayland.send(place, WL_SUBSURFACE_SET_POSITION, width / 2, height / 2);
  if (question) return;

  static constexpr wl_callback_listener listener{
      .done = [](void* self, wl_callback*, uint32_t) { static_cast<Surface*>(self)->question.reset(); }};
  question = wayland.create("wl_callback", surface.get(), WL_SURFACE_FRAME, nullptr);
  wayland.listen(question, &listener, surface_.get());
  wayland.send(surface, WL_SURFACE_ATTACH, pixel.get(), 0, 0);
  wayland.send(surface, WL_SURFACE_DAMAGE, 0, 0, 1, 1);
  wayland.send(surface, WL_SURFACE_COMMIT);
  since_asking = {};
}

GLFWmonitor* WaylandProbe::monitor() const {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    if (glfwGetWaylandMonitor(monitor) == surface_->output) return monitor;
  }
  return nullptr;
}

double WaylandProbe::unanswered_ms() const { return surface_->question ? surface_->since_asking.elapsed_ms() : 0; }

}  // namespace fieldscope
