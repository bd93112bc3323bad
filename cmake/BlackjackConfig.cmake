# Gives Blackjack::engine, and Blackjack::store where its libraries are installed.
# `find_package(Blackjack REQUIRED COMPONENTS store)` insists on the store.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(OpenSSL 3 COMPONENTS Crypto)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/Blackjack-engine.cmake)

find_package(SQLite3 QUIET)
if(SQLite3_FOUND)
  find_package(SQLiteCpp QUIET)
  find_package(tomlplusplus QUIET)
  find_package(simdjson QUIET)
  if(SQLiteCpp_FOUND AND tomlplusplus_FOUND AND simdjson_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/Blackjack-store.cmake OPTIONAL)
  endif()
endif()

foreach(component IN LISTS Blackjack_FIND_COMPONENTS)
  if(TARGET Blackjack::${component})
    set(Blackjack_${component}_FOUND TRUE)
  elseif(Blackjack_FIND_REQUIRED_${component})
    set(Blackjack_FOUND FALSE)
    set(Blackjack_NOT_FOUND_MESSAGE
        "There is no Blackjack::${component}. The components are engine and store; store needs SQLite3, SQLiteCpp, simdjson and toml++.")
  endif()
endforeach()
