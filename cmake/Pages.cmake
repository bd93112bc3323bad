# The two web pages: the report, which is built without Node.js, and the server's table.

# Adds to the target a source that defines `std::string_view blackjack::<name>`: the page that starts at the module
# ENTRY, as one file. A SERVED page may call servers, and is there as `<name>_gzip` too.
function(blackjack_page target name)
  cmake_parse_arguments(PARSE_ARGV 2 page "SERVED" "ENTRY;LIBRARY" "")
  cmake_path(ABSOLUTE_PATH page_ENTRY)
  cmake_path(GET page_ENTRY PARENT_PATH own)
  set(shared ${PROJECT_SOURCE_DIR}/store/report/assets)
  file(GLOB inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/store/checker/* ${shared}/* ${own}/*)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/JoinPage.cmake)
  add_custom_command(
    OUTPUT ${name}.cpp ${name}.html DEPENDS ${inputs} ${page_LIBRARY} ${script}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DENTRY=${page_ENTRY} -DSHARED=${shared} -DLIBRARY=${page_LIBRARY}
            -DSERVED=${page_SERVED} -P ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${name}.cpp)
endfunction()

# Installs the packages that a folder's lock file names, into that folder's twin in the build. Sets `stamp` to a file
# to depend on.
function(blackjack_npm_packages folder stamp)
  set(lists ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/package-lock.json)
  set(twin ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  file(MAKE_DIRECTORY ${twin})
  add_custom_command(
    OUTPUT ${twin}/installed DEPENDS ${lists}
    COMMAND ${CMAKE_COMMAND} -E copy ${lists} .
    COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error > npm.log
    COMMAND ${CMAKE_COMMAND} -E touch installed
    WORKING_DIRECTORY ${twin} VERBATIM)
  set(${stamp} ${twin}/installed PARENT_SCOPE)
endfunction()
