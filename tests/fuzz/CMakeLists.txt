add_library(fuzz_target OBJECT target.cpp)
add_library(fuzz_mutations OBJECT mutations.cpp)
add_library(fuzz_entry OBJECT fuzzer.cpp)
foreach(part IN ITEMS fuzz_target fuzz_mutations fuzz_entry)
  target_include_directories(${part} PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${part} PUBLIC capuchin_base)
endforeach()

# fuzz_parser(NAME target...) makes a test of NAME.cpp, and with the sanitizers also fuzz_NAME.
function(fuzz_parser name)
  add_library(parser_${name} OBJECT ${name}.cpp)
  target_link_libraries(parser_${name} PUBLIC fuzz_target ${ARGN})
  capuchin_test(${name}_fuzz LINKS parser_${name} fuzz_mutations fuzz_target)
  if(CAPUCHIN_SANITIZERS)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE parser_${name} fuzz_entry fuzz_target)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

fuzz_parser(zip test_apk)
fuzz_parser(binary_xml test_apk)
fuzz_parser(resources test_apk)
fuzz_parser(mapping capuchin_package)
fuzz_parser(dex capuchin_translate)
fuzz_parser(sequences capuchin_report)
fuzz_parser(adb capuchin_serve)
fuzz_parser(answers capuchin_search)
fuzz_parser(saved_run capuchin_saved)
fuzz_parser(traffic capuchin_internet)

target_compile_definitions(parser_saved_run PRIVATE
  FIXTURE="${PROJECT_SOURCE_DIR}/tests/formats/1/run.saved")

set(fixtures_dex ${CMAKE_CURRENT_BINARY_DIR}/fixtures.dex)
file(GLOB fixtures CONFIGURE_DEPENDS ../translate/fixtures/*.smali)
add_custom_command(
  OUTPUT ${fixtures_dex}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${CMAKE_COMMAND} -E make_directory classes
  # smali takes one class from a file.
  COMMAND awk "/^.class /{n++} n{print > (\"classes/\" n \".smali\")}" ${fixtures}
  COMMAND smali assemble --api 28 --jobs 1 --output ${fixtures_dex} classes
  DEPENDS ${fixtures}
  VERBATIM)
add_custom_target(fuzz_inputs DEPENDS ${fixtures_dex})
add_dependencies(parser_dex fuzz_inputs translate_inputs translate_tools)
target_compile_definitions(parser_dex PRIVATE
  INPUTS="${PROJECT_BINARY_DIR}/tests/translate" FIXTURES_DEX="${fixtures_dex}"
  REDIRECTS="${PROJECT_SOURCE_DIR}/tests/translate/redirects.txt")
