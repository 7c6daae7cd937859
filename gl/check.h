// Turns OpenGL's error flag into errors that name the call and give the driver's reason.
#pragma once

#include <glad/glad.h>

#include <string_view>

namespace fieldscope {

// Asks the current context to keep its own words for each error, where it can.
void keep_gl_error_messages();

// Throws DeviceError if `call`, the last one made, failed.
void check_gl(std::string_view call);

}  // namespace fieldscope

#define FS_GL(function, ...) (function(__VA_ARGS__), ::fieldscope::check_gl(#function))
