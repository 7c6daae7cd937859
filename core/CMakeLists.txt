file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# These include themselves, once for each instruction set.
fieldscope_join(sources escape/deep/fixed_machine.cpp escape/deep/fixed_transform.cpp)
fieldscope_layer(core ${sources})
fieldscope_precompile(fieldscope_core)
target_link_libraries(fieldscope_core
  PUBLIC glm::glm-header-only third_party::mpc third_party::mpfr third_party::gmp Threads::Threads
  PRIVATE hwy::hwy PNG::PNG TIFF::TIFF ZLIB::ZLIB libjpeg-turbo::jpeg nlohmann_json::nlohmann_json toml11::toml11 Freetype::Freetype Fontconfig::Fontconfig third_party::cairo third_party::utfcpp ${CMAKE_DL_LIBS})
fieldscope_embed(fieldscope_core embedded_fonts ${FIELDSCOPE_FONT_DIR}
  ${FIELDSCOPE_FONT_DIR}/Ubuntu-R.ttf ${FIELDSCOPE_FONT_DIR}/Ubuntu-M.ttf ${FIELDSCOPE_FONT_DIR}/DejaVuSans.ttf
  ${FIELDSCOPE_FONT_DIR}/UbuntuMono-R.ttf ${FIELDSCOPE_FONT_DIR}/Ubuntu-RI.ttf ${FIELDSCOPE_FONT_DIR}/Ubuntu-B.ttf
  ${FIELDSCOPE_FONT_DIR}/Ubuntu-BI.ttf)
target_link_libraries(fieldscope_core PRIVATE third_party::webp)
file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/page/*)
fieldscope_embed(fieldscope_core embedded_page_files ${PROJECT_SOURCE_DIR}/assets/page ${page_files})
# No hot loop lives in these, and optimising them would double their compile time.
list(FILTER sources INCLUDE REGEX "/joined/core/(files|typeset)")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Og)
