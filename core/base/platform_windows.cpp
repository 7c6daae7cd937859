// platform.h on Windows: libraries, files and the machine.
#include "core/base/platform_windows.h"

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <shlobj.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <format>
#include <ranges>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"

// A laptop with two GPUs reads this, and then gives OpenGL the one that CUDA uses.
extern "C" __declspec(dllexport) const DWORD NvOptimusEnablement = 1;

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

// GCC's std::filesystem takes \\server\share for a folder of the current drive.
bool has_drive(const fs::path& path) { return path.has_root_name() && path.has_root_directory(); }

fs::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* text = nullptr;
  const fs::path folder = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &text)) ? text : L"";
  CoTaskMemFree(text);
  return folder;
}

fs::path user_folder(const wchar_t* overriding_variable, const KNOWNFOLDERID& id) {
  for (const fs::path& folder : {fs::path(variable(overriding_variable)), known_folder(id)}) {
    if (has_drive(folder)) return folder;
  }
  return known_folder(FOLDERID_LocalAppData);
}

std::string dll_name(const std::string& stem, int major_version) {
  if (stem == "cuda") return "nvcuda.dll";
  return std::format("{}64_{}{}.dll", stem, major_version, stem == "nvrtc" ? "0_0" : "");
}

HMODULE load_from(const fs::path& file) {
  return LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

// NVRTC asks for these by name alone, and would not look beside itself.
void load_companions(const fs::path& folder, const std::string& stem) {
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.path().filename().native().starts_with(to_utf16(stem + "-builtins64_"))) load_from(entry.path());
  }
}

HMODULE load_library(const std::string& stem, int major_version) {
  const std::string name = dll_name(stem, major_version);
  const HMODULE near_by = LoadLibraryExW(to_utf16(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (near_by != nullptr) return near_by;
  std::vector<fs::path> folders = program_folders();
  if (const fs::path toolkit = variable(L"CUDA_PATH"); has_drive(toolkit)) folders.push_back(toolkit / "bin");
  std::string problem = "is missing";
  for (const fs::path& folder : folders) {
    if (std::error_code none; !fs::exists(folder / name, none)) continue;
    if (const HMODULE library = load_from(folder / name)) {
      load_companions(folder, stem);
      return library;
    }
    problem = "cannot be loaded (" + error_text() + ")";
  }
  throw MissingCapability(name + " " + problem + "; install NVIDIA's CUDA Toolkit 12");
}

int open_alone(const fs::path& path) {
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  return file == INVALID_HANDLE_VALUE ? -1 : _open_osfhandle(reinterpret_cast<intptr_t>(file), _O_NOINHERIT);
}

bool is_device_name(std::string_view name) {
  const std::string stem = lower_case(std::string(trimmed(name.substr(0, name.find('.')))));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       std::isdigit(static_cast<unsigned char>(stem[3])) != 0;
  return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

}  // namespace

std::wstring to_utf16(const std::string& text) {
  const int length = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
  return wide;
}

std::string error_text(DWORD error) {
  const std::string words(trimmed(std::system_category().message(static_cast<int>(error))));
  return words.ends_with('.') ? words.substr(0, words.size() - 1) : words;
}

std::wstring variable(const wchar_t* name) {
  std::wstring value(GetEnvironmentVariableW(name, nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(name, value.data(), static_cast<DWORD>(value.size())));
  return value;
}

std::vector<fs::path> program_folders() {
  std::vector<fs::path> folders{library_folder()};
  std::wstring list = variable(L"PATH");
  std::erase(list, L'"');
  for (const auto part : std::views::split(list, L';')) {
    if (const fs::path folder(part.begin(), part.end()); has_drive(folder)) folders.push_back(folder);
  }
  return folders;
}

SharedLibrary::SharedLibrary(const std::string& stem, int major_version) : handle_(load_library(stem, major_version)) {}

void* SharedLibrary::symbol(const char* name) const {
  const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), name);
  if (address == nullptr) throw MissingCapability(std::format("NVIDIA's library has no {}; update it", name));
  return reinterpret_cast<void*>(address);
}

FileLock::FileLock(const fs::path& path) : descriptor_(open_alone(path)), is_held_(descriptor_ >= 0) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) _close(descriptor_);
}

fs::path home_folder() { return user_folder(L"HOME", FOLDERID_Profile); }

fs::path typed_path(const std::string& text) {
  // Explorer's "Copy as path" adds quotes, which no name can hold.
  const std::string name = replaced(text, "\"", "");
  const bool is_at_home = name == "~" || name.starts_with("~/") || name.starts_with("~\\");
  return is_at_home ? home_folder().string() + name.substr(1) : name;
}

std::string as_file_name(std::string_view text) {
  constexpr std::array<std::array<const char*, 2>, 9> look_alikes{{{"/", "\u2215"},
                                                                   {"\\", "\u2216"},
                                                                   {":", "\u2236"},
                                                                   {"*", "\u2217"},
                                                                   {"|", "\u2223"},
                                                                   {"?", "\u0294"},
                                                                   {"\"", "\u201D"},
                                                                   {"<", "\u02C2"},
                                                                   {">", "\u02C3"}}};
  std::string name = (is_device_name(text) ? "_" : "") + std::string(text);
  for (const auto& [forbidden, allowed] : look_alikes) name = replaced(name, forbidden, allowed);
  return name;
}

fs::path user_data_folder() { return user_folder(L"XDG_DATA_HOME", FOLDERID_RoamingAppData); }
fs::path user_state_folder() { return user_folder(L"XDG_STATE_HOME", FOLDERID_LocalAppData); }
fs::path user_cache_folder() { return user_folder(L"XDG_CACHE_HOME", FOLDERID_LocalAppData); }

// Windows has its own dead keys, which lose no character.
void use_system_keyboard_tables() {}
void add_compose_rules(const std::string& /*rules*/) {}

fs::path library_folder() {
  std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
  return fs::path(program).parent_path();
}

void copy_access(const fs::path& from, const fs::path& to) {
  DWORD bytes = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &bytes);
  std::vector<std::byte> rights(bytes);
  if (bytes > 0 && GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, rights.data(), bytes, &bytes) != 0)
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, rights.data());
}

void replace_file(const fs::path& draft, const fs::path& target) {
  // A virus scanner or an indexer may hold either file for a moment.
  constexpr int most_tries = 40, pause_ms = 25;
  for (int tries = 1; MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
    const DWORD error = GetLastError();
    const bool is_held = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
    if (!is_held || tries == most_tries) {
      throw MissingCapability("cannot write '" + target.string() + "': " + error_text(error) +
                              (is_held ? "; another program may have it open" : ""));
    }
    Sleep(pause_ms);
  }
}

void flush_to_disk(const fs::path& path) {
  const Handle file(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING,
                                FILE_ATTRIBUTE_NORMAL, nullptr));
  FlushFileBuffers(file.get());
}

void nap() {
  // Sleep would last until the next tick of the system's clock, which may be 16 ms away.
  constexpr DWORD high_resolution = 2;
  const Handle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
  const LARGE_INTEGER in_50_microseconds{.QuadPart = -500};
  if (SetWaitableTimer(timer.get(), &in_50_microseconds, 0, nullptr, nullptr, FALSE) == 0) return Sleep(0);
  WaitForSingleObject(timer.get(), INFINITE);
}

int usable_cores() {
  DWORD_PTR ours = 0, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
  return std::max(std::popcount(ours), 1);
}

size_t usable_memory_bytes() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

size_t peak_resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

}  // namespace fieldscope
