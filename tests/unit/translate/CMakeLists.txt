capuchin_test(translate LINKS capuchin_package capuchin_translate)
target_compile_definitions(translate_test PRIVATE INPUTS="${PROJECT_BINARY_DIR}/tests/translate")
add_dependencies(translate_test translate_inputs translate_tools)
