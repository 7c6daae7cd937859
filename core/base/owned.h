// An owner for a C library's handle.
#pragma once

#include <memory>

namespace fieldscope {

template <auto Destroy>
struct HandleDeleter {
  void operator()(auto* handle) const { Destroy(handle); }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<Handle, HandleDeleter<Destroy>>;

}  // namespace fieldscope
