#version 330 core
// The kernels have made the final sRGB bytes, so they pass through unchanged.
uniform sampler2D picture;
uniform samplerBuffer pixels;
uniform ivec2 pixels_size;  // Zero if the picture is in the texture instead.
in vec2 place;
out vec4 colour;

void main() {
  ivec2 at = min(ivec2(place * vec2(pixels_size)), pixels_size - 1);
  colour = pixels_size.x > 0 ? texelFetch(pixels, at.y * pixels_size.x + at.x) : textureLod(picture, place, 0.0);
  colour.a = 1.0;
}
