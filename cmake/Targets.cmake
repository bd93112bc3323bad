option(BLACKJACK_WERROR "Treat compiler warnings as errors" OFF)

# Settings for all our own code.
function(blackjack_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
                                             COMPILE_WARNING_AS_ERROR ${BLACKJACK_WERROR})
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these falsely inside std::string and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds
                                             -Wno-maybe-uninitialized)
  endif()
endfunction()

# Nearly every file reads these, which takes longer than compiling its own code.
function(blackjack_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <future> <map> <memory>
                                              <optional> <span> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

# A part of a program, which sees its own folder and the installed headers. No private header is on its path.
function(blackjack_front_end target folder)
  blackjack_target(${target})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/${folder})
  target_link_libraries(${target} PUBLIC Blackjack::store)
  # The work is the libraries', so more optimising here would only lengthen the first build.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  blackjack_precompile(${target} <blackjack/games.hpp> <blackjack/grading.hpp> <blackjack/json.hpp>)
endfunction()

# This folder as a library that users link as Blackjack::<name>. Its public headers are in include/, and private ones
# are included by their path from the project's root.
function(blackjack_public_library name)
  blackjack_sources(sources .)
  add_library(blackjack_${name} STATIC ${sources})
  add_library(Blackjack::${name} ALIAS blackjack_${name})
  blackjack_target(blackjack_${name})
  set_target_properties(blackjack_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  blackjack_precompile(blackjack_${name} <blackjack/player_view.hpp>)
  target_include_directories(blackjack_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(blackjack_${name} SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${DATE_INCLUDE_DIR})
  target_compile_options(blackjack_${name} PRIVATE -fno-semantic-interposition)
  target_include_directories(blackjack_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

# Sets `variable` to the C++ sources in and below the given folders, so that a new file needs no edit here.
function(blackjack_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
