// What nearly every folder would otherwise compile for itself. Only cmake/precompile.cmake need name it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <filesystem>
#include <format>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <numbers>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

// The body of std::format takes seconds to optimise. This private class holds most of it, and precompiled.cpp has the
// one copy. Other versions of the library go without the saving.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE == 14 && !defined(__clang__)
#define FS_FORMAT_BODY std::__format::_Formatting_scanner<std::__format::_Sink_iter<char>, char>
extern template class FS_FORMAT_BODY;
#endif
