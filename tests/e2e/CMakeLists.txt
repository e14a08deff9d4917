# These use the runtime folder that scripts/build fills.
function(capuchin_e2e_test name python_name)
  add_test(NAME e2e.${name} COMMAND python3 -B -m unittest ${python_name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment CAPUCHIN_PROGRAM=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/capuchin
                  CAPUCHIN_RUNTIME=${CMAKE_BINARY_DIR}/runtime)
  set_tests_properties(e2e.${name} PROPERTIES LABELS e2e ENVIRONMENT "${environment}")
endfunction()

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
list(FILTER modules EXCLUDE REGEX "/test_apps\\.py$")
foreach(module IN LISTS modules)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${module})
  capuchin_e2e_test(${name} test_${name})
endforeach()

file(GLOB apps CONFIGURE_DEPENDS ../apps/*/test.toml)
foreach(app IN LISTS apps)
  string(REGEX REPLACE ".*/(.*)/test\\.toml" "\\1" name ${app})
  capuchin_e2e_test(app.${name} test_apps.AppsTest.test_${name})
endforeach()
