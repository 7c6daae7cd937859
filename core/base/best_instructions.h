// Lets one program use the vector units that the CPU has.
#pragma once

namespace fieldscope {

bool cpu_has_fma();

// Runs `body` compiled for AVX2 and FMA where the CPU has them. Without this, each fma in the shared per-pixel
// headers is a library call. Everything that `body` calls is inlined, except what is marked FS_OUTLINE.
#if defined(__x86_64__) && !defined(__FMA__)
template <class Body>
[[gnu::target("avx2,fma,bmi2"), gnu::flatten]] void run_with_fma(const Body& body) {
  body();
}

template <class Body>
void with_best_instructions(const Body& body) {
  cpu_has_fma() ? run_with_fma(body) : body();
}
#else
template <class Body>
[[gnu::flatten]] void with_best_instructions(const Body& body) {
  body();
}
#endif

}  // namespace fieldscope
