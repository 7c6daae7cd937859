# libFuzzer follows only the readers. The rest has the sanitizers alone, so the same build serves the soak test.
set(readers "")
foreach(folder base math io formula formula/reader image files files/import files/import/fractint)
  list(APPEND readers ${PROJECT_BINARY_DIR}/joined/core/${folder}.cpp)
endforeach()
list(APPEND readers ${PROJECT_BINARY_DIR}/joined/bench.cpp)
set_property(SOURCE ${readers} TARGET_DIRECTORY fieldscope_core fieldscope_bench
             APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

foreach(fuzzer formula_fuzzer file_fuzzer)
  add_executable(${fuzzer} ${fuzzer}.cpp)
  target_compile_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${fuzzer} PRIVATE fieldscope_core)
endforeach()
target_link_libraries(file_fuzzer PRIVATE fieldscope_bench ZLIB::ZLIB)
