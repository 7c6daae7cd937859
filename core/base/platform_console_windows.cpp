// platform.h on Windows: the console, Ctrl+C, and tidying up when the program is ended.
#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <set>

#include "core/base/platform.h"
#include "core/base/platform_windows.h"

// Or the C library would take the * of a formula for a pattern of file names.
extern "C" {
int _dowildcard = 0;
}

namespace fieldscope {
namespace {

// The console's handler can reach nothing but globals.
std::atomic<bool> catches_interrupts = false, interrupted = false;
std::mutex temporary_paths_mutex;
std::set<const wchar_t*> temporary_paths;

bool lacks_terminal = false;
UINT terminals_code_page = 0;

void restore_terminal() {
  if (terminals_code_page != 0) SetConsoleOutputCP(terminals_code_page);
}

// Windows deletes no file that is open, whether here or in a child.
void remove_temporary_files() {
  end_children();
  const std::scoped_lock lock(temporary_paths_mutex);
  if (!temporary_paths.empty()) _fcloseall();
  for (const wchar_t* path : temporary_paths) DeleteFileW(path);
}

// On a thread of its own. When a console closes, the program ends as soon as this returns.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_request = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  if (is_request && catches_interrupts && !interrupted.exchange(true)) return TRUE;
  remove_temporary_files();
  restore_terminal();
  return FALSE;
}

void watch_for_the_end() {
  static std::once_flag once;
  std::call_once(once, [] { SetConsoleCtrlHandler(on_console_event, TRUE); });
}

}  // namespace

void prepare_terminal() {
  // What a command prints is then the same on every system.
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  terminals_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restore_terminal);
  watch_for_the_end();
}

void leave_own_console() {
  const DWORD errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
  DWORD process = 0;
  if (errors == FILE_TYPE_DISK || errors == FILE_TYPE_PIPE || GetConsoleProcessList(&process, 1) > 1) return;
  lacks_terminal = true;
  // The console's handles are about to be free, and a file might get one.
  for (std::FILE* stream : {stdout, stderr}) {
    if (GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)))) == FILE_TYPE_CHAR)
      std::freopen("NUL", "wb", stream);
  }
  FreeConsole();
}

void show_if_no_terminal(const std::string& error) {
  if (lacks_terminal) MessageBoxW(nullptr, to_utf16(error).c_str(), L"Fieldscope", MB_OK | MB_ICONERROR);
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

TemporaryPath::TemporaryPath(std::filesystem::path path) : path_(std::move(path)) {
  watch_for_the_end();
  const std::scoped_lock lock(temporary_paths_mutex);
  temporary_paths.insert(path_.c_str());
}

TemporaryPath::~TemporaryPath() {
  const std::scoped_lock lock(temporary_paths_mutex);
  DeleteFileW(path_.c_str());
  temporary_paths.erase(path_.c_str());
}

void catch_interrupts() {
  catches_interrupts = true;
  watch_for_the_end();
}

bool was_interrupted() { return interrupted; }

}  // namespace fieldscope
