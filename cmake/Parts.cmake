# Finds the libraries and decides which parts to build. Each BLACKJACK_<PART> option is ON, OFF or AUTO; AUTO builds
# the part if its libraries are there, so that one build folder can serve a first hand and, later, the tests.

# Sets blackjack_has_<part>. The further arguments are variables that must be true.
function(blackjack_part part default description)
  string(TOUPPER "BLACKJACK_${part}" option)
  set(${option} ${default} CACHE STRING "Build ${description}: ON, OFF or AUTO")
  set(missing "")
  foreach(need IN LISTS ARGN)
    if(NOT ${need})
      string(REGEX REPLACE "_FOUND$|^blackjack_has_" "" need ${need})
      list(APPEND missing ${need})
    endif()
  endforeach()
  list(JOIN missing ", " missing)

  set(blackjack_has_${part} FALSE PARENT_SCOPE)
  if(NOT ${option})
    return()
  elseif(missing STREQUAL "")
    set(blackjack_has_${part} TRUE PARENT_SCOPE)
  elseif(${option} STREQUAL "AUTO")
    message(NOTICE "Blackjack: leaving out ${description}; missing: ${missing}")
  else()
    message(FATAL_ERROR "Cannot build ${description}; missing: ${missing}. Install them, or pass -D${option}=OFF.")
  endif()
endfunction()

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)  # pip builds the Python module alone
  set(blackjack_programs AUTO)
else()
  set(blackjack_programs OFF)
endif()

find_package(Threads REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(fmt REQUIRED)
# Their own CMake packages differ from one system to the next, and only their headers are needed.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(DATE_INCLUDE_DIR date/date.h REQUIRED)

find_package(SQLite3 3.37 QUIET)
if(SQLite3_FOUND)
  find_package(SQLiteCpp QUIET)
endif()
find_package(simdjson QUIET)
find_package(tomlplusplus QUIET)
blackjack_part(store AUTO "the store" SQLite3_FOUND SQLiteCpp_FOUND simdjson_FOUND tomlplusplus_FOUND)

if(BLACKJACK_PYTHON)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
  execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_folder
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(PYBIND11_NOPYTHON ON)  # only its headers are wanted
  find_package(pybind11 2.10 CONFIG QUIET HINTS ${pybind11_folder})
endif()
# It is for one interpreter, so it is built only when asked for.
blackjack_part(python OFF "the Python module" blackjack_has_store SQLite3_FOUND SQLiteCpp_FOUND simdjson_FOUND
               tomlplusplus_FOUND Python_FOUND pybind11_FOUND)

if(PROJECT_IS_TOP_LEVEL OR BLACKJACK_TOOLS)
  find_package(CLI11 QUIET)
  find_package(CURL 7.66 QUIET)
endif()
blackjack_part(tools ${blackjack_programs} "the blackjack command" blackjack_has_store CLI11_FOUND CURL_FOUND)

if(blackjack_has_tools)
  find_path(BOOST_INCLUDE_DIR boost/beast/http.hpp)
  find_program(NPM npm)
  set(OpenGL_GL_PREFERENCE GLVND)
  find_package(OpenGL QUIET)
  find_package(glfw3 3.3 QUIET)
  find_package(PNG QUIET)
  find_package(Fontconfig QUIET)
  find_package(Freetype QUIET)
  find_package(imgui CONFIG QUIET)
  find_package(PkgConfig QUIET)
  if(NOT imgui_FOUND AND PkgConfig_FOUND)
    pkg_check_modules(debian_imgui QUIET IMPORTED_TARGET imgui)
    if(debian_imgui_FOUND)
      add_library(imgui::imgui ALIAS PkgConfig::debian_imgui)
      set(imgui_FOUND TRUE)
    endif()
  endif()
  find_package(Catch2 QUIET)
  find_package(rapidcheck QUIET)
  find_package(nlohmann_json QUIET)  # the tests read our JSON with a library that the programs do not use
endif()
blackjack_part(server ${blackjack_programs} "the server" blackjack_has_tools BOOST_INCLUDE_DIR NPM)
blackjack_part(inspector ${blackjack_programs} "the inspector"
               blackjack_has_tools OpenGL_FOUND glfw3_FOUND PNG_FOUND Fontconfig_FOUND FREETYPE_FOUND imgui_FOUND)
blackjack_part(tests ${blackjack_programs} "the tests" blackjack_has_server Catch2_FOUND rapidcheck_FOUND
               nlohmann_json_FOUND)
