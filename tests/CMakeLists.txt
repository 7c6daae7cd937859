file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/fuzz/")
if(NOT FIELDSCOPE_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "/tests/cuda/")
endif()
add_executable(fieldscope_tests ${sources})
target_include_directories(fieldscope_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fieldscope_tests PRIVATE fieldscope_cpu fieldscope_cuda GTest::gtest_main GTest::gmock)
# Optimising test bodies would double their compile time and save little of their run time.
target_compile_options(fieldscope_tests PRIVATE -Og)

include(GoogleTest)
gtest_discover_tests(fieldscope_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
