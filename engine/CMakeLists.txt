blackjack_public_library(engine)
target_link_libraries(blackjack_engine PRIVATE OpenSSL::Crypto)
