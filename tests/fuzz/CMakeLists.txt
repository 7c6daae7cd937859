# The parser alone, built again with libFuzzer's coverage and the sanitizers. Needs Clang.
file(GLOB parser CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/formula/reader/*.cpp)
foreach(name formula/formula formula/describe formula/graph math/decimal math/big_float base/text)
  list(APPEND parser ${PROJECT_SOURCE_DIR}/core/${name}.cpp)
endforeach()
add_executable(formula_fuzzer formula_fuzzer.cpp ${parser})
target_include_directories(formula_fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(formula_fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(formula_fuzzer PRIVATE -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined
                                              -fno-sanitize-recover=all)
target_link_options(formula_fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(formula_fuzzer PRIVATE third_party::mpfr third_party::gmp)
