#include "app/drop.h"

#include "app/program.h"
// Last, because its macros clash with GoogleTest's names.
#include <X11/Xlib.h>

namespace fieldscope {

bool drop_files(const std::vector<std::filesystem::path>& files) {
  const std::unique_ptr<Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(nullptr), XCloseDisplay);
  Display* display = connection.get();
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const ::Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  ::Window target = 0;
  int revert = 0;
  XGetInputFocus(display, &target, &revert);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);

  const auto send = [&](const char* type, long second, long third) {
    XEvent event{.xclient = {.type = ClientMessage,
                             .window = target,
                             .message_type = atom(type),
                             .format = 32,
                             .data = {.l = {long(source), second, third}}}};
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  constexpr long protocol_version = 5;
  send("XdndEnter", protocol_version << 24, long(atom("text/uri-list")));
  send("XdndDrop", 0, CurrentTime);

  XEvent event{};
  if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; })) return false;
  const XSelectionRequestEvent request = event.xselectionrequest;
  std::string list;
  for (const std::filesystem::path& file : files) list += "file://" + absolute(file).string() + "\r\n";
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), int(list.size()));
  event.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = request.target,
                      .property = request.property};
  XSendEvent(display, request.requestor, False, NoEventMask, &event);
  // The window answers the source, which must still be there.
  return eventually([&] { return XCheckTypedEvent(display, ClientMessage, &event) != 0; });
}

}  // namespace fieldscope
