capuchin_test(dex
  SOURCES
    code_test.cpp
    descriptor_test.cpp
    dex_file_test.cpp
    dexdump_test.cpp
    source_map_test.cpp
  LINKS capuchin_dex)
target_compile_definitions(dex_test PRIVATE INPUTS="${PROJECT_BINARY_DIR}/tests/translate")
add_dependencies(dex_test translate_inputs)
