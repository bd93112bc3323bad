blackjack_sources(sources .)
blackjack_public_library(engine ${sources})
target_link_libraries(blackjack_engine PRIVATE OpenSSL::Crypto)
