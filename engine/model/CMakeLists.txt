find_library(RE2_LIBRARY re2 REQUIRED)

capuchin_layer(model LINKS capuchin_base ${RE2_LIBRARY})
target_include_directories(capuchin_model PUBLIC ${PROJECT_SOURCE_DIR}/protocol)
