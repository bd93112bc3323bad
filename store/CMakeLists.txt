set(schemas ${PROJECT_SOURCE_DIR}/schemas)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schemas}/database.sql ${schemas}/database-2.sql)
file(READ ${schemas}/database.sql format_1_sql)
file(READ ${schemas}/database-2.sql format_2_sql)
file(CONFIGURE OUTPUT generated/schema_sql.hpp @ONLY CONTENT [[
#pragma once
inline constexpr const char* format_1_sql = R"sql(@format_1_sql@)sql";
inline constexpr const char* format_2_sql = R"sql(@format_2_sql@)sql";
]])

blackjack_sources(sources system format sqlite log exchange rounds audit)
blackjack_public_library(store ${sources})
target_include_directories(blackjack_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(blackjack_store
  PUBLIC Blackjack::engine
  PRIVATE SQLiteCpp tomlplusplus::tomlplusplus
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
