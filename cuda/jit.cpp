#include "cuda/jit.h"

#include <algorithm>
#include <atomic>

#include "cuda/linker.h"
#include "cuda/nvrtc.h"

namespace fieldscope {

struct Jit::Request final : ModuleCode {
  Request(std::string text, KernelShell around) : source(std::move(text)), shell(around) {}

  bool is_ready() const override { return is_settled && loaded; }
  Module& module() const override { return *loaded; }

  std::string source;
  KernelShell shell;
  // These two are written before it is settled.
  std::unique_ptr<Module> loaded;
  std::string problem;
  std::atomic<bool> is_settled = false;
  bool is_taken = false;  // A thread is compiling it.
};

namespace {

// Nothing if it was cancelled.
std::optional<std::string> make_image(const Context& context, const std::string& source, KernelShell shell,
                                      int compute_capability, const std::function<bool()>& is_cancelled) {
  if (shell.name == nullptr) return compile_with_nvrtc(source, compute_capability, is_cancelled);
  if (driver_can_link()) {
    const auto code = compile_with_nvrtc(source, compute_capability, is_cancelled, shell);
    try {
      return code ? std::optional(link_into(context, shell, *code)) : std::nullopt;
    } catch (const DeviceError&) {  // NOLINT(bugprone-empty-catch): NVRTC may be newer than the driver.
    }
  }
  return compile_with_nvrtc(source_with_shell(shell, source), compute_capability, is_cancelled);
}

// Null if it was cancelled.
std::unique_ptr<Module> make_module(const Context& context, const std::string& source, KernelShell shell,
                                    int compute_capability, const DiskCache& cache,
                                    const std::function<bool()>& is_cancelled) {
  const auto load = [&](const std::string& image) {
    auto module = std::make_unique<Module>(context, image.c_str());
    module->function(generated_entry);  // Now, so that the first launch does not stall a frame.
    return module;
  };
  const std::string key = compilation_key(source, compute_capability);
  try {
    if (const auto image = cache.find(key)) return load(*image);
  } catch (const GpuFailure&) {  // NOLINT(bugprone-empty-catch): it may be from a newer compiler than this driver.
  }
  const auto image = make_image(context, source, shell, compute_capability, is_cancelled);
  if (!image) return nullptr;
  cache.keep(key, {*image});
  return load(*image);
}

}  // namespace

Jit::Jit(const Context& context, int compute_capability) : context_(&context), compute_capability_(compute_capability) {
  for (std::jthread& compiler : compilers_)
    compiler = std::jthread([this](const std::stop_token& stop) { compile_requests(stop); });
}

std::shared_ptr<const CompiledCode> Jit::request(std::string source, KernelShell shell) {
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(requests_, source, &Request::source);
  if (known == requests_.end()) {
    requests_.push_front(std::make_shared<Request>(std::move(source), shell));
  } else {
    requests_.splice(requests_.begin(), requests_, known);
  }
  std::shared_ptr<const CompiledCode> requested = requests_.front();
  size_t unused = 0;
  requests_.remove_if([&](const auto& request) { return request.use_count() == 1 && ++unused > unused_kept; });
  changed_.notify_all();
  return requested;
}

std::shared_ptr<Jit::Request> Jit::next_request() const {
  const auto found = std::ranges::find_if(requests_, [](const auto& request) {
    return !request->is_settled && request.use_count() > 1 && !request->is_taken;
  });
  return found == requests_.end() ? nullptr : *found;
}

void Jit::compile_requests(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<Request> request;
  while (changed_.wait(lock, stop, [&] { return (request = next_request()) != nullptr; }) && !stop.stop_requested()) {
    const DiskCache cache = cache_;
    request->is_taken = true;
    lock.unlock();
    try {
      // The list and this thread hold two pointers; any more belong to whoever wants the kernel.
      const auto is_cancelled = [&] { return stop.stop_requested() || request.use_count() <= 2; };
      request->loaded =
          make_module(*context_, request->source, request->shell, compute_capability_, cache, is_cancelled);
    } catch (const std::exception& error) {
      request->problem = error.what();
    }
    lock.lock();
    request->is_settled = request->loaded || !request->problem.empty();
    request->is_taken = false;
    request.reset();
    changed_.notify_all();
  }
}

void Jit::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return next_request() == nullptr && std::ranges::none_of(requests_, &Request::is_taken); });
}

std::string Jit::problem(bool ever) const {
  const std::scoped_lock lock(mutex_);
  const auto failed = std::ranges::find_if(requests_, [&](const auto& request) {
    return request->is_settled && !request->loaded && (ever || request.use_count() > 1);
  });
  return failed == requests_.end() ? "" : (*failed)->problem;
}

void Jit::set_cache(DiskCache cache) {
  const std::scoped_lock lock(mutex_);
  cache_ = std::move(cache);
  requests_.remove_if([](const auto& request) { return request.use_count() == 1; });
}

}  // namespace fieldscope
