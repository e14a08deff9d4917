capuchin_test(dex LINKS capuchin_dex)
target_compile_definitions(dex_test PRIVATE INPUTS="${PROJECT_BINARY_DIR}/tests/translate")
add_dependencies(dex_test translate_inputs)
