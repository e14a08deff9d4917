capuchin_test(saved LINKS capuchin_saved)
set_source_files_properties(format_1_test.cpp PROPERTIES
  COMPILE_DEFINITIONS FORMAT_1="${PROJECT_SOURCE_DIR}/tests/formats/1")
