add_executable(read_capture read_capture.cpp)
target_link_libraries(read_capture PRIVATE capuchin_search)

add_test(NAME phone.apis COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-apis 35)
set_tests_properties(phone.apis PROPERTIES ENVIRONMENT CAPUCHIN_RUNTIME=${CMAKE_BINARY_DIR}/runtime)
