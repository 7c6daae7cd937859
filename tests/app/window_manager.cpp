#include "app/window_manager.h"

#include <X11/Xlib.h>

namespace fieldscope {

struct WindowManager::Connection {
  std::unique_ptr<Display, decltype(&XCloseDisplay)> display{XOpenDisplay(nullptr), XCloseDisplay};
  ::Window window = 0;
};

WindowManager::WindowManager() : connection_(std::make_unique<Connection>()) {
  Display* display = connection_->display.get();
  int revert = 0;
  XGetInputFocus(display, &connection_->window, &revert);
  XSelectInput(display, DefaultRootWindow(display), SubstructureNotifyMask);  // Where answers go.
  // A window that has crashed is the test's to report. Xlib would end the test program.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

WindowManager::~WindowManager() = default;

unsigned long WindowManager::window() const { return connection_->window; }

Size WindowManager::size() const {
  XWindowAttributes attributes{.width = 1, .height = 1};
  XGetWindowAttributes(connection_->display.get(), window(), &attributes);
  return {attributes.width, attributes.height};
}

void WindowManager::ping() const {
  Display* display = connection_->display.get();
  XEvent event{.xclient = {.type = ClientMessage,
                           .window = window(),
                           .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                           .format = 32,
                           .data = {.l = {long(XInternAtom(display, "_NET_WM_PING", False)), 0, long(window())}}}};
  XSendEvent(display, window(), False, NoEventMask, &event);
}

bool WindowManager::take_answer() const {
  Display* display = connection_->display.get();
  for (XEvent event{}; XPending(display) > 0;) {
    XNextEvent(display, &event);
    if (event.type == ClientMessage && event.xclient.message_type == XInternAtom(display, "WM_PROTOCOLS", False)) {
      return true;
    }
  }
  return false;
}

}  // namespace fieldscope
