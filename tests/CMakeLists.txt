find_package(GTest REQUIRED)
include(GoogleTest)

# Sets VARIABLE to the folder that one of the set-up scripts prints.
function(capuchin_locate variable script)
  execute_process(
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/${script} ${ARGN}
    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

capuchin_locate(CAPUCHIN_JDK jdk)
foreach(set IN ITEMS runtime dexer test)
  string(TOUPPER ${set} upper)
  capuchin_locate(CAPUCHIN_${upper}_JARS jars ${set})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               ${PROJECT_SOURCE_DIR}/deps/${set}/sha256sums)
endforeach()

add_library(test_options INTERFACE)
# Tests spend their time in the compiler, not in running.
target_compile_options(test_options INTERFACE -O0)
# Some layers define it, and GoogleTest reads it, so all tests must agree to share test_headers.
target_compile_definitions(test_options INTERFACE NDEBUG)
target_link_libraries(test_options INTERFACE GTest::gmock)

capuchin_precompiled(test_headers ${CAPUCHIN_STANDARD_HEADERS} <gmock/gmock.h>)
target_link_libraries(test_headers PRIVATE test_options)

# capuchin_test(NAME [LINKS target...]) defines the program NAME_test, from this folder's *_test.cpp.
function(capuchin_test name)
  cmake_parse_arguments(ARG "" "" "LINKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name}_test ${sources})
  capuchin_use_precompiled(${name}_test test_headers)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE ${ARG_LINKS} test_options GTest::gtest_main)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(fakes)
foreach(layer IN LISTS CAPUCHIN_LAYERS)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/unit/${layer}/CMakeLists.txt)
    add_subdirectory(unit/${layer})
  endif()
endforeach()

add_subdirectory(setup)

add_test(NAME bench COMMAND python3 -B -m unittest discover -s bench/tests -t .
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_subdirectory(jvm)
add_subdirectory(system)
add_subdirectory(ide)
add_subdirectory(e2e)
add_subdirectory(phone)
add_subdirectory(translate)
add_subdirectory(fuzz)
