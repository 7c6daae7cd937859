# fieldscope_embed(TARGET FUNCTION BASE FILE...) compiles files into TARGET. It defines
# `std::span<const EmbeddedFile> FUNCTION()`, which names each file by its path from BASE.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(fieldscope_embed target function base)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(
      OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DFUNCTION=${function} -DBASE=${base} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}"
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

set(entries "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${BASE} ${path})
  file(SIZE ${path} size)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${SOURCE} "#include \"core/base/embedded_file.h\"
namespace fieldscope {
std::span<const EmbeddedFile> ${FUNCTION}() {
static constexpr EmbeddedFile files[] = {
${entries}};
return files;
}
}
")
