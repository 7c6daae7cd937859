// libFuzzer's entry point for the formula parser. The first byte chooses the dialect.
#include <cstdio>
#include <cstdlib>

#include "formula_invariants.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  constexpr int dialects = static_cast<int>(fieldscope::Dialect::colour) + 1;
  const std::string problem = fieldscope::broken_invariant(text, static_cast<fieldscope::Dialect>(data[0] % dialects));
  if (problem.empty()) return 0;
  std::fprintf(stderr, "broken invariant: %s\n", problem.c_str());
  std::abort();
}
