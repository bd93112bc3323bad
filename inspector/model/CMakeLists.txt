# No ImGui here, so the tests can drive it without a window.
blackjack_sources(sources .)
add_library(blackjack_inspector_model STATIC ${sources})
blackjack_front_end(blackjack_inspector_model inspector)
target_link_libraries(blackjack_inspector_model PRIVATE tomlplusplus::tomlplusplus)
