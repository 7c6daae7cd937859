// platform.h on Windows: other programs.
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/platform_windows.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

// Its members end when this program does, however that is.
HANDLE job_of_children() {
  static const HANDLE job = [] {
    const HANDLE made = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return made;
  }();
  return job;
}

// Only an .exe: a batch file would hand its arguments to the shell, which reads them as commands.
fs::path find_program(fs::path name) {
  if (lower_case(name.extension().string()) != ".exe") name += ".exe";
  if (name.has_parent_path()) return name;
  for (const fs::path& folder : program_folders()) {
    if (std::error_code none; fs::exists(folder / name, none)) return folder / name;
  }
  return library_folder() / name;
}

// So that the child's C library reads back the same text. Backslashes are special only before a quote.
std::string quoted_argument(const std::string& argument) {
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char character : argument) {
    if (character == '"') quoted.append(backslashes + 1, '\\');
    backslashes = character == '\\' ? backslashes + 1 : 0;
    quoted += character;
  }
  return quoted.append(backslashes, '\\') + '"';
}

HANDLE handle_of(std::FILE* file) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))); }

std::string written_to(std::FILE* file) {
  std::string text;
  std::array<char, 4096> block{};
  std::rewind(file);
  while (const size_t count = std::fread(block.data(), 1, block.size(), file)) text.append(block.data(), count);
  return replaced(text, "\r\n", "\n");
}

// The child inherits these streams and nothing else; another child's input would then never end. Null on failure.
HANDLE start(const std::vector<std::string>& arguments, std::array<HANDLE, 3> streams) {
  const fs::path program = find_program(arguments.at(0));
  std::wstring command;
  for (const std::string& argument : arguments) command += to_utf16(quoted_argument(argument) + " ");
  for (const HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<std::byte> attributes(bytes);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                            sizeof streams, nullptr, nullptr);
  PROCESS_INFORMATION child{};
  const BOOL has_started = CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE,
                                          CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                                          nullptr, &startup.StartupInfo, &child);
  const DWORD error = GetLastError();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  SetLastError(error);
  if (has_started == 0) return nullptr;
  const Handle thread(child.hThread);
  AssignProcessToJobObject(job_of_children(), child.hProcess);
  ResumeThread(thread.get());
  return child.hProcess;
}

}  // namespace

void end_children() {
  constexpr int most_waits = 100, pause_ms = 10;
  TerminateJobObject(job_of_children(), 1);
  for (int waits = 0; waits < most_waits; ++waits, Sleep(pause_ms)) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION job{};
    QueryInformationJobObject(job_of_children(), JobObjectBasicAccountingInformation, &job, sizeof job, nullptr);
    if (job.ActiveProcesses == 0) return;
  }
}

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : name_(fs::path(arguments.at(0)).filename().string()),
      input_(nullptr, std::fclose),
      output_(std::tmpfile(), std::fclose),
      errors_(std::tmpfile(), std::fclose) {
  const auto failure = [&](const std::string& reason) {
    return MissingCapability("cannot start " + name_ + ": " + reason);
  };
  constexpr DWORD pipe_bytes = 1 << 20;
  HANDLE reading = nullptr, writing = nullptr;
  if (!output_ || !errors_ || CreatePipe(&reading, &writing, nullptr, pipe_bytes) == 0) throw failure(error_text());
  const Handle childs_end(reading);
  input_.reset(_fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(writing), _O_NOINHERIT), "wb"));
  id_ =
      reinterpret_cast<std::intptr_t>(start(arguments, {reading, handle_of(output_.get()), handle_of(errors_.get())}));
  if (id_ == 0) throw failure(error_text());
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  const Handle process(reinterpret_cast<HANDLE>(id_));
  TerminateProcess(process.get(), 1);
  WaitForSingleObject(process.get(), INFINITE);
}

void ChildProcess::write(std::string_view bytes) {
  constexpr size_t most_at_once = 1 << 20;
  for (DWORD sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
    const auto count = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
    if (WriteFile(handle_of(input_.get()), bytes.data(), count, &sent, nullptr) == 0) {
      finish();
      throw MissingCapability(name_ + " ended before it had read everything");
    }
  }
}

std::string ChildProcess::finish() {
  constexpr size_t longest_message = 1000;
  input_.reset();
  const Handle process(reinterpret_cast<HANDLE>(std::exchange(id_, 0)));
  DWORD status = 1;
  WaitForSingleObject(process.get(), INFINITE);
  GetExitCodeProcess(process.get(), &status);
  if (status == 0) return written_to(output_.get());
  const std::string words = written_to(errors_.get()).substr(0, longest_message);
  throw MissingCapability(name_ + (words.empty() ? " was stopped" : " failed: ") + std::string(trimmed(words)));
}

}  // namespace fieldscope
