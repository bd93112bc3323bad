cmake_minimum_required(VERSION 3.25)
project(Embedding CXX)

# With -DBLACKJACK_GIT=<url> the library is fetched and built; without, an installed one is used.
if(BLACKJACK_GIT)
  include(FetchContent)
  FetchContent_Declare(Blackjack GIT_REPOSITORY ${BLACKJACK_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(Blackjack)
else()
  find_package(Blackjack 1 REQUIRED)
endif()

add_executable(one_round one_round.cpp)
target_link_libraries(one_round PRIVATE Blackjack::engine)

if(TARGET Blackjack::store)
  add_executable(record_and_verify record_and_verify.cpp)
  target_link_libraries(record_and_verify PRIVATE Blackjack::store)
  add_executable(fair_house fair_house.cpp)
  target_link_libraries(fair_house PRIVATE Blackjack::store)
endif()
