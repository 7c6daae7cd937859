# Run by install.cmake: copies the libraries that are not the system's own.
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} MODULES ${loaded_later}
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX twice
  DIRECTORIES ${library_folder}
  # The C library must match the system's loader.
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
  POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
# One library can be reached by several paths.
foreach(name IN LISTS twice_FILENAMES)
  list(GET twice_${name} 0 path)
  list(APPEND libraries ${path})
endforeach()

set(destination ${CMAKE_INSTALL_PREFIX}/${private_libraries})
foreach(library IN LISTS libraries loaded_later)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} contents)
  file(INSTALL DESTINATION ${destination} TYPE FILE RENAME ${name} FILES ${contents})
  # NVIDIA's licence lets its libraries travel only as they are.
  if(CMAKE_INSTALL_DO_STRIP AND NOT name MATCHES "^lib(nvrtc|cufft)")
    execute_process(COMMAND ${strip} --strip-debug "$ENV{DESTDIR}${destination}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()
