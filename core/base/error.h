// The ways in which things go wrong. Messages are whole enough to show to a user.
#pragma once

#include <stdexcept>
#include <string>

namespace fieldscope {

// The user can mend it by changing what they gave us. Exit status 2.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// This machine lacks something: a driver, a display, a library, memory. Exit status 1.
struct MissingCapability : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A call to a driver failed. The message names the call and gives the driver's reason. Exit status 1.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The CUDA back end cannot go on: a launch faulted or timed out, or its memory ran out. The CPU can take over.
struct GpuFailure : DeviceError {
  using DeviceError::DeviceError;
};

// Returns `action()`, putting `place` before any BadInput that it throws.
template <class Action>
auto at_place(const std::string& place, const Action& action) {
  try {
    return action();
  } catch (const BadInput& error) {
    throw BadInput(place + ": " + error.what());
  }
}

}  // namespace fieldscope
