file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fieldscope_layer(cpu ${sources})
target_link_libraries(fieldscope_cpu PUBLIC fieldscope_core PRIVATE hwy::hwy Eigen3::Eigen)
# At -O2, GCC vectorises only loops whose length it knows.
set_source_files_properties(kernels/batch.cpp kernels/direct_batch.cpp PROPERTIES COMPILE_OPTIONS -O3)
