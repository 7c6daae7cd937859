file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
fieldscope_join(sources cli/command.cpp cli/progress_bar.cpp)  # Their libraries bring windows.h's macros.
fieldscope_layer(app ${sources})
fieldscope_precompile(fieldscope_app <app/common/workspace.h> <core/layers/kinds.h>)
target_link_libraries(fieldscope_app
  PUBLIC fieldscope_bench fieldscope_cpu fieldscope_cuda fieldscope_gl
  PRIVATE CLI11::CLI11 indicators::indicators third_party::imgui)
foreach(folder gallery lessons)
  file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/${folder}/*.toml)
  fieldscope_embed(fieldscope_app embedded_${folder} ${PROJECT_SOURCE_DIR}/assets/${folder} ${assets})
endforeach()
# No hot loop lives here, and full optimisation would double the time that the big headers take to compile.
target_compile_options(fieldscope_app PRIVATE -Og)
target_compile_definitions(fieldscope_app PRIVATE FIELDSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(fieldscope main.cpp)
target_link_libraries(fieldscope PRIVATE fieldscope_app)
