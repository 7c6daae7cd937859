# ./run installs the packages under a [group] only when it needs that group.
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
  - zlib
  - nlohmann_json
  - indicators
  # [cuda]
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-nvrtc-dev
  - libcufft-dev
  # [video]
  - ffmpeg
  # [test]
  - gtest
  - gmock
  - xdotool
  - librsvg
  # [lint]
  - clang-tools=22
  # clang-tidy needs its headers, and the fuzzers its compiler.
  - clang-22
  - compiler-rt=22
  - shellcheck
