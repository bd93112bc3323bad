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
  - sqlite>=3.51.3  # earlier ones have faults in their write-ahead log or its locks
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
