// What the Windows halves of platform.h share. Only files named *_windows.cpp may include this.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace fieldscope {

struct CloseIfValid {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, CloseIfValid>;

std::wstring to_utf16(const std::string& text);
// The system's own words for an error.
std::string error_text(DWORD error = GetLastError());

// Empty if it is not set.
std::wstring variable(const wchar_t* name);
// This program's folder, and then those on the PATH. Unlike Windows' own searches, it leaves out the current folder.
std::vector<std::filesystem::path> program_folders();

// Ends every ChildProcess, and waits a moment for that.
void end_children();

}  // namespace fieldscope
