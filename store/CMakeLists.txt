set(schema ${PROJECT_SOURCE_DIR}/schemas/database.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
file(READ ${schema} schema_sql)
file(CONFIGURE OUTPUT generated/schema_sql.hpp @ONLY CONTENT [[
#pragma once
inline constexpr const char* schema_sql = R"sql(@schema_sql@)sql";
]])

blackjack_sources(sources system format sqlite log exchange rounds audit)
blackjack_public_library(store ${sources})
target_include_directories(blackjack_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(blackjack_store
  PUBLIC Blackjack::engine
  PRIVATE SQLiteCpp tomlplusplus::tomlplusplus
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
