#include "core/base/platform.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <mpfr.h>
#include <sched.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

std::atomic<bool> interrupted = false;  // A signal handler can reach nothing but a global.

// The XDG specification says to ignore a relative path.
std::filesystem::path folder_named_by(const char* variable, const std::filesystem::path& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : otherwise;
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& stem, int major_version)
    : handle_(dlopen(("lib" + stem + ".so." + std::to_string(major_version)).c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) {
    throw MissingCapability(std::string(dlerror()) +
                            "; install it with the CUDA Toolkit, or name its folder in LD_LIBRARY_PATH");
  }
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw MissingCapability(dlerror());
  return address;
}

FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      is_held_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::filesystem::path home_folder() { return folder_named_by("HOME", "/"); }

std::filesystem::path typed_path(const std::string& text) {
  return text == "~" || text.starts_with("~/") ? home_folder().string() + text.substr(1) : text;
}

std::filesystem::path user_data_folder() { return folder_named_by("XDG_DATA_HOME", home_folder() / ".local/share"); }

std::filesystem::path user_state_folder() { return folder_named_by("XDG_STATE_HOME", home_folder() / ".local/state"); }
std::filesystem::path user_cache_folder() { return folder_named_by("XDG_CACHE_HOME", home_folder() / ".cache"); }

void use_system_keyboard_tables() { setenv("XLOCALEDIR", "/usr/share/X11/locale", 0); }

void add_compose_rules(const std::string& rules) {
  const char* chosen = std::getenv("XCOMPOSEFILE");
  const std::string own = chosen != nullptr ? chosen : home_folder() / ".XCompose";
  // %L is the locale's table.
  static const MemoryFile file("include \"" + (access(own.c_str(), R_OK) == 0 ? own : "%L") + "\"\n" + rules);
  const std::string path = "/proc/self/fd/" + std::to_string(file.descriptor());
  if (access(path.c_str(), R_OK) == 0) setenv("XCOMPOSEFILE", path.c_str(), 1);
}

MemoryFile::MemoryFile(std::string_view contents) : descriptor_(memfd_create("fieldscope", MFD_CLOEXEC)) {
  if (descriptor_ >= 0 && write(descriptor_, contents.data(), contents.size()) == std::ssize(contents)) return;
  const std::string reason = std::strerror(errno);
  if (descriptor_ >= 0) close(descriptor_);
  throw MissingCapability("cannot make a file in memory: " + reason);
}

MemoryFile::~MemoryFile() { close(descriptor_); }

bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : name_(std::filesystem::path(arguments.at(0)).filename()),
      input_(nullptr, std::fclose),
      printed_(std::tmpfile(), std::fclose) {
  const auto failure = [&](int error) {
    return MissingCapability("cannot start " + name_ + ": " + std::strerror(error));
  };
  // Unlike a pipe, a socket can report that its reader has gone without a signal that would end this program.
  int ends[2];
  if (!printed_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw failure(errno);
  input_.reset(fdopen(ends[0], "w"));
  const File childs_end(fdopen(ends[1], "r"), std::fclose);

  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(printed_.get()), STDERR_FILENO);
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw failure(error);
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void ChildProcess::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(fileno(input_.get()), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) {
      finish();
      throw MissingCapability(name_ + " ended before it had read everything");
    }
    bytes.remove_prefix(sent);
  }
}

void ChildProcess::finish() {
  input_.reset();
  int status = -1;
  waitpid(std::exchange(id_, 0), &status, 0);
  if (status == 0) return;
  std::string words(1000, 0);
  words.resize(std::max<ssize_t>(pread(fileno(printed_.get()), words.data(), words.size(), 0), 0));
  throw MissingCapability(name_ + (words.empty() ? " was stopped" : " failed: ") + std::string(trimmed(words)));
}

std::filesystem::path library_folder() {
  Dl_info library{};
  // The text lies within the library, whereas a function's address may be that of a stub in this program.
  return dladdr(mpfr_get_version(), &library) != 0 ? std::filesystem::path(library.dli_fname).parent_path() : "/";
}

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool was_interrupted() { return interrupted; }

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

size_t usable_memory_bytes() {
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  const size_t bytes = std::min<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), addresses.rlim_cur);
  size_t container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(bytes, container) : bytes;
}

size_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<size_t>(usage.ru_maxrss) * 1024;
}

}  // namespace fieldscope
