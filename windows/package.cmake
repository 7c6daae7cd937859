# The program's icon and manifest, and the zip that `cpack` makes.
enable_language(RC)
configure_file(windows/fieldscope.rc.in fieldscope.rc)
add_library(fieldscope_resources OBJECT ${PROJECT_BINARY_DIR}/fieldscope.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/fieldscope.rc PROPERTIES OBJECT_DEPENDS
  "${CMAKE_CURRENT_LIST_DIR}/fieldscope.ico;${CMAKE_CURRENT_LIST_DIR}/fieldscope.manifest")
target_link_libraries(fieldscope PRIVATE fieldscope_resources)
link_libraries(fieldscope_resources)  # The tests need the manifest too.

install(TARGETS fieldscope RUNTIME DESTINATION .)
install(FILES README.md LICENSE DESTINATION .)
install(FILES third_party/NOTICES.md DESTINATION third_party)
install(DIRECTORY docs ${PROJECT_BINARY_DIR}/licences DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME fieldscope-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
