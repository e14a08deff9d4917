capuchin_test(blame LINKS capuchin_blame test_apk)
target_compile_definitions(blame_test PRIVATE INPUTS="${PROJECT_BINARY_DIR}/tests/translate")
add_dependencies(blame_test translate_tools)
