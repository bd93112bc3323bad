# No ImGui here, so the tests can drive it without a window.
blackjack_sources(sources record jobs shown file workspace questions)
add_library(blackjack_inspector_model STATIC ${sources})
blackjack_target(blackjack_inspector_model)
target_link_libraries(blackjack_inspector_model PUBLIC Blackjack::store PRIVATE tomlplusplus::tomlplusplus)
