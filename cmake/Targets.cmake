option(BLACKJACK_WERROR "Treat compiler warnings as errors" OFF)

# Settings for all our own code. Private headers are included by their path from the project's root.
function(blackjack_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
                                             COMPILE_WARNING_AS_ERROR ${BLACKJACK_WERROR})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these falsely inside std::string and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# A library that users link as Blackjack::<name>, with its public headers in include/.
function(blackjack_public_library name)
  add_library(blackjack_${name} STATIC ${ARGN})
  add_library(Blackjack::${name} ALIAS blackjack_${name})
  blackjack_target(blackjack_${name})
  set_target_properties(blackjack_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(blackjack_${name} SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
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
