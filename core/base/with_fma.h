// Marks a hot host function to be compiled twice, and chosen at load time. Built for any x86-64, each fma is a call.
// Windows' loader cannot choose, so there it stays a call.
#pragma once

#if defined(__x86_64__) && !defined(__FMA__) && defined(__GNUC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__) && !defined(_WIN32)
#define FS_WITH_FMA [[gnu::target_clones("fma", "default")]]
#else
#define FS_WITH_FMA
#endif
