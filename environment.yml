# For systems without Debian's packages: see docs/install.md.
name: blackjack
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - openssl
  - fmt
  - rapidjson
  - sqlite>=3.50
  - sqlitecpp
  - nlohmann_json
  - tomlplusplus
  - cli11
  # the inspector
  - imgui
  - libvulkan-headers  # imgui's CMake package looks for them
  - glfw
  - libgl-devel
  - libpng
  - zlib
  - fontconfig
  - freetype
  - font-inter
  - font-ttf-dejavu
  # the tests
  - catch2
  - rapidcheck
  - python
  - jsonschema
  - fonttools
  - selenium
  - nodejs
  - git
  - xdotool
