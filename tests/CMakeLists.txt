find_package(GTest REQUIRED)
include(GoogleTest)

# capuchin_test(NAME SOURCES file... [LINKS target...]) defines the program NAME_test.
function(capuchin_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINKS" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  # Tests spend their time in the compiler, not in running.
  target_compile_options(${name}_test PRIVATE -O0)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE ${ARG_LINKS} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

foreach(layer IN LISTS CAPUCHIN_LAYERS)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/unit/${layer}/CMakeLists.txt)
    add_subdirectory(unit/${layer})
  endif()
endforeach()
