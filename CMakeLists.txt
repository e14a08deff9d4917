cmake_minimum_required(VERSION 3.25)
project(capuchin VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

option(CAPUCHIN_TESTS "Build the tests" ON)
option(CAPUCHIN_SANITIZERS "Build with ASan and UBSan, and for libFuzzer; needs Clang" OFF)
if(CAPUCHIN_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Paths relative to the checkout let every clone share one cache. Without the sloppiness, ccache
  # keeps nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
include(cmake/precompiled.cmake)
include(cmake/layers.cmake)

foreach(layer IN LISTS CAPUCHIN_LAYERS)
  if(EXISTS ${PROJECT_SOURCE_DIR}/engine/${layer}/CMakeLists.txt)
    add_subdirectory(engine/${layer})
  endif()
endforeach()

include(cmake/install.cmake)

if(CAPUCHIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench/own_code)
  add_subdirectory(bench/replays)
endif()
