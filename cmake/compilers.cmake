# Compiler flags, and CUDA if there is a toolkit.

# Contraction is off on every compiler: float pairs and intervals need each rounding where it is written, and
# explicit fma calls then give the same bits on the CPU, in precompiled kernels and in NVRTC's.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
                    "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>")
# GCC takes a joined source for a header, where a private type in a class would be a fault.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
# Otherwise each kernel's CPU twin is compiled twice, which takes minutes.
if(FIELDSCOPE_AVX2)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-mavx2;-mfma;-mbmi2>")
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${FIELDSCOPE_WERROR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

if(FIELDSCOPE_FUZZ AND NOT FIELDSCOPE_SANITIZE)
  set(FIELDSCOPE_SANITIZE address,undefined)
endif()
if(FIELDSCOPE_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=${FIELDSCOPE_SANITIZE} -fno-sanitize-recover=all")
endif()

if(FIELDSCOPE_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(FIELDSCOPE_CUDA AND CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES "$ENV{CUDAARCHS}" CACHE STRING "GPU generations to build for, or 'every'")
  # A binary also runs on the later cards of its ten, as sm_86's does on sm_89. Each ten needs one, because a driver
  # older than the toolkit cannot compile its PTX. The PTX is for the cards to come.
  if(CMAKE_CUDA_ARCHITECTURES MATCHES "^(every)?$")
    set(CMAKE_CUDA_ARCHITECTURES 50-real 60-real 70-real 75-real 80-real 86-real 90-real 100-real 120)
  endif()
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY None)
  enable_language(CUDA)
  # Leave --compress-mode alone: the tighter modes need driver 550.
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xfatbin=-compress-all;-Wno-deprecated-gpu-targets>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:--threads=4>")
  set(FIELDSCOPE_HAS_CUDA ON)
else()
  message(STATUS "Building without the CUDA back end")
  set(FIELDSCOPE_HAS_CUDA OFF)
endif()
