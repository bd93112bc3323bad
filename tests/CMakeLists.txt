add_library(blackjack_test_support STATIC
  support/display.cpp support/games.cpp support/players.cpp support/process.cpp support/server.cpp
  support/socket.cpp support/users.cpp fuzz/targets.cpp)
blackjack_target(blackjack_test_support)
target_include_directories(blackjack_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(blackjack_test_support
  PUBLIC blackjack_commands blackjack_serving blackjack_inspector_model SQLiteCpp util)
target_compile_definitions(blackjack_test_support PUBLIC
  BLACKJACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BLACKJACK_PROGRAM_DIR="$<TARGET_FILE_DIR:blackjack>")

blackjack_sources(sources engine store tools server inspector)
if(NOT blackjack_has_inspector)
  list(FILTER sources EXCLUDE REGEX "window_test")
endif()
add_executable(blackjack-tests support/main.cpp ${sources})
blackjack_target(blackjack-tests)
blackjack_precompile(blackjack-tests)
target_link_libraries(blackjack-tests PRIVATE
  blackjack_test_support Catch2::Catch2 rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(blackjack-tests PRIVATE BLACKJACK_CATCH_VERSION=${Catch2_VERSION_MAJOR})
# The code under test is optimised; optimising the tests too would only double their build.
target_compile_options(blackjack-tests PRIVATE -O0 -U_FORTIFY_SOURCE)
blackjack_npm_packages(web installed)
add_custom_target(blackjack-web-packages DEPENDS ${installed})
add_dependencies(blackjack-web-packages blackjack-page-packages)
add_dependencies(blackjack-tests blackjack blackjack-server blackjack-web-packages)
if(blackjack_has_inspector)
  target_link_libraries(blackjack-tests PRIVATE PNG::PNG)
endif()

list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR})
include(Catch)
set(properties TIMEOUT 900 SKIP_REGULAR_EXPRESSION "skipped: only root")
catch_discover_tests(blackjack-tests TEST_SPEC "~[slow]~[.]" PROPERTIES ${properties})
catch_discover_tests(blackjack-tests TEST_SPEC "[slow]" PROPERTIES ${properties} LABELS slow)

# Listed when ctest runs, so that a log dropped into logs/ is a test at once.
file(GENERATE OUTPUT logs.cmake CONTENT "
file(GLOB_RECURSE logs RELATIVE [[${CMAKE_CURRENT_SOURCE_DIR}]] [[${CMAKE_CURRENT_SOURCE_DIR}/logs/*.jsonl]])
foreach(log IN LISTS logs)
  add_test(\${log} [[$<TARGET_FILE:blackjack>]] regress \"${CMAKE_CURRENT_SOURCE_DIR}/\${log}\")
endforeach()
")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/logs.cmake)

# Each file is one test, or one in each browser.
function(blackjack_web_test file browser labels)
  string(STRIP "web/${file} ${browser}" name)
  # This reporter ends with the failures, where a log that is cut short still has them.
  add_test(NAME ${name} COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/web/${file}.test.mjs)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 LABELS "${labels}"
                       ENVIRONMENT "BLACKJACK_BUILD=${PROJECT_BINARY_DIR};BLACKJACK_BROWSER=${browser}")
endfunction()
blackjack_web_test(words "" web)
blackjack_web_test(checker "" "web;slow")
foreach(browser IN ITEMS chromium firefox)
  foreach(file IN ITEMS report table player)
    blackjack_web_test(${file} ${browser} "web;slow")
  endforeach()
endforeach()

# Each file is one test.
function(blackjack_python_test name labels)
  add_test(NAME python/${name} COMMAND Python::Interpreter -m pytest -ra ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python/${name} PROPERTIES TIMEOUT 900 LABELS "${labels}"
                       SKIP_RETURN_CODE 5  # nothing was run, for lack of Gymnasium
                       ENVIRONMENT "BLACKJACK_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endfunction()
if(blackjack_has_python)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/python python/test_*.py)
  foreach(file IN LISTS files)
    blackjack_python_test(${file} python ${file} -m "not slow")
  endforeach()
  blackjack_python_test(wheel "python;packaging;slow" test_docs.py -m slow)
endif()

foreach(script IN ITEMS install fetch-content)
  add_test(NAME ${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(${script} PROPERTIES LABELS "packaging;slow" ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()

blackjack_sources(sources bench)
add_executable(blackjack-bench EXCLUDE_FROM_ALL ${sources})
blackjack_target(blackjack-bench)
target_link_libraries(blackjack-bench PRIVATE blackjack_test_support OpenSSL::Crypto)

# Needs Clang, and everything built with -fsanitize=fuzzer-no-link: `./run check-deep` does that.
add_executable(blackjack-fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer.cpp)
blackjack_target(blackjack-fuzz)
target_link_libraries(blackjack-fuzz PRIVATE blackjack_test_support)
target_link_options(blackjack-fuzz PRIVATE -fsanitize=fuzzer)

# The examples are built by the packaging tests; this puts them under the same warnings and linter as the rest.
blackjack_sources(sources ../docs/examples/embed)
add_library(blackjack_examples OBJECT ${sources})
blackjack_target(blackjack_examples)
target_link_libraries(blackjack_examples PRIVATE Blackjack::store)
