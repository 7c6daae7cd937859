# libFuzzer follows only the readers. The rest has the sanitizers alone, so the same build serves the soak test.
file(GLOB_RECURSE readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/files/*.cpp
     ${PROJECT_SOURCE_DIR}/core/formula/*.cpp ${PROJECT_SOURCE_DIR}/core/image/decode_*.cpp)
foreach(name core/math/decimal core/math/typed_numbers core/base/text bench/locations)
  list(APPEND readers ${PROJECT_SOURCE_DIR}/${name}.cpp)
endforeach()
set_property(SOURCE ${readers} TARGET_DIRECTORY fieldscope_core fieldscope_bench
             APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

foreach(fuzzer formula_fuzzer file_fuzzer)
  add_executable(${fuzzer} ${fuzzer}.cpp)
  target_compile_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${fuzzer} PRIVATE fieldscope_core)
endforeach()
target_link_libraries(file_fuzzer PRIVATE fieldscope_bench ZLIB::ZLIB)
