# A stand-in for driver 525, which exports just the functions that CUDA 12.0 had. The toolkit's typedefs date them:
# PFN_cuMemAlloc_v2000 and PFN_cuMemAlloc_v3020 are cuMemAlloc from CUDA 2.0, and cuMemAlloc_v2 from 3.2.
find_path(cuda_typedefs_DIR cudaTypedefs.h HINTS ${CUDAToolkit_INCLUDE_DIRS} REQUIRED)
file(READ ${cuda_typedefs_DIR}/cudaTypedefs.h plain)
file(READ ${cuda_typedefs_DIR}/cudaGLTypedefs.h graphics)
string(REGEX MATCHALL "\\*PFN_cu[A-Za-z0-9]+_v[0-9]+\\)" typedefs "${plain}${graphics}")
list(REMOVE_DUPLICATES typedefs)
set(functions "")
set(names "")
foreach(typedef IN LISTS typedefs)
  string(REGEX MATCH "PFN_(.+)_v([0-9]+)" _ "${typedef}")
  set(name ${CMAKE_MATCH_1})
  if(CMAKE_MATCH_2 LESS_EQUAL 12000)
    math(EXPR versions_of_${name} "0${versions_of_${name}} + 1")
    string(REGEX REPLACE "_v1$" "" name ${name}_v${versions_of_${name}})
    string(APPEND functions "extern \"C\" [[gnu::weak]] int ${name}() { return 801; }  // Not supported.\n")
    string(APPEND names "${name};\n")
  endif()
endforeach()
file(GENERATE OUTPUT functions.cpp CONTENT "${functions}")
file(GENERATE OUTPUT exports.map CONTENT "{ global:\n${names}local: *; };\n")

add_library(old_driver SHARED old_driver.cpp ${CMAKE_CURRENT_BINARY_DIR}/functions.cpp)
target_link_libraries(old_driver PRIVATE CUDA::toolkit)
# It has the driver's name only inside, so that nothing finds it unasked.
set_target_properties(old_driver PROPERTIES NO_SONAME ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(old_driver PRIVATE LINKER:-soname,libcuda.so.1
                    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
