# fieldscope_embed(TARGET FUNCTION BASE FILE...) compiles files into TARGET. It defines
# `std::span<const EmbeddedFile> FUNCTION()`, which names each file by its path from BASE.
function(fieldscope_embed target function base)
  set(assembly "")
  set(entries "")
  set(number 0)
  set(section .rodata)
  if(WIN32)
    set(section .rdata)
  endif()
  foreach(path IN LISTS ARGN)
    file(RELATIVE_PATH name ${base} ${path})
    set(symbol ${function}_${number})
    math(EXPR number "${number} + 1")
    string(APPEND assembly "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n"
           "asm(R\"(.section ${section}\n.balign 16\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n.text)\");\n")
    string(APPEND entries "EmbeddedFile{\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(GENERATE OUTPUT ${source} CONTENT "#include <array>
#include \"core/base/embedded_file.h\"
${assembly}namespace fieldscope {
std::span<const EmbeddedFile> ${function}() {
static const std::array<EmbeddedFile, ${number}> files{
${entries}};
return files;
}
}
")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${source})
endfunction()

# The same for the device code of each .cu file, as NAME.fatbin. Without a CUDA Toolkit there are none.
# A build for Windows has no nvcc, and takes them from the folder FIELDSCOPE_FATBINS.
function(fieldscope_embed_kernels target function)
  set(fatbins "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path STEM name)
    set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/${name}.fatbin)
    if(FIELDSCOPE_FATBINS)
      set(made ${FIELDSCOPE_FATBINS}/${name}.fatbin)
      add_custom_command(OUTPUT ${fatbin} COMMAND ${CMAKE_COMMAND} -E copy ${made} ${fatbin} DEPENDS ${made} VERBATIM)
      list(APPEND fatbins ${fatbin})
    elseif(FIELDSCOPE_HAS_CUDA)
      add_library(kernels_${name} OBJECT ${path})
      set_target_properties(kernels_${name} PROPERTIES CUDA_FATBIN_COMPILATION ON)
      target_include_directories(kernels_${name} PRIVATE ${PROJECT_SOURCE_DIR})
      add_custom_command(OUTPUT ${fatbin} COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:kernels_${name}> ${fatbin}
                         DEPENDS kernels_${name} $<TARGET_OBJECTS:kernels_${name}> VERBATIM)
      list(APPEND fatbins ${fatbin})
    endif()
  endforeach()
  fieldscope_embed(${target} ${function} ${CMAKE_CURRENT_BINARY_DIR} ${fatbins})
endfunction()
