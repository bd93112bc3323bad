blackjack_sources(sources native)
Python_add_library(blackjack_python MODULE WITH_SOABI ${sources})
blackjack_front_end(blackjack_python tools/python)
target_link_libraries(blackjack_python PRIVATE pybind11::headers)
target_precompile_headers(blackjack_python PRIVATE <pybind11/pybind11.h> <pybind11/stl.h>)
target_compile_definitions(blackjack_python PRIVATE BLACKJACK_VERSION="${PROJECT_VERSION}")
# The loops of a step are here. GCC 12 crashes on a header that was precompiled at another level.
set_source_files_properties(native/episodes.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>
                                                           SKIP_PRECOMPILE_HEADERS ON)
# The libraries' names stay inside, so that no other module in the process can meet them.
target_link_options(blackjack_python PRIVATE LINKER:--exclude-libs,ALL)
set(package ${PROJECT_BINARY_DIR}/python/blackjack)
set_target_properties(blackjack_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package}
                                                  CXX_VISIBILITY_PRESET hidden)

if(SKBUILD)
  install(TARGETS blackjack_python DESTINATION blackjack)
else()
  # build/python is then a folder for PYTHONPATH.
  file(MAKE_DIRECTORY ${package})
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/blackjack blackjack/*.*)
  foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/blackjack/${file} ${package}/${file} SYMBOLIC)
  endforeach()
endif()
