# All but `main` is a library, so that the tests and the fuzzers can reach its parsers.
blackjack_sources(sources cli)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(blackjack_commands STATIC ${sources})
blackjack_front_end(blackjack_commands tools)
target_link_libraries(blackjack_commands PRIVATE CLI11::CLI11)
target_compile_definitions(blackjack_commands PRIVATE BLACKJACK_VERSION="${PROJECT_VERSION}")

add_executable(blackjack cli/main.cpp)
blackjack_target(blackjack)
target_link_libraries(blackjack PRIVATE blackjack_commands)
