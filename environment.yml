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
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-nvrtc-dev
  - libcufft-dev
  # Window
  - glfw
  - glad
  - imgui=1.92
  - libgl-devel
  - freetype
  - fontconfig
  - cairo
  - font-ttf-dejavu-sans-mono
  - font-ttf-ubuntu
  # Maths, files and the command line
  - mpfr
  - mpc
  - libhwy
  - cli11
  - libpng
  - libjpeg-turbo
  - libwebp-base
  - libtiff
  - toml11
  - utfcpp
  - glm
  - eigen
  - ffmpeg
  - zlib
  - nlohmann_json
  - indicators
  # Tests and linters
  - gtest
  - gmock
  - xdotool
  - librsvg
  - clang-tools=22
  # clang-tidy needs its headers, and the fuzzers its compiler.
  - clang-22
  - compiler-rt=22
  - shellcheck
