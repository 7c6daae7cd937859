# Makes the current folder a library that sees its own headers and those of the layers it links, and no others.
# Headers are included as "folder/...", through a link that shows only this folder.
function(fieldscope_layer name)
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)
  add_library(fieldscope_${name} STATIC ${ARGN})
  target_include_directories(fieldscope_${name} PUBLIC ${view})
endfunction()
