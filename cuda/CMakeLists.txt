if(NOT FIELDSCOPE_HAS_CUDA)
  fieldscope_layer(cuda without_toolkit.cpp)
  target_link_libraries(fieldscope_cuda PUBLIC fieldscope_core)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "without_toolkit")
fieldscope_join(sources)
fieldscope_layer(cuda ${sources})
target_link_libraries(fieldscope_cuda PUBLIC fieldscope_core CUDA::toolkit)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cu)
fieldscope_embed_kernels(fieldscope_cuda embedded_kernels ${kernels})
file(GLOB shells CONFIGURE_DEPENDS kernels/shells/*.cu)
set_source_files_properties(${shells} PROPERTIES COMPILE_OPTIONS -rdc=true)
fieldscope_embed_kernels(fieldscope_cuda embedded_shells ${shells})

target_link_libraries(fieldscope_cuda PRIVATE fieldscope_cpu)  # It stands in for a missing cuFFT.

file(GLOB freestanding CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/core/math/*.h ${PROJECT_SOURCE_DIR}/core/*/pixel/*.h kernels/*.cuh kernels/shells/*.cu)
fieldscope_embed(fieldscope_cuda embedded_kernel_headers ${PROJECT_SOURCE_DIR} ${freestanding})
