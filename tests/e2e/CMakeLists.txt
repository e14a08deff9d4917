# These use the runtime folder that scripts/build fills. Further arguments go to add_test.
function(capuchin_e2e_test name python_name)
  add_test(NAME e2e.${name} COMMAND python3 -B -m unittest ${python_name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set(environment CAPUCHIN_PROGRAM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/capuchin
                  CAPUCHIN_RUNTIME=${CMAKE_BINARY_DIR}/runtime)
  set_tests_properties(e2e.${name} PROPERTIES LABELS e2e ENVIRONMENT "${environment}")
endfunction()

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(FILTER modules EXCLUDE REGEX "^test_(apps|libraries)\\.py$")
foreach(module IN LISTS modules)
  string(REGEX REPLACE "^(.*/)?test_(.*)\\.py$" "\\2" name ${module})
  capuchin_e2e_test(${name} ${module})
endforeach()

file(GLOB apps CONFIGURE_DEPENDS ../apps/*/test.toml)
foreach(app IN LISTS apps)
  string(REGEX REPLACE ".*/(.*)/test\\.toml" "\\1" name ${app})
  capuchin_e2e_test(app.${name} test_apps.AppsTest.test_${name})
endforeach()

# Gradle takes minutes for each build, so all but one need `ctest --build-config libraries`.
file(GLOB apps CONFIGURE_DEPENDS ../libraries/*/test.toml)
foreach(app IN LISTS apps)
  string(REGEX REPLACE ".*/(.*)/test\\.toml" "\\1" name ${app})
  foreach(build ${name}-debug ${name}-r8)
    set(only_if_asked CONFIGURATIONS libraries)
    if(build STREQUAL "notes-debug")
      set(only_if_asked)
    endif()
    capuchin_e2e_test(libraries.${build} test_libraries.LibrariesTest.test_${build} ${only_if_asked})
  endforeach()
endforeach()
