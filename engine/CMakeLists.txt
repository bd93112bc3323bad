blackjack_sources(sources text shoe rules wording checking analysis)
blackjack_public_library(engine ${sources})
target_link_libraries(blackjack_engine PRIVATE OpenSSL::Crypto)
