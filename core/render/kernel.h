// Names a kernel, whether it came with the program or was generated from a formula.
//
// A kernel is known by the type of its one argument, its job. That type gives its `block_threads`, and the
// `blocks_per_multiprocessor` that must fit, or 0. Each kernels.h lists some as rows X(entry, job), from which cuda/
// and cpu/ make their entries. An entry's first word is the file in cuda/kernels/ that holds it.
#pragma once

#include <memory>
#include <string>

namespace fieldscope {

// Code that a back end is compiling, or has compiled. Dropping every pointer to it cancels that.
class CompiledCode {
 public:
  virtual ~CompiledCode() = default;

  virtual bool is_ready() const = 0;
};

struct Kernel {
  const char* entry = nullptr;
  std::shared_ptr<const CompiledCode> code;  // Null if it came with the program.

  bool is_ready() const { return entry != nullptr && (!code || code->is_ready()); }
};

// A kernel in cuda/kernels/shells/ that lacks one function. Generated source then need hold only that function.
struct KernelShell {
  const char* name = nullptr;  // Null if the source is a whole kernel.
  int registers = 0;           // The most that its threads may have.
};

// The CPU has no use for it.
struct LaunchShape {
  unsigned blocks_across, block_width;
  unsigned blocks_down = 1, block_height = 1;
};

template <class Job>
struct KernelEntry;

#define FS_DECLARE_KERNEL(name, ...)            \
  template <>                                   \
  struct KernelEntry<__VA_ARGS__> {             \
    static constexpr const char* entry = #name; \
  };

template <class Job>
Kernel kernel_for() {
  return {KernelEntry<Job>::entry};
}

constexpr const char* generated_entry = "generated";

// Source for Backend::compile: the kernel in cuda/kernels/`file`.cuh for the type `job`, which `definitions` complete.
inline std::string kernel_source(const std::string& file, const std::string& definitions, const std::string& job) {
  return "#include \"cuda/kernels/" + file + ".cuh\"\nnamespace fieldscope {\n" + definitions + "FS_ENTRY(" +
         generated_entry + ", " + job + ")\n}\n";
}

}  // namespace fieldscope
