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
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

// A set that a signal handler can read. A thread has at most a few drafts and children at a time.
template <class Item>
struct Roster {
  std::array<std::atomic<Item>, 64> items{};

  void add(Item item) { replace({}, item); }
  void remove(Item item) { replace(item, {}); }
  void replace(Item from, Item to) {
    for (std::atomic<Item>& item : items) {
      if (Item expected = from; item.compare_exchange_strong(expected, to)) return;
    }
  }
};

// A signal handler can reach nothing but globals.
std::atomic<bool> catches_interrupts = false, interrupted = false;
Roster<const char*> temporary_paths;
Roster<pid_t> children;

// Children go first, or they could make the files again.
void remove_temporary_files() {
  for (const pid_t child : children.items) {
    if (child != 0 && kill(child, SIGKILL) == 0) waitpid(child, nullptr, 0);
  }
  for (const char* path : temporary_paths.items) {
    if (path != nullptr) unlink(path);
  }
}

void on_ending_signal(int number) {
  const bool is_request = number == SIGINT || number == SIGTERM || number == SIGHUP;
  if (is_request && catches_interrupts && !interrupted.exchange(true)) return;
  remove_temporary_files();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void handle(int number) {
  struct sigaction action{};
  action.sa_handler = on_ending_signal;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

// A signal that is ignored, as under nohup, or that has a handler, is left so.
void watch_for_the_end() {
  static std::once_flag once;
  std::call_once(once, [] {
    std::atexit(remove_temporary_files);  // Xlib exits when the display goes.
    for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGUSR1, SIGSEGV, SIGUSR2,
                             SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGVTALRM}) {
      struct sigaction present{};
      if (sigaction(number, nullptr, &present) == 0 && present.sa_handler == SIG_DFL) handle(number);
    }
  });
}

std::string contents_of(std::FILE* file) {
  std::string text;
  std::array<char, 4096> block{};
  if (std::fseek(file, 0, SEEK_SET) != 0) return text;
  while (std::feof(file) == 0 && std::ferror(file) == 0) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  }
  return text;
}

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

// A division slash looks the same, as in "z/2".
std::string as_file_name(std::string_view text) { return replaced(text, "/", "\u2215"); }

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

void prepare_terminal() {}
bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }
void leave_own_console() {}
void show_if_no_terminal(const std::string& /*error*/) {}

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : name_(std::filesystem::path(arguments.at(0)).filename()),
      input_(nullptr, std::fclose),
      output_(std::tmpfile(), std::fclose),
      errors_(std::tmpfile(), std::fclose) {
  const auto failure = [&](int error) {
    return MissingCapability("cannot start " + name_ + ": " + std::strerror(error));
  };
  // Unlike a pipe, a socket can report that its reader has gone without a signal that would end this program.
  int ends[2];
  if (!output_ || !errors_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw failure(errno);
  input_.reset(fdopen(ends[0], "w"));
  const File childs_end(fdopen(ends[1], "r"), std::fclose);

  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors_.get()), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw failure(error);
  id_ = child;
  children.add(child);
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  children.remove(id_);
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

std::string ChildProcess::finish() {
  constexpr size_t longest_message = 1000;
  input_.reset();
  int status = -1;
  waitpid(id_, &status, 0);
  children.remove(std::exchange(id_, 0));
  if (status == 0) return contents_of(output_.get());
  const std::string words = contents_of(errors_.get()).substr(0, longest_message);
  throw MissingCapability(name_ + (words.empty() ? " was stopped" : " failed: ") + std::string(trimmed(words)));
}

std::filesystem::path library_folder() {
  Dl_info library{};
  // The text lies within the library, whereas a function's address may be that of a stub in this program.
  return dladdr(mpfr_get_version(), &library) != 0 ? std::filesystem::path(library.dli_fname).parent_path() : "/";
}

TemporaryPath::TemporaryPath(std::filesystem::path path) : path_(std::move(path)) {
  watch_for_the_end();
  temporary_paths.add(path_.c_str());
}

TemporaryPath::~TemporaryPath() {
  unlink(path_.c_str());
  temporary_paths.remove(path_.c_str());
}

void copy_access(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat old{};
  if (stat(from.c_str(), &old) != 0) return;
  // Only root may give a file away, but anyone may give it to a group of theirs.
  for (const uid_t owner : {old.st_uid, uid_t(-1)}) {
    if (chown(to.c_str(), owner, old.st_gid) == 0) break;
  }
  chmod(to.c_str(), old.st_mode & ALLPERMS);
}

void replace_file(const std::filesystem::path& draft, const std::filesystem::path& target) {
  std::filesystem::rename(draft, target);
}

void flush_to_disk(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

void catch_interrupts() {
  catches_interrupts = true;
  watch_for_the_end();
  for (const int number : {SIGINT, SIGTERM}) handle(number);
}

bool was_interrupted() { return interrupted; }

void nap() { std::this_thread::sleep_for(std::chrono::microseconds(50)); }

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
