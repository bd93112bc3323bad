# All but `main` is a library, so that the tests and the fuzzers can reach its parsers.
blackjack_sources(sources cli)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(blackjack_commands STATIC ${sources})
blackjack_front_end(blackjack_commands tools)
target_link_libraries(blackjack_commands PRIVATE CLI11::CLI11 CURL::libcurl)
target_compile_definitions(blackjack_commands PRIVATE BLACKJACK_VERSION="${PROJECT_VERSION}")

add_executable(blackjack cli/main.cpp)
blackjack_target(blackjack)
target_link_libraries(blackjack PRIVATE blackjack_commands)

if(blackjack_has_server)
  blackjack_sources(sources server)
  list(FILTER sources EXCLUDE REGEX "/main.cpp$")
  add_library(blackjack_serving STATIC ${sources})
  blackjack_front_end(blackjack_serving tools)
  target_include_directories(blackjack_serving SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
  target_link_libraries(blackjack_serving PRIVATE CLI11::CLI11)
  target_compile_definitions(blackjack_serving PRIVATE BLACKJACK_VERSION="${PROJECT_VERSION}")

  blackjack_npm_packages(web installed)
  add_custom_target(blackjack-page-packages DEPENDS ${installed})
  add_dependencies(blackjack_serving blackjack-page-packages)
  set(web ${CMAKE_CURRENT_BINARY_DIR}/web)
  add_custom_command(
    OUTPUT ${web}/noble.js DEPENDS ${installed} web/noble.mjs
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/web/noble.mjs .
    COMMAND node_modules/.bin/esbuild noble.mjs --bundle --global-name=noble --outfile=noble.js --log-level=warning
    WORKING_DIRECTORY ${web} VERBATIM)
  blackjack_page(blackjack_serving table_page ENTRY web/main.mjs LIBRARY ${web}/noble.js SERVED)

  add_executable(blackjack-server server/main.cpp)
  blackjack_target(blackjack-server)
  target_link_libraries(blackjack-server PRIVATE blackjack_serving)
endif()
