# All but the command line is a library, so that the fuzzers can reach its parsers.
blackjack_sources(sources terminal json play conform commands)
add_library(blackjack_commands STATIC ${sources})
blackjack_target(blackjack_commands)
target_link_libraries(blackjack_commands PUBLIC Blackjack::store PRIVATE nlohmann_json::nlohmann_json)

add_executable(blackjack main.cpp command_line.cpp)
blackjack_target(blackjack)
target_link_libraries(blackjack PRIVATE blackjack_commands CLI11::CLI11)
target_compile_definitions(blackjack PRIVATE BLACKJACK_VERSION="${PROJECT_VERSION}")
# It runs once and is the slowest file to optimise.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
