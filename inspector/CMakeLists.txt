blackjack_sources(sources draw panels window)
add_executable(blackjack-inspector ${sources})
blackjack_front_end(blackjack-inspector inspector)
target_link_libraries(blackjack-inspector PRIVATE
  blackjack_inspector_model imgui::imgui glfw OpenGL::GL PNG::PNG Fontconfig::Fontconfig Freetype::Freetype
  ${CMAKE_DL_LIBS})
target_compile_definitions(blackjack-inspector PRIVATE BLACKJACK_VERSION="${PROJECT_VERSION}")
