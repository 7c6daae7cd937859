#include "core/base/platform.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "core/base/error.h"

namespace fieldscope {
namespace {

// The XDG specification says to ignore a relative path.
std::filesystem::path folder_named_by(const char* variable, const std::filesystem::path& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : otherwise;
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& stem, int major_version)
    : handle_(dlopen(("lib" + stem + ".so." + std::to_string(major_version)).c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw MissingCapability(dlerror());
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

std::filesystem::path user_data_folder() { return folder_named_by("XDG_DATA_HOME", home_folder() / ".local/share"); }

std::filesystem::path user_state_folder() { return folder_named_by("XDG_STATE_HOME", home_folder() / ".local/state"); }

void use_system_keyboard_tables() { setenv("XLOCALEDIR", "/usr/share/X11/locale", 0); }

bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }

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
