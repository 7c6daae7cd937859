name: fieldscope
channels:
  - conda-forge
dependencies:
  # Toolchain
  - gxx_linux-64=14
  - cmake
  - ninja
  - pkg-config
  - ccache
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-nvrtc-dev
  # Window
  - glfw
  - glad
  - imgui=1.92
  - libgl-devel
  - freetype
  - font-ttf-dejavu-sans-mono
  - font-ttf-ubuntu
  # Maths, files and the command line
  - mpfr
  - mpc
  - libhwy
  - cli11
  - libpng
  - zlib
  - nlohmann_json
  - indicators
  # Tests and linters
  - gtest
  - gmock
  - xdotool
  - clang-tools=22
  - clang-22  # The headers that clang-tidy needs, and the compiler for the fuzzer.
  - compiler-rt=22
  - shellcheck
