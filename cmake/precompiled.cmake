# Reading the standard library takes a third of the compiler's time, so targets share it precompiled.
# The project's own headers stay out: a change to one would rebuild everything.
set(CAPUCHIN_STANDARD_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <deque> <filesystem>
    <functional> <future> <map> <memory> <mutex> <optional> <random> <set> <span> <sstream> <string>
    <string_view> <thread> <unordered_map> <unordered_set> <variant> <vector>)

# GCC ignores macros that a precompiled header does not use, so one serves targets of different
# options. Clang is stricter.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# capuchin_precompiled(NAME header...) defines the target NAME, which only precompiles the headers.
function(capuchin_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

# capuchin_use_precompiled(TARGET NAME) has the sources of TARGET start with the headers of NAME.
function(capuchin_use_precompiled target name)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endif()
endfunction()

capuchin_precompiled(standard_headers ${CAPUCHIN_STANDARD_HEADERS})
