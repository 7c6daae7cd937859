// An empty cache of compiled code, so that a benchmark times the compiler and leaves the user's cache alone.
#pragma once

#include <filesystem>
#include <random>

#include "core/render/backend.h"

namespace fieldscope {

class TemporaryCodeCache {
 public:
  explicit TemporaryCodeCache(Backend& backend)
      : backend_(&backend),
        folder_(std::filesystem::temp_directory_path() /
                ("fieldscope-bench-" + std::to_string(std::random_device()()))) {
    forget_loaded_code();
  }
  TemporaryCodeCache(const TemporaryCodeCache&) = delete;
  ~TemporaryCodeCache() {
    backend_->set_code_cache("");
    remove_files();
  }

  void empty() const {
    remove_files();
    forget_loaded_code();
  }

  // What is wanted again then comes from the disk.
  void forget_loaded_code() const { backend_->set_code_cache(folder_.string()); }

 private:
  void remove_files() const {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  Backend* backend_;
  std::filesystem::path folder_;
};

}  // namespace fieldscope
