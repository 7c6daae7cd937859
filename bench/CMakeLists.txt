file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fieldscope_layer(bench ${sources})
target_link_libraries(fieldscope_bench PUBLIC fieldscope_cpu fieldscope_cuda)
fieldscope_embed_kernels(fieldscope_bench embedded_bench_kernels ${CMAKE_CURRENT_SOURCE_DIR}/plain_orbits.cu)
