// Everything that depends on the operating system. platform.cpp is for Linux, and platform*_windows.cpp for Windows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

// A library loaded when first needed, so that the program starts without it.
class SharedLibrary {
 public:
  // `stem` has no prefix or suffix, as in "nvrtc". Throws MissingCapability with the loader's reason.
  SharedLibrary(const std::string& stem, int major_version);

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  void* handle_;  // Never closed: NVIDIA's libraries keep exit handlers.
};

// An exclusive lock that ends with this object or with its process, however that ends. Taking it never waits.
class FileLock {
 public:
  // Creates the file if need be.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  ~FileLock();

  bool is_held() const { return is_held_; }

 private:
  int descriptor_;
  bool is_held_;
};

std::filesystem::path home_folder();
// With a leading ~ as the home folder.
std::filesystem::path typed_path(const std::string& text);
// With a look-alike for each character that the name of a file may not hold.
std::string as_file_name(std::string_view text);
// Where programs keep what the user has made, and what they merely remember. Neither need exist yet.
std::filesystem::path user_data_folder();
std::filesystem::path user_state_folder();
std::filesystem::path user_cache_folder();

// The Xlib that comes with the program looks for its tables of dead keys where it was installed, which may be gone.
void use_system_keyboard_tables();
// Adds lines in the format of Compose(5) to the user's dead-key sequences, for windows that this process opens later.
void add_compose_rules(const std::string& rules);

// A file in memory, for libraries that take nothing but a file. Linux only. Throws MissingCapability.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents);
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// Makes the terminal take UTF-8. Call it before printing.
void prepare_terminal();
bool stderr_is_terminal();
// Closes the console that Windows gives a program started from the desktop. A terminal that the user opened stays.
void leave_own_console();
// In a box, if leave_own_console has left nowhere to print it.
void show_if_no_terminal(const std::string& error);

// Another program, started without a shell, that reads what this one writes. It is ended, if need be, with its owner.
// Each function throws MissingCapability, with what the program printed if it has failed.
class ChildProcess {
 public:
  // The first argument is the program: a path, or a name to look for on PATH.
  explicit ChildProcess(std::vector<std::string> arguments);
  ChildProcess(const ChildProcess&) = delete;
  ~ChildProcess();

  void write(std::string_view bytes);
  // Ends its input, and waits for it to succeed. Returns its standard output.
  std::string finish();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  std::string name_;
  File input_, output_, errors_;
  std::intptr_t id_ = 0;
};

// Where the libraries that came with this program are.
std::filesystem::path library_folder();

// The name of a file that must not outlast this object, even if a signal or exit() ends the program first.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::filesystem::path path);
  TemporaryPath(const TemporaryPath&) = delete;
  ~TemporaryPath();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Gives `to` the owner, group and mode of `from`, as far as this user and the file system may.
void copy_access(const std::filesystem::path& from, const std::filesystem::path& to);

// In one step, so that a reader finds either the old file or the new.
void replace_file(const std::filesystem::path& draft, const std::filesystem::path& target);

// Returns once the file would survive a power cut.
void flush_to_disk(const std::filesystem::path& path);

// From now on, the first Ctrl+C, hang-up or request to end only sets was_interrupted, so that the program can tidy up.
void catch_interrupts();
bool was_interrupted();

// Sleeps for a fraction of a millisecond.
void nap();

// The cores that this process may run on.
int usable_cores();

// The most host memory that this process may hold.
size_t usable_memory_bytes();

// The most host memory that this process has held.
size_t peak_resident_bytes();

}  // namespace fieldscope
