# `cmake --install` and `cpack`. The installed tree holds the libraries that it needs, and may be moved anywhere.
include(GNUInstallDirs)
set(private_libraries lib/fieldscope)

# CMake ends the build tree's search path with a colon if it is to change that path when installing, and the loader
# then looks for libraries in the current folder. So the program is linked with both paths, and loses the first here.
set(installed_path "$ORIGIN/../${private_libraries}")
cmake_path(GET imgui_LIBRARY PARENT_PATH library_folder)
set_target_properties(fieldscope PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
                                            INSTALL_RPATH "${library_folder};${installed_path}")
install(TARGETS fieldscope RUNTIME DESTINATION bin)
install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/fieldscope\" NEW_RPATH [[${installed_path}]])")
install(FILES assets/fieldscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/fieldscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE third_party/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# These are loaded by name while the program runs, so no tool can find them from its headers. Dear ImGui links SDL 2,
# which loads SDL 3.
file(GLOB loaded_later ${library_folder}/libSDL3.so.0)
if(FIELDSCOPE_HAS_CUDA)
  set(cuda_folder ${CUDAToolkit_LIBRARY_DIR})
  file(GLOB cuda_libraries ${cuda_folder}/libnvrtc.so.${CUDAToolkit_VERSION_MAJOR} ${cuda_folder}/libcufft.so.[0-9][0-9]
       ${cuda_folder}/libnvrtc-builtins.so.${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR})
  list(APPEND loaded_later ${cuda_libraries})
endif()
install(CODE "set(program [[$<TARGET_FILE:fieldscope>]])
              set(loaded_later [[${loaded_later}]])
              set(library_folder [[${library_folder}]])
              set(private_libraries [[${private_libraries}]])
              set(documents [[${CMAKE_INSTALL_DOCDIR}]])
              set(strip [[${CMAKE_STRIP}]])")
install(SCRIPT cmake/install_libraries.cmake)
install(SCRIPT cmake/install_licences.cmake)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME fieldscope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
