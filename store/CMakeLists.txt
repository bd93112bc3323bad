# Writes generated/<header>, which holds each NAME=FILE as a string.
function(blackjack_embed header)
  set(content "#pragma once\n")
  foreach(entry IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.+)$" entry ${entry})
    file(READ ${CMAKE_MATCH_2} text)
    string(APPEND content "inline constexpr const char* ${CMAKE_MATCH_1} = R\"embedded(${text})embedded\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_MATCH_2})
  endforeach()
  file(CONFIGURE OUTPUT generated/${header} CONTENT "@content@" @ONLY)
endfunction()

set(schemas ${PROJECT_SOURCE_DIR}/schemas)
blackjack_embed(schema_sql.hpp format_1_sql=${schemas}/database.sql format_2_sql=${schemas}/database-2.sql
                format_3_sql=${schemas}/database-3.sql drills_sql=${schemas}/drills.sql)

blackjack_public_library(store)
blackjack_page(blackjack_store report_template ENTRY report/assets/report.mjs)
target_include_directories(blackjack_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(blackjack_store
  PUBLIC Blackjack::engine
  PRIVATE SQLiteCpp tomlplusplus::tomlplusplus simdjson::simdjson)
# Every event passes through record/ and sqlite/. Elsewhere -O3 makes it no faster, and slower to build.
blackjack_sources(colder_sources audit files games remote report transfer)
set_source_files_properties(${colder_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
