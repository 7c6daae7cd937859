# What differs on Windows. Its libraries are static, so each must name those that it uses.
fieldscope_find_library(glad glad/glad.h)
fieldscope_find_library(pixman-1 pixman-1/pixman.h)
fieldscope_find_library(sharpyuv webp/encode.h)
add_library(glad::glad ALIAS third_party::glad)
add_library(Fontconfig::Fontconfig INTERFACE IMPORTED)  # The registry lists the fonts.
target_link_libraries(Freetype::Freetype INTERFACE ZLIB::ZLIB)
target_link_libraries(third_party::cairo INTERFACE third_party::pixman-1 Freetype::Freetype msimg32)
target_link_libraries(third_party::webp INTERFACE third_party::sharpyuv)
target_link_libraries(third_party::imgui INTERFACE glfw imm32)
target_compile_definitions(third_party::cairo INTERFACE CAIRO_WIN32_STATIC_BUILD)
target_include_directories(third_party::cairo INTERFACE ${cairo_INCLUDE_DIR}/cairo)
add_library(libjpeg-turbo::jpeg ALIAS libjpeg-turbo::jpeg-static)
add_library(libjpeg-turbo::turbojpeg ALIAS libjpeg-turbo::turbojpeg-static)

# Device code is the same on every system, and the host needs only CUDA's headers.
if(FIELDSCOPE_FATBINS)
  set(FIELDSCOPE_HAS_CUDA ON)
  add_library(CUDA::toolkit INTERFACE IMPORTED)
  target_include_directories(CUDA::toolkit INTERFACE ${FIELDSCOPE_CUDA_HEADERS})
endif()

# Joined sources have more sections than a plain object file can hold.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>")
# Every thread gets the stack that it has on Linux.
add_link_options(-static LINKER:--stack,8388608)
