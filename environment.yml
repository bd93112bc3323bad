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
  - utfcpp
  - howardhinnant_date
  - sqlite>=3.51.3  # earlier ones have faults in their write-ahead log or its locks
  - sqlitecpp
  - simdjson
  - tomlplusplus
  - cli11
  - libcurl
  # the server
  - libboost-headers
  - nodejs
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
  - nlohmann_json
  - python
  - jsonschema
  - fonttools
  - git
  - xdotool
  - nginx
