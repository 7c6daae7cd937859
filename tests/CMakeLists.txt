file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/(fuzz|old_driver)/")
if(NOT FIELDSCOPE_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "/tests/cuda/")
endif()
file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp)
list(REMOVE_ITEM sources ${app_sources})
fieldscope_join(sources)
add_executable(fieldscope_tests ${sources})
fieldscope_precompile(fieldscope_tests <gmock/gmock.h>)
target_include_directories(fieldscope_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fieldscope_tests PRIVATE fieldscope_cpu fieldscope_cuda hwy::hwy libjpeg-turbo::turbojpeg
  third_party::cairo TIFF::TIFF PNG::PNG GTest::gtest_main GTest::gmock)
target_compile_definitions(fieldscope_tests PRIVATE FIELDSCOPE_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/core/files")
# Optimising test bodies would double their compile time and save little of their run time.
target_compile_options(fieldscope_tests PRIVATE -Og)
if(FIELDSCOPE_HAS_CUDA AND LINUX)
  add_subdirectory(old_driver)
  add_dependencies(fieldscope_tests old_driver)
endif()

include(GoogleTest)
gtest_discover_tests(fieldscope_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# These run the program itself, as a user would. The Linux build's also drive the Windows program; see windows/test.
if(WIN32)
  return()
endif()
fieldscope_join(app_sources app/drop.cpp app/window_manager.cpp)  # Xlib's macros take common words.
add_executable(fieldscope_app_tests ${app_sources})
add_dependencies(fieldscope_app_tests fieldscope)
target_include_directories(fieldscope_app_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fieldscope_app_tests
  PRIVATE fieldscope_app GTest::gtest_main GTest::gmock third_party::X11 third_party::webp PNG::PNG nlohmann_json::nlohmann_json)
file(GLOB samples CONFIGURE_DEPENDS samples/*)
fieldscope_embed(fieldscope_app_tests embedded_samples ${CMAKE_CURRENT_SOURCE_DIR}/samples ${samples})
target_compile_options(fieldscope_app_tests PRIVATE -O0)
gtest_discover_tests(fieldscope_app_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(LINUX)
  add_test(NAME Run.InstallsOnlyWhatIsNeeded COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh)
endif()
