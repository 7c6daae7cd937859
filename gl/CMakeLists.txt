file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fieldscope_join(sources)
fieldscope_layer(gl ${sources})
target_link_libraries(fieldscope_gl PUBLIC fieldscope_core PRIVATE glfw glad::glad)
target_include_directories(fieldscope_gl SYSTEM PRIVATE ${wayland_INCLUDE_DIR})

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
fieldscope_embed(fieldscope_gl embedded_shaders ${PROJECT_SOURCE_DIR}/shaders ${shaders})
