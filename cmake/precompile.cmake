# fieldscope_precompile(TARGET [HEADER...]) has GCC read the standard headers, and any others given, once for the whole
# target. ./run lint checks each file without them, and so finds a missing #include.
function(fieldscope_precompile target)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE <core/base/precompiled.h> ${ARGN})
  target_compile_options(${target} PRIVATE -Wno-error=invalid-pch)  # A file with flags of its own is only slower.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # -O2 implies these, and GCC would otherwise refuse the header to a folder with -Og.
    target_compile_options(${target} PRIVATE -munroll-only-small-loops -mvzeroupper)
  endif()
endfunction()
